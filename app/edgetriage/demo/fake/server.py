"""A small HTTP server that can also misbehave: hang up, stall, or never stop sending."""

import json
import re
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode


@dataclass
class FakeRequest:
    method: str
    path: str
    query: dict[str, str]
    headers: Mapping[str, str]
    body: bytes
    kind: str = "api"
    login: str | None = None
    status: int | None = None
    """None until it is answered, and for ever if it never is."""

    def json(self) -> Any:
        return json.loads(self.body)

    def match(self, method: str, pattern: str) -> list[str] | None:
        found = re.fullmatch(pattern, self.path) if method == self.method else None
        return [unquote(group) for group in found.groups()] if found else None

    def route(self, routes: Iterable["Route"]) -> "FakeResponse | None":
        """The answer of the first route that matches, which is given the pattern's groups."""
        for method, pattern, answer in routes:
            if (arguments := self.match(method, pattern)) is not None:
                return answer(*arguments)
        return None


@dataclass
class FakeResponse:
    status: int
    body: bytes | Iterable[bytes] = b""
    headers: dict[str, str] = field(default_factory=dict)


Route = tuple[str, str, Callable[..., FakeResponse]]


class EarlyResponse(Exception):
    """Ends a request early, with an error in GitHub's form or a redirect."""

    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        self.response = as_json({"message": message, "status": str(status)}, status, headers)


def as_json(data: Any, status: int = 200, headers: dict[str, str] | None = None) -> FakeResponse:
    kind = {"Content-Type": "application/json; charset=utf-8"}
    return FakeResponse(status, json.dumps(data).encode(), kind | (headers or {}))


def page_of(request: FakeRequest, items: list[Any], url: str) -> tuple[list[Any], dict[str, str]]:
    """The items that were asked for, and the Link header that leads to the next page of `url`."""
    size = min(int(request.query.get("per_page", 30)), 100)
    page = int(request.query.get("page", 1))
    following = f"{url}?{urlencode(request.query | {'page': str(page + 1)})}"
    link = {"Link": f'<{following}>; rel="next"'} if page * size < len(items) else {}
    return items[(page - 1) * size : page * size], link


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "Server"

    def _answer(self) -> None:
        path, _, query = self.path.partition("?")
        headers = {name.lower(): value for name, value in self.headers.items()}
        length = int(headers.get("content-length", 0))
        body = self.rfile.read(length)
        request = FakeRequest(self.command, path, dict(parse_qsl(query)), headers, body)
        response = self.server.answer(request) if len(body) == length else None
        if response is None:
            self.close_connection = True
            return
        request.status = response.status
        self.send_response(response.status)
        for name, value in response.headers.items():
            self.send_header(name, value)
        if isinstance(response.body, bytes):
            self.send_header("Content-Length", str(len(response.body)))
        else:
            self.send_header("Connection", "close")
        self.end_headers()
        for chunk in [response.body] if isinstance(response.body, bytes) else response.body:
            self.wfile.write(chunk)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = _answer  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Serves on a free loopback port until stopped. An answer of None hangs up."""

    request_queue_size = 256

    def __init__(self, answer: Callable[[FakeRequest], FakeResponse | None]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        # Clients that time out or are killed are expected here.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)

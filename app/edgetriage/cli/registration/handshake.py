"""The page on loopback that sends a browser to GitHub with the manifest, and gets it back."""

import json
import secrets
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from edgetriage.errors import ExternalError
from edgetriage.github.manifest import Registration, convert, registration_url
from edgetriage.github.values import App

# How long GitHub allows for the whole flow.
FLOW_SECONDS = 3600

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>edgetriage setup</title>
<style>
  :root {{ color-scheme: light dark; font: 17px/1.5 system-ui, sans-serif }}
  body {{ max-width: 36rem; margin: 15vh auto; padding: 0 1rem; overflow-wrap: anywhere }}
  button {{ font: inherit; padding: .5rem 1.2rem; cursor: pointer }}
</style>
<h1>{title}</h1>
{body}
</html>
"""
_HEADERS = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
}


def install_url(app: App) -> str:
    return f"{app.url}/installations/new"


class Handshake:
    """`save` is called before the browser is told that all went well."""

    def __init__(
        self,
        api_url: str,
        organization: str | None,
        manifest: Mapping[str, Any],
        save: Callable[[Registration], None],
    ) -> None:
        self._api_url = api_url
        self._organization = organization
        self._manifest = manifest
        self._save = save
        self._state = secrets.token_urlsafe(24)
        self._lock = threading.Lock()
        self._finished = threading.Event()
        self._app: App | None = None
        self._failure = "no App was registered within GitHub's limit of an hour; run setup again"

    def run(self, port: int, on_ready: Callable[[str], None]) -> App:
        """Gives `on_ready` the address to open, and waits for the browser to come back."""
        try:
            server = ThreadingHTTPServer(("127.0.0.1", port), self._handler())
        except OSError as error:
            raise ExternalError(f"cannot listen on 127.0.0.1:{port}: {error.strerror}") from None
        self._address = f"http://127.0.0.1:{server.server_port}"
        with server:
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            try:
                on_ready(f"{self._address}/?state={self._state}")
                self._finished.wait(FLOW_SECONDS)
            finally:
                server.shutdown()
        if self._app is None:
            raise ExternalError(self._failure)
        return self._app

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        handshake = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with handshake._lock:
                    status, title, body = handshake._answer(self.path)
                    with suppress(ConnectionError):
                        self.send_response(status)
                        for name, value in _HEADERS.items():
                            self.send_header(name, value)
                        self.end_headers()
                        self.wfile.write(_PAGE.format(title=title, body=body).encode())
                    if handshake._app or status == 500:
                        handshake._finished.set()

            def log_message(self, format: str, *args: Any) -> None:
                """The addresses hold the state and the code."""

        return Handler

    def _answer(self, path: str) -> tuple[int, str, str]:
        query = dict(parse_qsl(urlsplit(path).query))
        # Without this, any page or local user could hand us an App of their own.
        if not secrets.compare_digest(query.get("state", "").encode(), self._state.encode()):
            return 403, "Wrong address", "<p>Open the address that the terminal shows.</p>"
        if "code" not in query:
            return 200, "Register the edgetriage App", self._form()
        try:
            app = self._app = self._app or self._register(query["code"])
        except ExternalError as error:
            return 502, "Not finished", f"<p>{escape(str(error))}.</p><p>Reload to try again.</p>"
        except OSError:
            return 500, "Not saved", f"<p>{escape(self._failure)}.</p>"
        link = f'<a href="{escape(install_url(app))}">install it on your repositories</a>'
        return 200, f"{escape(app.slug)} is registered", f"<p>Its key is saved. Now {link}.</p>"

    def _register(self, code: str) -> App:
        registration = convert(self._api_url, code)
        try:
            self._save(registration)
        except OSError as error:
            self._failure = (
                f"{registration.app.url} is registered, but its secrets could not be saved "
                f"({error.strerror}): delete that App and run setup again"
            )
            raise
        return registration.app

    def _form(self) -> str:
        manifest = {**self._manifest, "redirect_url": f"{self._address}/registered"}
        action = registration_url(self._api_url, self._organization, self._state)
        return (
            f"<p>It will belong to <b>{escape(self._organization or 'your own account')}</b>. "
            "It can read and write issues and read repository metadata, and has no access to code. "
            f"Events go to <code>{escape(manifest['hook_attributes']['url'])}</code>.</p>"
            f'<form method="post" action="{escape(action)}">'
            f'<input type="hidden" name="manifest" value="{escape(json.dumps(manifest))}">'
            "<button autofocus>Continue on GitHub</button></form>"
        )

"""Sends one request through PyGithub, and turns its outcome into a response or a typed error.

PyGithub's own retries would post duplicates and sleep for up to an hour, and its objects fetch
fields behind the caller's back. So only its requester is used, with retries and pacing off.
"""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from queue import Empty, LifoQueue
from typing import Any, TypeVar, cast
from urllib.parse import urljoin, urlsplit

import requests
from github import Github
from github.Requester import Requester
from pydantic import TypeAdapter, ValidationError
from requests.utils import parse_header_links

from edgetriage.github.errors import GitHubError, Gone, Locked, RateLimited, Refused, Transient
from edgetriage.github.hosts import checked_api_url, origin
from edgetriage.github.values import RateLimit
from edgetriage.report.json_fields import describe_fault

T = TypeVar("T")

_API_VERSION = "2022-11-28"
_SECONDARY_LIMIT_WAIT = 60.0
_LONGEST_WAIT = 3600.0
_adapter: Any = cache(TypeAdapter)


@dataclass(frozen=True)
class HttpResponse:
    request: str
    status: int
    headers: Mapping[str, str]
    data: Any

    def read(self, shape: type[T], key: str | None = None) -> T:
        """The JSON body, or its field `key`, validated as `shape`."""
        data = self.data.get(key) if key and isinstance(self.data, dict) else self.data
        try:
            return cast(T, _adapter(shape).validate_python(data))
        except ValidationError as error:
            fault = describe_fault("it", error)
            message = f"the answer to {self.request} is not GitHub's ({fault}); check the API URL"
            raise Transient(message, self.status) from None

    @property
    def next_url(self) -> str | None:
        links = parse_header_links(self.headers.get("link", ""))
        return next((link["url"] for link in links if link.get("rel") == "next"), None)

    @property
    def budget(self) -> RateLimit | None:
        limit, remaining, reset = (
            self._number(f"x-ratelimit-{name}") for name in ("limit", "remaining", "reset")
        )
        if limit is None or remaining is None or reset is None:
            return None
        return RateLimit(int(limit), int(remaining), datetime.fromtimestamp(reset, UTC))

    @property
    def is_suspension(self) -> bool:
        return self.status == 403 and "suspended" in str(self.data)

    def checked(self) -> "HttpResponse":
        """This response if it is a success. Any other raises the matching GitHubError."""
        if self.status >= 300:
            raise self._error()
        return self

    def _error(self) -> GitHubError:
        reason = str(self.data.get("message", "")) if isinstance(self.data, dict) else ""
        reason = " ".join(reason.split())[:200]
        message = f"GitHub answered {self.status} to {self.request}" + (
            f": {reason}" if reason else ""
        )
        if (wait := self._rate_limit_wait(reason)) is not None:
            return RateLimited.lasting(wait, self.status)
        # 410 is also the answer for a retired API version, and where issues are switched off.
        if self.status in (404, 410) and "version" not in reason.lower():
            is_deleted = self.status == 410 and "deleted" in reason.lower()
            return Gone(message, self.status, deleted=is_deleted)
        if self.status == 403 and "is locked" in reason.lower():
            return Locked(message, self.status)
        if self.status >= 500 or self.status == 408:
            return Transient(message, self.status)
        if needed := self.headers.get("x-accepted-github-permissions"):
            message += f" (it needs {needed})"
        return Refused(message, self.status)

    def _rate_limit_wait(self, reason: str) -> float | None:
        if self.status not in (403, 429):
            return None
        wait = self._number("retry-after")
        reset = self._number("x-ratelimit-reset")
        if wait is None and reset and self._number("x-ratelimit-remaining") == 0:
            wait = reset - time.time()
        if wait is not None:
            return min(max(wait, 1.0), _LONGEST_WAIT)
        limited = "rate limit" in reason.lower() or Requester.isRateLimitError(reason)
        return _SECONDARY_LIMIT_WAIT if limited or self.status == 429 else None

    def _number(self, header: str) -> float | None:
        try:
            return float(self.headers[header])
        except (KeyError, ValueError):
            return None


class Transport:
    """Sends requests from any thread. PyGithub is not thread-safe, so clients are pooled."""

    def __init__(self, api_url: str, timeout: int) -> None:
        self.api_url = checked_api_url(api_url)
        self._timeout = timeout
        self._idle: LifoQueue[Github] = LifoQueue()

    def send(
        self, verb: str, path: str, authorization: str | None, body: Any = None
    ) -> HttpResponse:
        """Sends once, and returns whatever GitHub answers. `path` may carry a query."""
        request = f"{verb} {path.partition('?')[0]}"
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": _API_VERSION}
        if authorization:
            headers["Authorization"] = authorization
        try:
            with self._requester() as requester:
                status, answered, text = requester.requestJson(verb, path, None, headers, body)
        except requests.Timeout as error:
            raise Transient(f"GitHub did not answer {request} in {self._timeout} s") from error
        except requests.exceptions.SSLError as error:
            message = f"TLS failed with {self.api_url}; for a private CA, set REQUESTS_CA_BUNDLE"
            raise Transient(message) from error
        except requests.RequestException as error:
            raise Transient(f"the connection to GitHub at {self.api_url} failed") from error
        except (RuntimeError, AssertionError) as error:
            # How PyGithub declines to follow a 301 to another host, or one that never ends.
            raise Refused(f"{request} was redirected off {self.api_url}; check that URL") from error
        try:
            data = json.loads(text)
        except ValueError:
            data = None
        return HttpResponse(request, status, answered, data)

    def path_of(self, url: str) -> str:
        """The path and query of a URL that GitHub gave. Refuses other hosts, to guard the token."""
        url = urljoin(self.api_url, url)
        parts, prefix = urlsplit(url), urlsplit(self.api_url).path
        if origin(url) != origin(self.api_url) or not parts.path.startswith(f"{prefix}/"):
            raise Refused(f"GitHub pointed to {origin(url)}, off {self.api_url}; check that URL")
        return parts.path.removeprefix(prefix) + (f"?{parts.query}" if parts.query else "")

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    @contextmanager
    def _requester(self) -> Iterator[Requester]:
        try:
            client = self._idle.get_nowait()
        except Empty:
            client = Github(
                base_url=self.api_url,
                timeout=self._timeout,
                user_agent="edgetriage",
                retry=None,
                seconds_between_requests=None,
                seconds_between_writes=None,
            )
        try:
            yield client.requester
        finally:
            self._idle.put(client)

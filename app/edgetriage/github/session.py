"""Sends requests as one identity, follows redirects and pages, and tracks its rate limit."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any, TypeVar

from edgetriage.github.auth import Authorization
from edgetriage.github.errors import RateLimited, Refused, Transferred
from edgetriage.github.transport import HttpResponse, Transport
from edgetriage.github.values import RateLimit

T = TypeVar("T")

_MOST_REDIRECTS = 5
FREE_OF_CHARGE = "/rate_limit"


class AuthenticatedSession:
    def __init__(self, transport: Transport, authorization: Authorization | None) -> None:
        self.transport = transport
        self._authorization = authorization
        self.budget: RateLimit | None = None

    def request(
        self, verb: str, path: str, body: Any = None, *, repository_id: int | None = None
    ) -> HttpResponse:
        """With `repository_id`, a redirect is followed only within that repository."""
        for _ in range(_MOST_REDIRECTS):
            reply = self._send(verb, path, body)
            if reply.status not in (302, 307, 308) or "location" not in reply.headers:
                return reply.checked()
            path = self.transport.path_of(reply.headers["location"])
            target = re.match(r"/repositories/(\d+)", path)
            if repository_id and target and int(target[1]) != repository_id:
                raise Transferred("the issue was moved to another repository", reply.status)
        raise Refused(f"GitHub keeps redirecting {reply.request}", reply.status)

    def items(self, path: str, shape: type[T], key: str | None = None) -> Iterator[T]:
        """Each item of a paged list, which is the reply itself or its field `key`."""
        following: str | None = f"{path}?per_page=100"
        while following:
            reply = self.request("GET", following)
            yield from reply.read(list[shape], key)  # type: ignore[valid-type]
            following = self.next_path(reply)

    def next_path(self, reply: HttpResponse) -> str | None:
        return self.transport.path_of(reply.next_url) if reply.next_url else None

    def _send(self, verb: str, path: str, body: Any) -> HttpResponse:
        if self.budget and self.budget.remaining == 0 and path != FREE_OF_CHARGE:
            _stop_until(self.budget.resets_at)
        header = self._authorization.header() if self._authorization else None
        reply = self.transport.send(verb, path, header, body)
        if (reply.status == 401 or reply.is_suspension) and self._authorization and header:
            # A token can be revoked early. The request did nothing, so even a write may go again.
            self._authorization.discard(header)
            if (fresh := self._authorization.header()) != header:
                reply = self.transport.send(verb, path, fresh, body)
        self.budget = reply.budget or self.budget
        return reply


def _stop_until(moment: datetime) -> None:
    """Spares GitHub a request that it would refuse, since it may ban a client that goes on."""
    if (wait := (moment - datetime.now(UTC)).total_seconds()) > 0:
        raise RateLimited.lasting(wait)

"""The REST routes about the App: its installations, tokens and deliveries."""

import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.accounts import Accounts, Caller
from edgetriage.demo.fake.server import EarlyResponse, FakeRequest, FakeResponse, as_json, page_of
from edgetriage.demo.fake.webhooks import FakeDelivery
from edgetriage.demo.fake.world import World


class FakeAppApi:
    def __init__(self, world: World, accounts: Accounts) -> None:
        self._world = world
        self._accounts = accounts

    def answer(self, request: FakeRequest, caller: Caller) -> FakeResponse | None:
        """Answers a route about the App, and gives None for any other."""
        routes: list[tuple[str, str, Callable[..., FakeResponse]]] = [
            ("GET", "/app", lambda _: as_json(self._app())),
            ("GET", "/app/installations", self._installations),
            ("POST", r"/app/installations/(\d+)/access_tokens", self._token),
            ("GET", "/repos/([^/]+/[^/]+)/installation", self._installation_of),
            ("GET", "/app/hook/config", lambda _: as_json({"url": self._world.webhooks.url})),
            ("GET", "/app/hook/deliveries", self._deliveries),
            ("POST", r"/app/hook/deliveries/(\d+)/attempts", self._redeliver),
        ]
        for method, pattern, route in routes:
            if (arguments := request.match(method, pattern)) is not None:
                if not caller.is_app:
                    raise EarlyResponse(401, "A JSON web token could not be decoded")
                return route(request, *arguments)
        if caller.is_app:
            raise EarlyResponse(401, "Bad credentials")
        if request.path == "/installation/repositories":
            return self._repositories(request, caller)
        return None

    def _app(self) -> dict[str, Any]:
        return {
            "id": self._accounts.app_id,
            "slug": self._accounts.slug,
            "html_url": f"{self._world.web_url}/apps/{self._accounts.slug}",
            "permissions": self._accounts.permissions,
            "events": sorted(self._world.webhooks.events),
        }

    def _installations(self, request: FakeRequest) -> FakeResponse:
        everyone = list(self._world.installations.values())
        page, link = page_of(request, everyone, self._world.api_url + request.path)
        return as_json([*map(shapes.installation, page)], headers=link)

    def _installation_of(self, _: FakeRequest, full_name: str) -> FakeResponse:
        repository = self._world.find(full_name)
        if repository is None or repository.installation not in self._world.installations:
            raise EarlyResponse(404, "Not Found")
        return as_json(shapes.installation(self._world.installations[repository.installation]))

    def _token(self, _: FakeRequest, installation_id: str) -> FakeResponse:
        installation = self._world.installations.get(int(installation_id))
        if installation is None:
            raise EarlyResponse(404, "Not Found")
        if installation.suspended:
            raise EarlyResponse(403, "This installation has been suspended")
        expires = time.time() + self._accounts.token_seconds
        caller = Caller(self._accounts.bot_login, installation.id, expires=expires)
        token = {
            "token": self._accounts.issue_token("ghs", caller),
            "expires_at": shapes.time(datetime.fromtimestamp(expires, UTC)),
            "permissions": installation.permissions,
        }
        return as_json(token, 201)

    def _repositories(self, request: FakeRequest, caller: Caller) -> FakeResponse:
        if caller.installation is None:
            raise EarlyResponse(403, "You must authenticate with an installation access token")
        own = [
            repo for repo in self._world.repositories if repo.installation == caller.installation
        ]
        page, link = page_of(request, own, self._world.api_url + request.path)
        listed = [*map(shapes.repository, page)]
        return as_json({"total_count": len(own), "repositories": listed}, headers=link)

    def _deliveries(self, request: FakeRequest) -> FakeResponse:
        attempts = self._world.webhooks.deliveries
        size = min(int(request.query.get("per_page", 30)), 100)
        end = int(request.query.get("cursor", len(attempts)))
        start = max(end - size, 0)
        following = f"{self._world.api_url}{request.path}?per_page={size}&cursor={start}"
        link = {"Link": f'<{following}>; rel="next"'} if start else {}
        return as_json([*map(_attempt, reversed(attempts[start:end]))], headers=link)

    def _redeliver(self, _: FakeRequest, delivery_id: str) -> FakeResponse:
        webhooks = self._world.webhooks
        if not 1 <= int(delivery_id) <= len(webhooks.deliveries):
            raise EarlyResponse(404, "Not Found")
        webhooks.redeliver(webhooks.deliveries[int(delivery_id) - 1])
        return as_json({}, 202)


def _attempt(attempt: FakeDelivery) -> dict[str, Any]:
    failure = (
        f"Invalid HTTP Response: {attempt.status_code}" if attempt.status_code else "timed out"
    )
    return {
        "id": attempt.id,
        "guid": attempt.guid,
        "delivered_at": shapes.time(attempt.delivered_at),
        "redelivery": attempt.redelivery,
        "duration": attempt.seconds,
        "status": "OK" if attempt.ok else failure,
        "status_code": attempt.status_code,
        "event": attempt.event,
        "action": attempt.action,
        "installation_id": attempt.payload.get("installation", {}).get("id"),
        "repository_id": attempt.payload.get("repository", {}).get("id"),
    }

"""The REST routes about the App: its installations and tokens."""

import time
from datetime import UTC, datetime
from typing import Any

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.accounts import Accounts, Caller
from edgetriage.demo.fake.server import (
    EarlyResponse,
    FakeRequest,
    FakeResponse,
    Route,
    as_json,
    page_of,
)
from edgetriage.demo.fake.world import World


class FakeAppApi:
    def __init__(self, world: World, accounts: Accounts) -> None:
        self._world = world
        self._accounts = accounts

    def answer(self, request: FakeRequest, caller: Caller) -> FakeResponse | None:
        """Answers a route about the App, and gives None for any other."""
        if request.path == "/installation/repositories":
            return self._repositories(request, caller)
        return request.route(self._routes(request))

    def _routes(self, request: FakeRequest) -> list[Route]:
        return [
            ("GET", "/app", lambda: as_json(self._app())),
            ("GET", "/app/installations", lambda: self._installations(request)),
            ("POST", r"/app/installations/(\d+)/access_tokens", self._token),
            ("GET", "/repos/([^/]+/[^/]+)/installation", self._installation_of),
            ("GET", "/app/hook/deliveries", lambda: as_json([])),  # The demo misses none.
        ]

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

    def _installation_of(self, full_name: str) -> FakeResponse:
        repository = self._world.find(full_name)
        if repository is None or repository.installation not in self._world.installations:
            raise EarlyResponse(404, "Not Found")
        return as_json(shapes.installation(self._world.installations[repository.installation]))

    def _token(self, installation_id: str) -> FakeResponse:
        installation = self._world.installations[int(installation_id)]
        expires = time.time() + self._accounts.token_seconds
        caller = Caller(self._accounts.bot_login, installation.id, expires=expires)
        token = {
            "token": self._accounts.issue_token("ghs", caller),
            "expires_at": shapes.time(datetime.fromtimestamp(expires, UTC)),
            "permissions": installation.permissions,
        }
        return as_json(token, 201)

    def _repositories(self, request: FakeRequest, caller: Caller) -> FakeResponse:
        own = [
            repo for repo in self._world.repositories if repo.installation == caller.installation
        ]
        page, link = page_of(request, own, self._world.api_url + request.path)
        listed = [*map(shapes.repository, page)]
        return as_json({"total_count": len(own), "repositories": listed}, headers=link)

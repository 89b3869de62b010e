"""The REST routes about the App: its installations, tokens, deliveries and registration."""

import json
import secrets
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qs, urlencode

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.accounts import Accounts, Caller
from edgetriage.demo.fake.server import Answer, FakeRequest, FakeResponse, as_json, page_of
from edgetriage.demo.fake.webhooks import FakeDelivery
from edgetriage.demo.fake.world import World


class FakeAppApi:
    def __init__(self, world: World, accounts: Accounts) -> None:
        self._world = world
        self._accounts = accounts
        self._manifests: dict[str, dict[str, Any]] = {}

    def answer(self, request: FakeRequest, caller: Caller) -> FakeResponse | None:
        """None for a route that is not about the App."""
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
                    raise Answer(401, "A JSON web token could not be decoded")
                return route(request, *arguments)
        if caller.is_app:
            raise Answer(401, "Bad credentials")
        if code := request.match("POST", "/app-manifests/([^/]+)/conversions"):
            return self._convert(*code)
        if request.path == "/installation/repositories":
            return self._repositories(request, caller)
        return None

    def register(self, request: FakeRequest) -> FakeResponse:
        """Stands for the page on which a person confirms a new App."""
        manifest = json.loads(parse_qs(request.body.decode())["manifest"][0])
        code = secrets.token_hex(20)
        self._manifests[code] = manifest
        back = urlencode({"code": code, "state": request.query.get("state", "")})
        return FakeResponse(302, headers={"Location": f"{manifest['redirect_url']}?{back}"})

    def _convert(self, code: str) -> FakeResponse:
        manifest = self._manifests.pop(code, None)
        if manifest is None:
            raise Answer(404, "Not Found")
        webhooks = self._world.webhooks
        self._accounts.slug = "-".join(manifest["name"].lower().split())
        self._accounts.permissions = manifest["default_permissions"]
        webhooks.events = set(manifest["default_events"])
        secret = {"pem": self._accounts.private_key, "webhook_secret": webhooks.secret}
        return as_json(self._app() | secret, 201)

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
        return as_json([shapes.installation(each) for each in page], headers=link)

    def _installation_of(self, _: FakeRequest, full_name: str) -> FakeResponse:
        repository = self._world.find(full_name)
        if repository is None or repository.installation not in self._world.installations:
            raise Answer(404, "Not Found")
        return as_json(shapes.installation(self._world.installations[repository.installation]))

    def _token(self, _: FakeRequest, installation_id: str) -> FakeResponse:
        installation = self._world.installations.get(int(installation_id))
        if installation is None:
            raise Answer(404, "Not Found")
        if installation.suspended:
            raise Answer(403, "This installation has been suspended")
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
            raise Answer(403, "You must authenticate with an installation access token")
        own = [it for it in self._world.repositories if it.installation == caller.installation]
        page, link = page_of(request, own, self._world.api_url + request.path)
        listed = [shapes.repository(each) for each in page]
        return as_json({"total_count": len(own), "repositories": listed}, headers=link)

    def _deliveries(self, request: FakeRequest) -> FakeResponse:
        attempts = self._world.webhooks.deliveries
        size = min(int(request.query.get("per_page", 30)), 100)
        end = int(request.query.get("cursor", len(attempts)))
        start = max(end - size, 0)
        following = f"{self._world.api_url}{request.path}?per_page={size}&cursor={start}"
        link = {"Link": f'<{following}>; rel="next"'} if start else {}
        return as_json([_attempt(each) for each in reversed(attempts[start:end])], headers=link)

    def _redeliver(self, _: FakeRequest, delivery_id: str) -> FakeResponse:
        webhooks = self._world.webhooks
        if not 1 <= int(delivery_id) <= len(webhooks.deliveries):
            raise Answer(404, "Not Found")
        webhooks.redeliver(webhooks.deliveries[int(delivery_id) - 1])
        return as_json({}, 202)


def _attempt(it: FakeDelivery) -> dict[str, Any]:
    failure = f"Invalid HTTP Response: {it.status_code}" if it.status_code else "timed out"
    return {
        "id": it.id,
        "guid": it.guid,
        "delivered_at": shapes.time(it.delivered_at),
        "redelivery": it.redelivery,
        "duration": it.seconds,
        "status": "OK" if it.ok else failure,
        "status_code": it.status_code,
        "event": it.event,
        "action": it.action,
        "installation_id": it.payload.get("installation", {}).get("id"),
        "repository_id": it.payload.get("repository", {}).get("id"),
    }

"""Registering an App from a manifest."""

import json
import secrets
from urllib.parse import parse_qs, urlencode

from edgetriage.demo.fake.server import EarlyResponse, FakeRequest, FakeResponse, as_json
from tests.fake.app_api import CheckedAppApi


class RegisteringAppApi(CheckedAppApi):
    def __init__(self, world, accounts, oauth):
        super().__init__(world, accounts)
        self._manifests, self._oauth = {}, oauth

    def answer(self, request, caller):
        if code := request.match("POST", "/app-manifests/([^/]+)/conversions"):
            return self._convert(*code)
        return super().answer(request, caller)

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
            raise EarlyResponse(404, "Not Found")
        webhooks = self._world.webhooks
        self._accounts.slug = "-".join(manifest["name"].lower().split())
        self._accounts.permissions = manifest["default_permissions"]
        webhooks.events = set(manifest["default_events"])
        secret = {"pem": self._accounts.private_key, "webhook_secret": webhooks.secret}
        self._oauth.callback_urls = manifest["callback_urls"]
        secret |= {"client_id": self._oauth.client_id, "client_secret": self._oauth.client_secret}
        return as_json(self._app() | secret, 201)

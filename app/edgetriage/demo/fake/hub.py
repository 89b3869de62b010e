"""The stand-in itself: its servers, and what a test or the demo sets up on it."""

import secrets
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from edgetriage.demo.fake import repository_api, shapes
from edgetriage.demo.fake.accounts import Accounts, Caller
from edgetriage.demo.fake.app_api import FakeAppApi
from edgetriage.demo.fake.faults import Faults
from edgetriage.demo.fake.files import Content, Files
from edgetriage.demo.fake.limits import FakeRateLimits
from edgetriage.demo.fake.server import Answer, FakeRequest, FakeResponse, Server, as_json
from edgetriage.demo.fake.webhooks import Webhooks
from edgetriage.demo.fake.world import FakeInstallation, FakeRepository, World, now


class FakeGitHub:
    """Serves from construction until the end of its `with` block.

    With `enterprise`, the API is under /api/v3, as on Enterprise Server.
    """

    def __init__(self, seed: int = 0, *, enterprise: bool = False) -> None:
        self._site = Server(self._answer_site)
        self._storage = Server(self._answer_storage)
        self._prefix = "/api/v3" if enterprise else ""
        self.web_url = self._site.url
        self.api_url = self._site.url + self._prefix
        self.origins = (self._site.url, self._storage.url)
        self.requests: list[FakeRequest] = []
        self.faults = Faults(seed)
        self.limits = FakeRateLimits()
        self.webhooks = Webhooks(secrets.token_hex(20), seed)
        self.world = World(self.web_url, self.api_url, self.webhooks)
        self.accounts = Accounts(self.world)
        self.files = Files(*self.origins)
        self._app_api = FakeAppApi(self.world, self.accounts)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for part in (self.webhooks, self.faults, self._site, self._storage):
            part.stop()

    @property
    def app_id(self) -> int:
        return self.accounts.app_id

    @property
    def private_key(self) -> str:
        return self.accounts.private_key

    @property
    def webhook_secret(self) -> str:
        return self.webhooks.secret

    @property
    def bot_login(self) -> str:
        return self.accounts.bot_login

    def token(self, login: str = "triage-bot") -> str:
        return self.accounts.issue_token("ghp", Caller(login))

    def actions_token(self) -> str:
        return self.accounts.issue_token("ghs", Caller("github-actions[bot]"))

    def environment(self, directory: Path, app: bool = True) -> dict[str, str]:
        """The settings that point edgetriage here. The App's key is written to `directory`."""
        settings = {
            "GITHUB_API_URL": self.api_url,
            "WEBHOOK_SECRET": self.webhook_secret,
            "ATTACHMENT_ORIGINS": ",".join(self.origins),
        }
        if app:
            key_file = directory / "app.pem"
            key_file.touch(mode=0o600)
            key_file.write_text(self.private_key)
            settings |= {"APP_ID": str(self.app_id), "APP_PRIVATE_KEY_FILE": str(key_file)}
        else:
            settings["GITHUB_TOKEN"] = self.token()
        return {f"EDGETRIAGE_{name}": value for name, value in settings.items()}

    def add_repository(
        self,
        full_name: str = "pytorch/executorch",
        *,
        private: bool = False,
        roles: Mapping[str, str] | None = None,
        installation: int | None = 1,
        installed_at: datetime | None = None,
    ) -> FakeRepository:
        """With no installation, its events look like those of a plain repository webhook."""
        with self.world.lock:
            repository = FakeRepository(
                self.world,
                next(self.world.ids),
                full_name,
                private,
                dict(roles or {}),
                installation,
            )
            self.world.repositories.append(repository)
            if installation is not None:
                self._install(repository, installation, installed_at or now())
            return repository

    def uninstall(self, installation: int = 1) -> None:
        with self.world.lock:
            own = [it for it in self.world.repositories if it.installation == installation]
            gone = self.world.installations.pop(installation)
            self._announce("installation", "deleted", gone, repositories=own)

    def attach(self, name: str, content: Content, *, private: bool = False) -> str:
        """The URL of a new attachment. A private repository's answers 404."""
        return self.files.attach(name, content, private)

    def gist(self, files: Mapping[str, str], owner: str = "reporter") -> str:
        return self.files.gist(files, owner)

    def api_requests(self) -> list[FakeRequest]:
        """The requests so far, besides those for tokens and attachments."""
        return [request for request in self.requests if request.kind == "api"]

    def writes(self) -> list[FakeRequest]:
        """The attempts so far to change something in a repository."""
        changes = (request for request in self.api_requests() if request.method != "GET")
        return [request for request in changes if request.path.startswith("/repos")]

    def _install(self, repository: FakeRepository, number: int, moment: datetime) -> None:
        if known := self.world.installations.get(number):
            added = {"repositories_added": [repository], "repositories_removed": []}
            self._announce("installation_repositories", "added", known, **added)
            return
        owner = repository.full_name.partition("/")[0]
        new = FakeInstallation(number, owner, moment, dict(self.accounts.permissions))
        self.world.installations[number] = new
        self._announce("installation", "created", new, repositories=[repository])

    def _announce(
        self, event: str, action: str, installation: FakeInstallation, **lists: list[FakeRepository]
    ) -> None:
        payload: dict[str, Any] = {
            "action": action,
            "installation": shapes.installation(installation),
            "sender": shapes.user("maintainer"),
        }
        payload |= {key: list(map(shapes.repository, listed)) for key, listed in lists.items()}
        self.webhooks.send(event, payload)

    def _answer_storage(self, request: FakeRequest) -> FakeResponse | None:
        request.kind = "file"
        self.requests.append(request)
        return self.faults.around(request, lambda: self.files.read_storage(request))

    def _answer_site(self, request: FakeRequest) -> FakeResponse | None:
        if request.path.endswith("/settings/apps/new"):
            return self._app_api.register(request)
        is_link = request.path.startswith(("/user-attachments/", "/gist/"))
        if not is_link and not request.path.startswith(self._prefix):
            return FakeResponse(404, b"<h1>Not Found</h1>", {"Content-Type": "text/html"})
        request.path = request.path.removeprefix(self._prefix)
        if is_link or request.path.startswith("/gists/"):
            request.kind = "file"
        elif request.path.endswith("/access_tokens"):
            request.kind = "token"
        self.requests.append(request)
        serve = self.files.follow_link if is_link else self._answer_api
        return self.faults.around(request, lambda: serve(request))

    def _answer_api(self, request: FakeRequest) -> FakeResponse:
        budget: dict[str, str] = {}
        with self.world.lock:
            try:
                caller = self.accounts.identify(request)
                request.login = caller.login
                if not caller.is_app:
                    budget = self.limits.charge(caller.installation or caller.login, request)
                response = self._route(request, caller)
            except Answer as answer:
                response = answer.response
        response.headers |= budget
        return response

    def _route(self, request: FakeRequest, caller: Caller) -> FakeResponse:
        if response := self._app_api.answer(request, caller):
            return response
        if request.path == "/rate_limit":
            return as_json({"resources": {}})
        gist = request.match("GET", "/gists/([^/]+)")
        if (gist or request.path == "/user") and (caller.login or "").endswith("[bot]"):
            raise Answer(403, "Resource not accessible by integration")
        if gist:
            return self.files.describe_gist(*gist)
        if request.path == "/user":
            if caller.login is None:
                raise Answer(401, "Requires authentication")
            return as_json(shapes.user(caller.login))
        return repository_api.answer(self.world, self.accounts, request, caller)

"""The demo's stand-in for GitHub, with the faults, limits and routes that only tests need."""

import secrets
import socket
import weakref
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from edgetriage.demo.fake import LocalGitHub, shapes
from edgetriage.demo.fake.accounts import Caller
from edgetriage.demo.fake.server import EarlyResponse, FakeRequest, FakeResponse, Server, as_json
from tests.fake.accounts import CheckedAccounts
from tests.fake.faults import Faults
from tests.fake.files import FilesAndGists
from tests.fake.limits import FakeRateLimits
from tests.fake.oauth import OAuth
from tests.fake.people import DeletableComment, EditableIssue, EditableRepository
from tests.fake.registration import RegisteringAppApi
from tests.fake.repository_api import CheckedRepositoryApi
from tests.fake.webhooks import UnreliableWebhooks


class _DisconnectingServer(Server):
    """Also ends the connections that are open when it stops, as an outage does."""

    def __init__(self, answer):
        self._connections = weakref.WeakSet()
        super().__init__(answer)

    def process_request(self, request, client_address):
        self._connections.add(request)
        super().process_request(request, client_address)

    def stop(self):
        super().stop()
        for connection in list(self._connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


class FakeGitHub(LocalGitHub):
    """With `enterprise`, the API is under /api/v3, as on Enterprise Server."""

    server_type = _DisconnectingServer

    def __init__(self, seed=0, *, enterprise=False):
        self._prefix = "/api/v3" if enterprise else ""
        super().__init__(UnreliableWebhooks(secrets.token_hex(20), seed), self._prefix)
        self.requests = []
        self.retired_versions = set()
        self.accounts = CheckedAccounts(self.world)
        self.faults = Faults(seed)
        self.limits = FakeRateLimits()
        self.files = FilesAndGists(*self.origins)
        self.world.repository_type, self.world.issue_type = EditableRepository, EditableIssue
        self.world.comment_type = DeletableComment
        self.oauth = OAuth(self.accounts)
        self._app_api = RegisteringAppApi(self.world, self.accounts, self.oauth)

    def __exit__(self, *details):
        self.faults.stop()
        super().__exit__(*details)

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

    def uninstall(self, installation: int = 1) -> None:
        with self.world.lock:
            own = [repo for repo in self.world.repositories if repo.installation == installation]
            gone = self.world.installations.pop(installation)
            self._announce("installation", "deleted", gone, repositories=own)

    def attach(self, name: str, content, *, private: bool = False) -> str:
        """The URL of a new attachment. A private repository's answers 404."""
        url = self.files.attach(name, content)
        if private:
            self.files.withdraw(url)
        return url

    def paste_picture(self, content) -> str:
        return self.files.paste_picture(content)

    def gist(self, files: Mapping[str, str], owner: str = "reporter") -> str:
        return self.files.gist(files, owner)

    def api_requests(self) -> list[FakeRequest]:
        """The requests so far, besides those for tokens and attachments."""
        return [request for request in self.requests if request.kind == "api"]

    def writes(self) -> list[FakeRequest]:
        """The attempts so far to change something in a repository."""
        changes = (request for request in self.api_requests() if request.method != "GET")
        return [request for request in changes if request.path.startswith("/repos")]

    def _install(self, repository, number, moment):
        is_known = number in self.world.installations
        super()._install(repository, number, moment)
        installation = self.world.installations[number]
        if is_known:
            added = {"repositories_added": [repository], "repositories_removed": []}
            self._announce("installation_repositories", "added", installation, **added)
        else:
            self._announce("installation", "created", installation, repositories=[repository])

    def _announce(self, event, action, installation, **lists):
        payload = {
            "action": action,
            "installation": shapes.installation(installation),
            "sender": shapes.user("maintainer"),
        }
        payload |= {key: list(map(shapes.repository, listed)) for key, listed in lists.items()}
        self.webhooks.send(event, payload)

    def _answer_storage(self, request):
        request.kind = "file"
        return super()._answer_storage(request)

    def _answer_site(self, request):
        if request.path.startswith("/login/oauth/"):
            request.kind = "token"
            return self._serve(request, self.oauth.answer)
        if request.path.endswith("/settings/apps/new"):
            return self._app_api.register(request)
        if not request.path.startswith(("/user-attachments/", "/gist/", self._prefix)):
            return FakeResponse(404, b"<h1>Not Found</h1>", {"Content-Type": "text/html"})
        request.path = request.path.removeprefix(self._prefix)
        if request.path.startswith(("/user-attachments/", "/gist/", "/gists/")):
            request.kind = "file"
        elif request.path.endswith("/access_tokens"):
            request.kind = "token"
        return super()._answer_site(request)

    def _serve(self, request, answer):
        self.requests.append(request)
        return self.faults.around(request, lambda: answer(request))

    def _route(self, request, caller):
        version = request.headers.get("x-github-api-version")
        if version in self.retired_versions:
            raise EarlyResponse(410, f"The API version {version} is no longer supported")
        if caller.is_app:
            return self._app_api.answer(request, caller)
        budget = self.limits.charge(caller.installation or caller.login, request)
        try:
            response = self._route_outside_repositories(request, caller)
            response = response or self._app_api.answer(request, caller)
            if response is None:
                response = CheckedRepositoryApi(self.world, request, self.accounts, caller).answer()
        except EarlyResponse as answer:
            response = answer.response
        response.headers |= budget
        return response

    def _route_outside_repositories(self, request, caller):
        if request.path == "/rate_limit":
            return as_json({"resources": {}})
        gist = request.match("GET", "/gists/([^/]+)")
        if (gist or request.path == "/user") and (caller.login or "").endswith("[bot]"):
            raise EarlyResponse(403, "Resource not accessible by integration")
        if gist:
            return self.files.describe_gist(*gist)
        if request.path == "/user":
            if caller.login is None:
                raise EarlyResponse(401, "Requires authentication")
            return as_json(shapes.user(caller.login))
        return None

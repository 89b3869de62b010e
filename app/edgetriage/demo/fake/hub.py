"""The stand-in's two servers, one for the API and one for stored files, and its repositories."""

import secrets
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Self

from edgetriage.demo.fake.accounts import Accounts, Caller
from edgetriage.demo.fake.app_api import FakeAppApi
from edgetriage.demo.fake.files import Files
from edgetriage.demo.fake.repository_api import RepositoryApi
from edgetriage.demo.fake.server import EarlyResponse, FakeRequest, FakeResponse, Server
from edgetriage.demo.fake.webhooks import Webhooks
from edgetriage.demo.fake.world import FakeInstallation, FakeRepository, World, now


class LocalGitHub:
    """Serves from construction until the end of its `with` block. The tests add its faults."""

    server_type = Server

    def __init__(self, webhooks: Webhooks | None = None, api_prefix: str = "") -> None:
        self._site = self.server_type(self._answer_site)
        self._storage = self.server_type(self._answer_storage)
        self.web_url = self._site.url
        self.api_url = self._site.url + api_prefix
        self.origins = (self._site.url, self._storage.url)
        self.webhooks = webhooks or Webhooks(secrets.token_hex(20))
        self.world = World(self.web_url, self.api_url, self.webhooks)
        self.accounts = Accounts()
        self.files = Files(*self.origins)
        self._app_api = FakeAppApi(self.world, self.accounts)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for part in (self.webhooks, self._site, self._storage):
            part.stop()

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
            repository = self.world.repository_type(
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

    def _install(self, repository: FakeRepository, number: int, moment: datetime) -> None:
        owner = repository.full_name.partition("/")[0]
        new = FakeInstallation(number, owner, moment, dict(self.accounts.permissions))
        self.world.installations.setdefault(number, new)

    def _answer_storage(self, request: FakeRequest) -> FakeResponse | None:
        return self._serve(request, self.files.read_storage)

    def _answer_site(self, request: FakeRequest) -> FakeResponse | None:
        is_link = request.path.startswith(("/user-attachments/", "/gist/"))
        return self._serve(request, self.files.follow_link if is_link else self._answer_api)

    def _serve(
        self, request: FakeRequest, answer: Callable[[FakeRequest], FakeResponse]
    ) -> FakeResponse | None:
        return answer(request)

    def _answer_api(self, request: FakeRequest) -> FakeResponse:
        with self.world.lock:
            try:
                caller = self.accounts.identify(request)
                request.login = caller.login
                return self._route(request, caller)
            except EarlyResponse as answer:
                return answer.response

    def _route(self, request: FakeRequest, caller: Caller) -> FakeResponse:
        return self._app_api.answer(request, caller) or RepositoryApi(self.world, request).answer()

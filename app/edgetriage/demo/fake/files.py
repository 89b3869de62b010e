"""Attachments. As on GitHub, a link redirects to storage on another origin."""

import secrets
from urllib.parse import quote

from edgetriage.demo.fake.server import FakeRequest, FakeResponse


class Files:
    def __init__(self, web_url: str, storage_url: str) -> None:
        self._web_url = web_url
        self._storage_url = storage_url
        self._redirects: dict[str, str] = {}
        self._stored: dict[str, bytes] = {}

    def attach(self, name: str, content: bytes) -> str:
        return self.redirect(name, self._store(content))

    def redirect(self, name: str, target: str) -> str:
        """An attachment's URL that leads to `target`."""
        path = f"/user-attachments/files/{secrets.randbelow(10**12)}/{quote(name)}"
        self._redirects[path] = target
        return self._web_url + path

    def follow_link(self, request: FakeRequest) -> FakeResponse:
        if request.path not in self._redirects:
            return FakeResponse(404, b"Not Found")
        return FakeResponse(302, headers={"Location": self._redirects[request.path]})

    def read_storage(self, request: FakeRequest) -> FakeResponse:
        return FakeResponse(200, self._stored[request.path])

    def _store(self, content: bytes) -> str:
        path = f"/objects/{secrets.token_hex(16)}"
        self._stored[path] = content
        return self._storage_url + path

"""Attachments and gists. As on GitHub, a link redirects to storage on another origin."""

import mimetypes
import secrets
from collections.abc import Callable, Iterable, Mapping
from urllib.parse import quote

from edgetriage.demo.fake.server import Answer, FakeRequest, FakeResponse, as_json

Content = bytes | str | Callable[[], Iterable[bytes]]
"""A function gives chunks, which are sent as they come and with no Content-Length."""

_GIST_INLINE_BYTES = 1024 * 1024


class Files:
    def __init__(self, web_url: str, storage_url: str) -> None:
        self._web_url = web_url
        self._storage_url = storage_url
        self._redirects: dict[str, str] = {}
        self._stored: dict[str, Content] = {}
        self._gists: dict[str, dict[str, object]] = {}

    def attach(self, name: str, content: Content, private: bool) -> str:
        url = self.redirect(name, self._store(content))
        if private:
            del self._redirects[url.removeprefix(self._web_url)]
        return url

    def redirect(self, name: str, target: str) -> str:
        """An attachment's URL that leads to `target`."""
        path = f"/user-attachments/files/{secrets.randbelow(10**12)}/{quote(name)}"
        self._redirects[path] = target
        return self._web_url + path

    def gist(self, files: Mapping[str, str], owner: str) -> str:
        gist_id = secrets.token_hex(16)
        raw_urls = {name: self._store(text) for name, text in sorted(files.items())}
        self._gists[gist_id] = {
            name: {
                "filename": name,
                "type": mimetypes.guess_type(name)[0] or "text/plain",
                "raw_url": raw_url,
                "truncated": len(files[name]) > _GIST_INLINE_BYTES,
                "content": files[name][:_GIST_INLINE_BYTES],
            }
            for name, raw_url in raw_urls.items()
        }
        self._redirects[f"/gist/{owner}/{gist_id}/raw"] = next(iter(raw_urls.values()))
        return f"{self._web_url}/gist/{owner}/{gist_id}"

    def describe_gist(self, gist_id: str) -> FakeResponse:
        if gist_id not in self._gists:
            raise Answer(404, "Not Found")
        return as_json({"id": gist_id, "files": self._gists[gist_id]})

    def follow_link(self, request: FakeRequest) -> FakeResponse:
        if request.path not in self._redirects:
            return FakeResponse(404, b"Not Found")
        return FakeResponse(302, headers={"Location": self._redirects[request.path]})

    def read_storage(self, request: FakeRequest) -> FakeResponse:
        if "authorization" in request.headers:
            return FakeResponse(400, b"Only one auth mechanism allowed")
        content = self._stored.get(request.path)
        if content is None:
            return FakeResponse(404, b"Not Found")
        if callable(content):
            return FakeResponse(200, content())
        return FakeResponse(200, content.encode() if isinstance(content, str) else content)

    def _store(self, content: Content) -> str:
        path = f"/objects/{secrets.token_hex(16)}"
        self._stored[path] = content
        return self._storage_url + path

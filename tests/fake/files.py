"""Gists, and attachments that cannot be had."""

import base64
import mimetypes
import secrets
from collections.abc import Mapping

from edgetriage.demo.fake.files import Files
from edgetriage.demo.fake.server import EarlyResponse, FakeResponse, as_json

_GIST_INLINE_BYTES = 1024 * 1024


def _inline(content):
    if isinstance(content, str):
        return {"encoding": "utf-8", "content": content}
    return {"encoding": "base64", "content": base64.encodebytes(content).decode()}


class FilesAndGists(Files):
    def __init__(self, web_url, storage_url):
        super().__init__(web_url, storage_url)
        self._gists = {}

    def read_storage(self, request):
        """Content may also be text, or a function whose chunks are sent as they come."""
        if "authorization" in request.headers:
            return FakeResponse(400, b"Only one auth mechanism allowed")
        content = self._stored.get(request.path)
        if content is None:
            return FakeResponse(404, b"Not Found")
        if callable(content):
            return FakeResponse(200, content())
        return FakeResponse(200, content.encode() if isinstance(content, str) else content)

    def paste_picture(self, content):
        path = f"/user-attachments/assets/{secrets.token_hex(16)}"
        self._redirects[path] = self._store(content)
        return self._web_url + path

    def withdraw(self, url):
        """From now on, the attachment answers 404."""
        del self._redirects[url.removeprefix(self._web_url)]

    def gist(self, files: Mapping[str, str | bytes], owner: str, gist_id=None) -> str:
        gist_id = gist_id or secrets.token_hex(16)
        raw_urls = {name: self._store(text) for name, text in sorted(files.items())}
        self._gists[gist_id] = {
            name: {
                "filename": name,
                "type": mimetypes.guess_type(name)[0] or "text/plain",
                "raw_url": raw_url,
                "truncated": len(files[name]) > _GIST_INLINE_BYTES,
                **_inline(files[name][:_GIST_INLINE_BYTES]),
            }
            for name, raw_url in raw_urls.items()
        }
        self._redirects[f"/gist/{owner}/{gist_id}/raw"] = next(iter(raw_urls.values()))
        return f"{self._web_url}/gist/{owner}/{gist_id}"

    def edit_gist(self, url, files):
        owner, gist_id = url.split("/")[-2:]
        self.gist(files, owner, gist_id)

    def delete_gist(self, url):
        del self._gists[url.rpartition("/")[2]]
        self.withdraw(f"{url}/raw")

    def describe_gist(self, gist_id: str) -> FakeResponse:
        if gist_id not in self._gists:
            raise EarlyResponse(404, "Not Found")
        return as_json({"id": gist_id, "files": self._gists[gist_id]})

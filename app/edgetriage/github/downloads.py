"""Turns the links in a thread into attachments on disk. No request here carries a token."""

import asyncio
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel, ValidationError

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.github import hosts
from edgetriage.github.errors import Transient
from edgetriage.github.fetch import DownloadUnavailable, Fetcher
from edgetriage.report.json_fields import Text
from edgetriage.report.links import Link, find_links
from edgetriage.report.thread import Attachment, Thread

FILE_SECONDS = 30.0
THREAD_SECONDS = 120.0

_PUBLIC_GISTS = "https://gist.github.com"


@dataclass(frozen=True)
class _LinkedFile:
    name: str
    url: str
    content: bytes | None = None


class _GistFile(BaseModel):
    filename: Text = ""
    type: Text = ""
    raw_url: Text = ""
    truncated: bool = False
    content: Text = ""


class _Gist(BaseModel):
    files: dict[str, _GistFile]


class Downloader:
    def __init__(
        self, api_url: str = hosts.DEFAULT_API_URL, origins: Iterable[str] | None = None
    ) -> None:
        self._api_url = hosts.checked_api_url(api_url)
        self._origins = frozenset(map(_checked, origins or ())) or hosts.default_origins(api_url)
        self._may_ask_api = hosts.origin(self._api_url) in self._origins

    @contextmanager
    def attachments(
        self, thread: Thread, *, raise_transient: bool = False
    ) -> Iterator[tuple[Attachment, ...]]:
        """Downloads the linked files, which last as long as the block. A failure has a `problem`.

        With `raise_transient`, a fault that may pass raises Transient instead.
        """
        links = [link for link in find_links(thread) if self._is_allowed(link)]
        if not links:
            yield ()
            return
        with TemporaryDirectory(prefix="edgetriage-") as directory:
            # Only asyncio can end a request at a deadline, whatever it is waiting for. It gets a
            # thread of its own because the caller's may be running a loop already.
            with ThreadPoolExecutor(1) as pool:
                work = self._download(links, Path(directory), raise_transient)
                attachments = pool.submit(asyncio.run, work).result()
            yield tuple(attachments)

    def _is_allowed(self, link: Link) -> bool:
        origin = hosts.origin(link.url)
        through_api = bool(link.gist_id) and origin == _PUBLIC_GISTS and self._may_ask_api
        return origin in self._origins or through_api

    async def _download(
        self, links: list[Link], directory: Path, raise_transient: bool
    ) -> list[Attachment]:
        fetcher = Fetcher(self._origins, directory, FILE_SECONDS, THREAD_SECONDS)
        attachments: list[Attachment] = []
        try:
            for link in links:
                files = None
                if link.gist_id and len(attachments) < limits.ATTACHMENTS:
                    files = await self._gist_files(link, fetcher, raise_transient)
                for file in files or [_LinkedFile(link.name, _file_url(link))]:
                    if len(attachments) == limits.ATTACHMENTS:
                        problem = (
                            f"and any later files are past the limit of "
                            f"{limits.ATTACHMENTS} attachments"
                        )
                        return [*attachments, Attachment(file.name, b"", link.post, problem)]
                    attachments.append(await _attachment(file, link.post, fetcher, raise_transient))
        finally:
            await fetcher.close()
        return attachments

    async def _gist_files(
        self, link: Link, fetcher: Fetcher, raise_transient: bool
    ) -> list[_LinkedFile] | None:
        """The files of a gist, or None if the API refuses, as after 60 requests in an hour."""
        try:
            listing = await fetcher.fetch(f"{self._api_url}/gists/{link.gist_id}")
            return [
                _LinkedFile(
                    file.filename or link.name,
                    file.raw_url,
                    None if file.truncated else file.content.encode(),
                )
                for file in _Gist.model_validate_json(listing.read_bytes()).files.values()
                if not file.type.startswith(("image/", "video/", "audio/"))
            ]
        except DownloadUnavailable as error:
            if error.transient and raise_transient:
                raise Transient(f"a gist {error}") from error
            return None
        except ValidationError:
            return None


def _file_url(link: Link) -> str:
    # A gist's /raw gives its first file only, but needs no API.
    return f"{link.url}/raw" if link.gist_id else link.url


async def _attachment(
    file: _LinkedFile, post: int, fetcher: Fetcher, raise_transient: bool
) -> Attachment:
    if file.content is not None:
        return Attachment(file.name, fetcher.keep(file.content), post)
    try:
        is_html = file.name.lower().endswith((".htm", ".html"))
        return Attachment(file.name, await fetcher.fetch(file.url, html=is_html), post)
    except DownloadUnavailable as error:
        if error.transient and raise_transient:
            raise Transient(f"an attachment {error}") from error
        return Attachment(file.name, post=post, problem=str(error))


def _checked(origin: str) -> str:
    checked = hosts.origin(origin.strip())
    if checked is None:
        raise InputError(f"the attachment origin {origin!r} must look like https://HOST[:PORT]")
    return checked

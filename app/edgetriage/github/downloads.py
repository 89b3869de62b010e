"""Turns the links in a thread into attachments on disk. No request here carries a token."""

import asyncio
import base64
import re
import threading
from collections.abc import Coroutine, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from pydantic import BaseModel

from edgetriage import limits
from edgetriage.errors import InputError
from edgetriage.github import hosts
from edgetriage.github.errors import Transient
from edgetriage.github.fetch import DownloadUnavailable, Fetcher
from edgetriage.report.json_fields import Text
from edgetriage.report.links import Link
from edgetriage.report.pictures import NO_TESSERACT, find_tesseract, is_picture, with_pictures_read
from edgetriage.report.thread import Attachment

FILE_SECONDS = 30.0
THREAD_SECONDS = 120.0

_PUBLIC_GISTS = "https://gist.github.com"
_RAW_GIST = re.compile(r"(?://gist\.[^/]+|/gist)(?:/[\w-]+)?/([0-9a-f]{20,40})/raw")
_STOP_CHECK_SECONDS = 0.2
_OTHER_HOST = "is on a host that I do not download from"
_NO_ROOM = f"and any later files are past the limit of {limits.ATTACHMENTS} attachments"


class Interrupted(Exception):
    """The process is stopping, so a download was given up."""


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
    encoding: Text = ""
    content: Text = ""

    def data(self) -> bytes:
        return (
            base64.b64decode(self.content) if self.encoding == "base64" else self.content.encode()
        )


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
        self,
        links: Sequence[Link],
        *,
        raise_transient: bool = False,
        stop: threading.Event | None = None,
    ) -> Iterator[tuple[Attachment, ...]]:
        """Downloads the linked files, which last as long as the block. A failure has a `problem`.

        A picture comes as its text, so that a fault of Tesseract passes as one of a host does.
        With `raise_transient`, a fault that may pass raises Transient instead. Once `stop` is set,
        it raises Interrupted.
        """
        if not links:
            yield ()
            return
        with ExitStack() as files:
            # Only asyncio can end a request at a deadline, whatever it is waiting for. It gets a
            # thread of its own because the caller's may be running a loop already.
            with ThreadPoolExecutor(1) as pool:
                work = _until_stopped(self._download(links, files, raise_transient), stop)
                attachments = pool.submit(asyncio.run, work).result()
            read = tuple(with_pictures_read(attachments))
            for file in read if raise_transient else ():
                if file.is_incomplete and is_picture(file.name):
                    raise Transient(f"a picture {file.problem}")
            yield read

    def is_deleted_gist(self, link: Link) -> bool:
        """Whether the API says that the gist behind a link is gone. It says no when in doubt."""

        async def ask() -> bool:
            with ExitStack() as files:
                fetcher = Fetcher(self._origins, files, FILE_SECONDS, FILE_SECONDS)
                try:
                    await fetcher.fetch(f"{self._api_url}/gists/{gist_of(link)}")
                except DownloadUnavailable as error:
                    return error.unknown
                finally:
                    await fetcher.close()
            return False

        return gist_of(link) is not None and asyncio.run(ask())

    def _is_allowed(self, link: Link) -> bool:
        origin = hosts.origin(link.url)
        through_api = bool(link.gist_id) and origin == _PUBLIC_GISTS and self._may_ask_api
        return origin in self._origins or through_api

    async def _download(
        self, links: Sequence[Link], files: ExitStack, raise_transient: bool
    ) -> list[Attachment]:
        fetcher = Fetcher(self._origins, files, FILE_SECONDS, THREAD_SECONDS)
        attachments: list[Attachment] = []
        try:
            for link in links:
                room = limits.ATTACHMENTS - len(attachments)
                found = await self._files_of(link, room, fetcher, raise_transient)
                attachments += [replace(file, link=link.key) for file in found]
                if len(found) > room:
                    break
        finally:
            await fetcher.close()
        return attachments

    async def _files_of(
        self, link: Link, room: int, fetcher: Fetcher, raise_transient: bool
    ) -> list[Attachment]:
        """The files behind one link. The first that there is no room for is only named."""
        if not self._is_allowed(link):
            return [Attachment(link.name, post=link.post, problem=_OTHER_HOST)]
        if is_picture(link.name) and not find_tesseract():
            return [Attachment(link.name, post=link.post, problem=NO_TESSERACT)]
        is_gist = bool(link.gist_id and room)
        listed = await self._gist_files(link, fetcher, raise_transient) if is_gist else None
        files = listed or [_LinkedFile(link.name, _file_url(link))]
        found = [await _attachment(f, link.post, fetcher, raise_transient) for f in files[:room]]
        if is_gist and listed is None:
            found = [replace(file, is_incomplete=True) for file in found]
        beyond = files[room : room + 1]
        return found + [Attachment(f.name, post=link.post, problem=_NO_ROOM) for f in beyond]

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
                    None if file.truncated else file.data(),
                )
                for file in _Gist.model_validate_json(listing.read()).files.values()
                if not file.type.startswith(("image/", "video/", "audio/"))
            ]
        except DownloadUnavailable as error:
            if error.transient and raise_transient:
                raise Transient(f"a gist {error}") from error
            return None
        except ValueError:
            return None


def gist_of(link: Link) -> str | None:
    """The id of the gist that a link leads to, be it to its page or to one of its files."""
    raw = _RAW_GIST.search(link.url)
    return link.gist_id or (raw[1] if raw else None)


async def _until_stopped(
    work: Coroutine[None, None, list[Attachment]], stop: threading.Event | None
) -> list[Attachment]:
    task = asyncio.create_task(work)
    while not (await asyncio.wait([task], timeout=_STOP_CHECK_SECONDS))[0]:
        if stop and stop.is_set():
            raise Interrupted  # asyncio.run cancels the task.
    return task.result()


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
        return Attachment(file.name, post=post, problem=str(error), is_incomplete=error.transient)


def _checked(origin: str) -> str:
    checked = hosts.origin(origin.strip())
    if checked is None:
        raise InputError(f"the attachment origin {origin!r} must look like https://HOST[:PORT]")
    return checked

"""Fetches one untrusted URL to a file, within a list of origins and limits on size and time."""

import asyncio
import ssl
from contextlib import ExitStack
from functools import cache
from tempfile import TemporaryFile
from typing import IO

import httpx

from edgetriage import limits
from edgetriage.github.hosts import origin

MOST_REDIRECTS = 5


class DownloadUnavailable(Exception):
    """A download failed. The message is a clause that follows the file's name."""

    def __init__(self, problem: str, *, transient: bool = False, unknown: bool = False) -> None:
        super().__init__(problem)
        self.transient = transient
        self.unknown = unknown
        """It is the API's own 404, in JSON, which unlike a file host's can be believed."""


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class Fetcher:
    """Downloads the files of one issue, within one allowance of bytes and time."""

    def __init__(
        self, origins: frozenset[str], files: ExitStack, file_seconds: float, thread_seconds: float
    ) -> None:
        self._origins = origins
        self._files = files
        self._file_seconds = file_seconds
        self._deadline = asyncio.get_running_loop().time() + thread_seconds
        self._bytes_left = limits.UNPACKED_BYTES
        self._client = httpx.AsyncClient(
            headers={"User-Agent": "edgetriage", "Accept-Encoding": "identity"},
            verify=_tls(),
            timeout=None,
        )

    async def fetch(self, url: str, *, html: bool = False) -> IO[bytes]:
        """Downloads to a new file. Unless `html` is set, a web page counts as a sign-in page."""
        now = asyncio.get_running_loop().time()
        if now >= self._deadline:
            raise DownloadUnavailable(
                "was skipped: earlier downloads used up the time", transient=True
            )
        file = self.keep(b"")
        try:
            async with asyncio.timeout_at(min(now + self._file_seconds, self._deadline)):
                await self._follow(url, file, html)
        except TimeoutError:
            raise DownloadUnavailable("took too long to download", transient=True) from None
        except (httpx.InvalidURL, UnicodeError):
            raise DownloadUnavailable("has an invalid address") from None
        except httpx.HTTPError:
            problem = "could not be downloaded (the connection failed)"
            raise DownloadUnavailable(problem, transient=True) from None
        file.seek(0)
        return file

    def keep(self, content: bytes) -> IO[bytes]:
        """Puts content in a file with no name, which goes away even if the process is killed."""
        file = self._files.enter_context(TemporaryFile())  # noqa: SIM115
        file.write(content)
        file.seek(0)
        return file

    async def close(self) -> None:
        await self._client.aclose()

    async def _follow(self, url: str, file: IO[bytes], html: bool) -> None:
        target = httpx.URL(url)
        for _ in range(MOST_REDIRECTS + 1):
            # Checked as the client has parsed it, so that two parsers cannot disagree.
            if origin(str(target)) not in self._origins:
                raise DownloadUnavailable(
                    "leads to a host that attachments are not downloaded from"
                )
            async with self._client.stream("GET", target) as response:
                if not response.has_redirect_location:
                    _check_answer(response, html)
                    return await self._save(response, file)
                target = target.join(response.headers["location"])
        raise DownloadUnavailable(f"redirects more than {MOST_REDIRECTS} times")

    async def _save(self, response: httpx.Response, file: IO[bytes]) -> None:
        self._check_size(int(response.headers.get("content-length", 0)))
        size = 0
        try:
            # Raw, so that a Content-Encoding cannot inflate it in memory.
            async for chunk in response.aiter_raw():
                size += len(chunk)
                self._check_size(size)
                file.write(chunk)
        except BaseException:
            file.truncate(0)
            raise
        self._bytes_left -= size

    def _check_size(self, size: int) -> None:
        if size > limits.ATTACHMENT_BYTES:
            raise DownloadUnavailable(
                f"is over the limit of {limits.ATTACHMENT_BYTES // limits.MB} MB"
            )
        if size > self._bytes_left:
            total = limits.UNPACKED_BYTES // limits.MB
            raise DownloadUnavailable(f"takes the thread's files over the limit of {total} MB")


def _check_answer(response: httpx.Response, html: bool) -> None:
    status = response.status_code
    if status != 200:
        # GitHub's file hosts answer 403 and 404 now and then for a file that is there.
        transient = status >= 500 or status in (403, 404, 408, 429)
        unknown = status == 404 and "json" in response.headers.get("content-type", "")
        raise DownloadUnavailable(
            f"could not be downloaded ({status})", transient=transient, unknown=unknown
        )
    if not html and response.headers.get("content-type", "").startswith("text/html"):
        raise DownloadUnavailable(
            "could not be downloaded (a web page came instead, perhaps to sign in)", transient=True
        )

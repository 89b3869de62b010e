"""Reads tags and files from a git clone, bare or not, without touching its work tree."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

from packaging.version import Version

from edgetriage.errors import ExternalError, InputError

_RELEASE_TAG = re.compile(r"^refs/tags/v(\d+\.\d+\.\d+)$", re.MULTILINE)


class Clone:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_dir():
            raise InputError(f"{path} is not a directory: give the path of a git clone")
        probe = self._run("rev-parse", "--git-dir")
        if probe.returncode:
            raise InputError(f"{path} is not a git clone that can be read: {_error_line(probe)}")

    def releases(self) -> list[str]:
        """The numbers of the tags `vX.Y.Z`, oldest first."""
        tags = self._git("for-each-ref", "--format=%(refname)", "refs/tags")
        return sorted(_RELEASE_TAG.findall(tags.decode(errors="replace")), key=Version)

    def branch_point(self, release: str, later: str) -> str | None:
        """The commit at which a release left the main line. A shallow clone has none."""
        result = self._run("merge-base", tag(release), tag(later))
        return result.stdout.decode().strip() or None

    def files(self, revision: str) -> dict[str, str]:
        """The blob id of each regular file, by path."""
        listing = self._git("ls-tree", "-r", "-z", "--full-tree", revision)
        entries = (entry.partition("\t") for entry in listing.decode(errors="replace").split("\0"))
        return {path: about.split()[2] for about, _, path in entries if about.startswith("100")}

    def read(self, blobs: Sequence[str]) -> Iterator[tuple[str, str | None]]:
        """Each blob's id and text. The text is None where the clone lacks the blob."""
        output = BytesIO(self._git("cat-file", "--batch", feed="\n".join(blobs)))
        for blob in blobs:
            size = output.readline().split()[-1]
            data = None if size == b"missing" else output.read(int(size) + 1)[:-1]
            yield blob, None if data is None else data.decode(errors="replace")

    def _git(self, *arguments: str, feed: str = "") -> bytes:
        result = self._run(*arguments, feed=feed)
        if result.returncode:
            raise ExternalError(f"git {arguments[0]} failed in {self.path}: {_error_line(result)}")
        return result.stdout

    def _run(self, *arguments: str, feed: str = "") -> subprocess.CompletedProcess[bytes]:
        # Inside a git hook, GIT_DIR would point git at another repository.
        environment = {name: value for name, value in os.environ.items() if name != "GIT_DIR"}
        try:
            return subprocess.run(
                ["git", "-C", str(self.path), *arguments],
                input=feed.encode(),
                capture_output=True,
                env=environment,
                check=False,
            )
        except FileNotFoundError as error:
            raise ExternalError("git is not installed, and is needed to read a clone") from error


def tag(release: str) -> str:
    return f"refs/tags/v{release}"


def _error_line(result: subprocess.CompletedProcess[bytes]) -> str:
    return result.stderr.decode(errors="replace").strip().partition("\n")[0]

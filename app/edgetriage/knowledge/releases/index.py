"""Reads the index file. Its layout is described in docs/release-index.md."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from edgetriage.errors import InputError
from edgetriage.knowledge.releases.wording import Phrase

FORMAT = 1
_HEADER, _PATHS, _KERNELS, _FIRST_MESSAGE = range(4)
_MAX_DEPTH = 16
_HOW_TO_REBUILD = "write it again with `edgetriage knowledge index`"


def is_python(path: str) -> bool:
    return path.endswith(".py")


class CallSite(NamedTuple):
    """A call that prints a message, at the same lines in a run of releases."""

    path: str
    releases: range
    """Positions in `ReleaseIndex.releases`, as everywhere in this package."""
    first_line: int
    last_line: int

    @property
    def file(self) -> str:
        return self.path.rpartition("/")[2]


class Rewording(NamedTuple):
    """How a message that is gone differs from its wording in the newest release."""

    successor: int
    """The `Message.id` of the newest wording."""
    dropped: list[int]
    """Which of the old fixed words are gone."""
    inserted: list[int]
    """Which of them have new words before them."""


class Message(NamedTuple):
    id: int
    phrases: tuple[Phrase, ...]
    open_start: bool
    """Whether it begins with free text. `open_end` says the same of its end."""
    open_end: bool
    rarity: int
    """How unlikely its words are to meet by chance, in bits."""
    lifetime: range | None
    """The releases that could print these words. None if they say nothing of the runtime."""
    sites: tuple[CallSite, ...]
    rewording: Rewording | None


class _IndexHeader(NamedTuple):
    repository: str
    releases: tuple[str, ...]
    wheels: dict[str, str]
    statuses: dict[int, str]
    log_tags: frozenset[str]
    example_paths: tuple[str, ...]


class ReleaseIndex:
    """An index file. Each part is parsed on first use, to keep start-up short."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._parsed: dict[int, Message] = {}

    @property
    def releases(self) -> tuple[str, ...]:
        """Release numbers, oldest first."""
        return self._header.releases

    @property
    def statuses(self) -> Mapping[int, str]:
        return self._header.statuses

    @property
    def log_tags(self) -> frozenset[str]:
        """The tags under which the runtime writes to a system log."""
        return self._header.log_tags

    def is_example(self, site: CallSite) -> bool:
        return site.path.startswith(self._header.example_paths)

    def is_from_wheel(self, release: int) -> bool:
        """Whether the release was read from a wheel, which shows no line of compiled code."""
        return self.releases[release] in self._header.wheels

    def file_link(self, path: str, release: int) -> str:
        name = self.releases[release]
        revision = self._header.wheels.get(name, f"v{name}")
        return f"{self._header.repository}/blob/{revision}/{quote(path)}"

    def permalink(self, site: CallSite, release: int) -> str:
        lines = f"L{site.first_line}"
        if site.last_line > site.first_line:
            lines += f"-L{site.last_line}"
        return f"{self.file_link(site.path, release)}#{lines}"

    def project_path(self, path: str) -> str | None:
        """The file of the repository that a path on the reporter's machine ends in.

        A short ending needs the project's folder before it: torch has an export/__init__.py too.
        """
        parts = [part for part in path.replace("\\", "/").split("/") if part not in (".", "..")]
        project = self._header.repository.rpartition("/")[2].lower()
        for at in range(max(0, len(parts) - _MAX_DEPTH), len(parts)):
            ending = parts[at:]
            in_project = parts[at - 1].lower() == project if at else len(ending) > 1
            if (in_project or len(ending) > 2) and (found := "/".join(ending)) in self._files:
                return found
        return None

    def releases_with_file(self, path: str) -> frozenset[int]:
        with self._reading():
            return _expand(self._files[path])

    def kernels(self, operator: str) -> dict[str, frozenset[int]]:
        """The releases in which each library has the operator, the most usual library first."""
        with self._reading():
            return {name: _expand(runs) for name, runs in self._kernels.get(operator, {}).items()}

    def overloads(self, name: str) -> list[str]:
        """The operators with a kernel in any release that are called so, such as `aten::rand`."""
        with self._reading():
            return [operator for operator in self._kernels if operator.partition(".")[0] == name]

    def messages_with_pair(self, pair: int) -> list[Message]:
        """The messages whose rarest pair of words has this fingerprint."""
        # The lines are sorted, and each starts with its fingerprint in quotes.
        first = bisect_left(self._lines, b'["%08x"' % pair, _FIRST_MESSAGE)
        end = bisect_left(self._lines, b'["%08x#' % pair, first)
        return [self.message(row - _FIRST_MESSAGE) for row in range(first, end)]

    def message(self, message_id: int) -> Message:
        if message_id not in self._parsed:
            with self._reading():
                self._parsed[message_id] = self._parse_message(message_id)
        return self._parsed[message_id]

    def _parse_message(self, message_id: int) -> Message:
        row = json.loads(self._lines[_FIRST_MESSAGE + message_id])
        _, phrases, (open_start, open_end), rarity, lifetime, files, rewording = row
        return Message(
            message_id,
            tuple(Phrase(*phrase) for phrase in phrases),
            bool(open_start),
            bool(open_end),
            rarity,
            range(lifetime[0], lifetime[1] + 1) if lifetime else None,
            tuple(
                CallSite(self._paths[path], range(first, last + 1), line, line + further_lines)
                for path, *runs in files
                for first, last, line, further_lines in runs
            ),
            Rewording(*rewording) if rewording else None,
        )

    @cached_property
    def _header(self) -> _IndexHeader:
        with self._reading(), self.path.open("rb") as file:
            header = json.loads(file.readline())
            if header["format"] != FORMAT:
                raise InputError(
                    f"{self.path} has format {header['format']}, and this edgetriage reads format "
                    f"{FORMAT}: {_HOW_TO_REBUILD}"
                )
            return _IndexHeader(
                header["repository"],
                tuple(header["releases"]),
                dict(header.get("wheels", {})),
                {int(code, 16): name for code, name in header["statuses"].items()},
                frozenset(header["log_tags"]),
                tuple(header["example_paths"]),
            )

    @cached_property
    def _lines(self) -> list[bytes]:
        _ = self._header  # Check the format before reading the rest.
        with self._reading():
            lines = self.path.read_bytes().rstrip().split(b"\n")
            if len(lines) != _FIRST_MESSAGE + json.loads(lines[_HEADER])["messages"]:
                raise ValueError("it has the wrong number of lines")
            return lines

    @cached_property
    def _files(self) -> dict[str, list[list[int]]]:
        with self._reading():
            files = json.loads(self._lines[_PATHS])
            # An older index lists the paths alone, without their releases.
            return files if isinstance(files, dict) else {path: [] for path in files}

    @cached_property
    def _paths(self) -> list[str]:
        return list(self._files)

    @cached_property
    def _kernels(self) -> dict[str, Any]:
        return dict(json.loads(self._lines[_KERNELS]))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"{self.path} cannot be read: {error.strerror}") from error
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{self.path} is damaged ({error}): {_HOW_TO_REBUILD}") from error


def _expand(runs: list[list[int]]) -> frozenset[int]:
    return frozenset(at for first, last in runs for at in range(first, last + 1))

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
_HOW_TO_REBUILD = "write it again with `edgetriage knowledge index`"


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
    """The releases that could print these words. None if an app's own code may print them."""
    sites: tuple[CallSite, ...]
    rewording: Rewording | None


class _IndexHeader(NamedTuple):
    repository: str
    releases: tuple[str, ...]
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

    def permalink(self, site: CallSite, release: int) -> str:
        lines = f"L{site.first_line}"
        if site.last_line > site.first_line:
            lines += f"-L{site.last_line}"
        tag = f"v{self.releases[release]}"
        return f"{self._header.repository}/blob/{tag}/{quote(site.path)}#{lines}"

    def kernels(self, operator: str) -> dict[str, frozenset[int]]:
        """The releases in which each library has the operator, the most usual library first."""
        with self._reading():
            return {
                library: frozenset(at for first, last in runs for at in range(first, last + 1))
                for library, runs in self._kernels.get(operator, {}).items()
            }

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
    def _paths(self) -> list[str]:
        return list(json.loads(self._lines[_PATHS]))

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

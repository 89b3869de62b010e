"""The plain values that evidence is made of. All text in them is masked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# A re-run's output counts as a post of its own, which never replaces what the reporter saw.
RERUN_POST = -1
RERUN_SOURCE = "re-run"

# A `message` is known by its wording alone. A `log` error comes from another logger than the app's.
ErrorKind = Literal["runtime", "exception", "crash", "build", "message", "log"]


@dataclass(frozen=True, order=True)
class Place:
    """Where a line stands in a report. Later places sort last."""

    post: int
    document: int
    line: int
    source: str
    """`title`, `body`, `comment 3`, `re-run`, or an attachment's name."""


@dataclass(frozen=True)
class Hit:
    """A line that a pattern matched."""

    place: Place
    text: str
    """The line without its log prefix."""
    captures: Mapping[str, str] = field(default_factory=dict)
    in_prose: bool = False
    """The line is a sentence that mentions an error, rather than a log that shows it."""
    ignored: bool = False
    """The line is source code, comes from a passing test, or calls the error solved."""
    harmless_in: frozenset[str] = frozenset()
    """The packs that call the line harmless."""
    about_other_setup: bool = False
    """The line is commented out, or says that this is where things work."""
    from_other_logger: bool = False
    """Another logger than the runtime's wrote the line."""
    matched: str = ""


class LogLine(NamedTuple):
    """One line of a log, split from its prefix."""

    message: str
    level: str | None = None
    """One of V, D, I, W, E and F. W also stands for any level that a pack calls harmless."""
    tag: str | None = None
    file: str | None = None
    """The source file that printed the line, where the prefix names it."""
    file_line: int | None = None


class RuntimeLine(NamedTuple):
    """A line that the project's native runtime may have printed."""

    place: Place
    log: LogLine
    bare: bool = False
    """The line has no log prefix, so only the release index can tell who printed it."""
    is_harmless: bool = False


class Frame(NamedTuple):
    """A frame of a Python traceback."""

    path: str
    line: int
    function: str


@dataclass(frozen=True)
class ReportedError:
    """A distinct error in a report, known or not."""

    fingerprint: str
    text: str
    """The message with addresses, paths, times and sizes masked."""
    kind: ErrorKind
    place: Place
    log: LogLine
    harmless_in: frozenset[str] = frozenset()
    specific: bool = False
    """Reports that share it are likely related."""
    quoted: bool = False
    """It is quoted in a title or a sentence, where it may be cut short."""
    followed_by_its_cause: bool = False
    frames: tuple[Frame, ...] = ()
    """The traceback above it, the innermost frame last."""

    @property
    def is_pasted(self) -> bool:
        """Whether it is a line of a log, in a form that marks it as an error."""
        return not (self.quoted or self.kind == "message" or self.place.source == "title")


@dataclass(frozen=True)
class Excerpt:
    """Lines worth keeping: a small attachment whole, or the part of a large one around an error."""

    source: str
    post: int
    first_line: int
    text: str


@dataclass(frozen=True)
class Problem:
    """A file, or part of one, that was not read."""

    source: str
    post: int
    reason: str
    """A clause that follows the name, such as "is encrypted"."""
    may_hold_a_log: bool = True

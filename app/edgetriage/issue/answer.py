"""An answer: what the bot has to say about a report, and how it knows."""

from dataclasses import dataclass
from typing import Literal

from edgetriage.comment.marker import ReaderMark
from edgetriage.diagnosis.values import Basis, Doubt, Finding

AnswerKind = Literal["diagnosis", "rerun", "question", "seen-before", "docs"]

# The subject of an answer with neither a cause nor a question, such as a re-run's result.
NOTE = "ask:note"


@dataclass(frozen=True)
class Answer:
    """What the bot could say to a report."""

    kind: AnswerKind
    subject: str
    """The id of its class or question, or `NOTE`."""
    basis: Basis
    text: str
    """In Markdown. It is the same whether it is posted or waits as a draft."""
    post: int = 0
    """The first post that shows what it is about."""
    doubts: frozenset[Doubt] = frozenset()
    finding: Finding | None = None
    quoted: tuple[str, ...] = ()
    """The values that its templates printed, as opposed to their own words."""
    without_links: str = ""
    """The text without the links to earlier issues, whose states change by themselves."""
    reader_mark: ReaderMark | None = None
    """Set if the reader let it through or picked it."""
    reader_objects: bool = False

    @property
    def is_picked(self) -> bool:
        return self.reader_mark is not None and self.reader_mark.role == "picked"

    @property
    def is_only_counted(self) -> bool:
        return bool(self.finding and self.finding.silence)

"""All that the policy may know about an issue besides its diagnosis, as plain values."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from edgetriage.comment.marker import OurComment
from edgetriage.issue.answer import Answer
from edgetriage.issue.reader_choice import ReaderChoice
from edgetriage.issue.state import IssueOverrides
from edgetriage.report.digest import digest_of
from edgetriage.report.thread import Thread


@dataclass(frozen=True, eq=False)
class Situation:
    """The defaults describe a stranger's new issue under default settings, as the terminal does."""

    thread: Thread = field(default_factory=Thread)
    answers: tuple[OurComment, ...] = ()
    """Ours in the thread, oldest first."""
    overrides: IssueOverrides = field(default_factory=IssueOverrides)
    maintainers: frozenset[str] = frozenset()
    answers_elsewhere: tuple[OurComment, ...] = ()
    """The answers of another installation of edgetriage."""
    yields_to_the_service: bool = False
    is_open: bool = True
    locked: bool = False
    backlog: bool = False
    unchanged: bool = False
    """The reporter has added nothing since the last decision."""
    edited_in_after: int = 0
    """Comments up to this id were written before an edit showed the failure."""
    lacks_evidence: bool = False
    """A linked file is not at hand just now, so the diagnosis may be poorer than the report."""
    is_downloading: bool = False
    report_digest: str = ""
    approved: Mapping[str, str | None] = field(default_factory=dict)
    rejected: frozenset[str] = frozenset()
    """Both as in `IssueState`."""
    trusted: frozenset[str] = frozenset()
    """The classes that have earned `checked` by the verdicts in this repository."""
    reader_choice: ReaderChoice | None = None
    awaits_reader: bool = False

    skipped: bool = False
    in_review: bool = False
    posts_likely: bool = False
    ask_for_missing: bool = False
    answer_maintainers: bool = False
    answer_after_maintainer: bool = False

    @property
    def is_muted(self) -> bool:
        return self.overrides.muted and not self.overrides.asked

    @property
    def leaves_answers_alone(self) -> bool:
        """Whether not even an answer in the thread may be brought up to date."""
        return self.locked or self.is_muted or self.lacks_evidence

    def draft_digest(self, answer: Answer) -> str:
        """Names an answer to the report as it is, so that a change to either outdates a choice."""
        return digest_of(answer.without_links, self.report_digest)

"""Scores the knowledge on labelled cases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from edgetriage.comment.render import quoted_lines
from edgetriage.curation.cases import Case
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.masking import mask

_FOLD = re.compile(r"<details>.*?</details>", re.DOTALL)


@dataclass(frozen=True)
class CaseResult:
    name: str
    case: Case
    named: tuple[str, ...]
    missing_facts: tuple[str, ...]
    """Facts that the comment should have repeated. Not counted where the class was missed."""
    triage: Triage
    comment_faults: tuple[str, ...]
    """How the comment goes against the case's `says`, `never` or `quiet`."""

    @property
    def is_drafted(self) -> bool:
        return self.triage.ruling.action == "draft"

    @property
    def wrong(self) -> list[str]:
        if self.case.expect is None:
            return []
        return [id for id in self.named if id not in (*self.case.expect, *self.case.allow)]

    @property
    def missed(self) -> list[str]:
        return [id for id in self.case.expect or () if id not in self.named]


@dataclass(frozen=True)
class Score:
    cases: int
    named: int
    wrong: int
    expected: int
    missed: int
    quiet_cases: int
    """Cases that expect no class."""
    false_alarms: int

    @property
    def precision(self) -> float | None:
        return 1 - self.wrong / self.named if self.named else None

    @property
    def recall(self) -> float | None:
        return 1 - self.missed / self.expected if self.expected else None


@dataclass(frozen=True)
class CommentCounts:
    faulty: int
    """Cases whose comment goes against their `says`, `never` or `quiet`."""
    needing_none: int
    needless: int
    """Of the cases that need no comment, those that get one."""
    needing_one: int
    answered: int
    """Of the cases that could use a comment and are no questions, those that get one."""
    posted: int
    drafted: int
    """Like `posted`, of all cases. A draft is no comment in the counts above."""
    needless_drafts: int
    wanted_drafts: int
    """Those among the cases that need no comment, and among those that could use one."""


def run_case(name: str, case: Case, knowledge: Knowledge) -> CaseResult:
    triage = diagnose(case.thread(), knowledge=knowledge)
    named = tuple(finding.id for finding in triage.diagnosis.findings)
    found = any(id in named for id in case.expect or ())
    absent = (fact for fact in case.facts if found and mask(fact) not in (triage.text or ""))
    faults = tuple(_comment_faults(case, triage))
    return CaseResult(name, case, named, tuple(absent), triage, faults)


def text_in_view(triage: Triage) -> str:
    """Return the comment's own words that a reader sees: no folds, and no quoted report lines."""
    text = _FOLD.sub("", triage.text or "")
    quoted = [finding.evidence for finding in triage.diagnosis.findings]
    for lines in (*quoted, *(question.evidence for question in triage.diagnosis.questions)):
        text = text.replace(quoted_lines(lines), "", 1)
    return text


def _comment_faults(case: Case, triage: Triage) -> Iterator[str]:
    """`says` and `never` see a draft too, since a person may post it. `quiet` is about posts."""
    if triage.text is None and (case.says or case.never) and not case.quiet:
        yield "there is no comment"
    if triage.comment is not None and case.quiet == "required":
        yield "there should be no comment"
    text = "\n".join([text_in_view(triage), *(f.id for f in triage.diagnosis.findings)])
    if triage.text is not None:
        yield from (f"nothing matches {e.pattern}" for e in case.says if not e.search(text))
    yield from (f"it says {found[0]!r}" for e in case.never if (found := e.search(text)))


def comment_counts(results: Sequence[CaseResult]) -> CommentCounts:
    needless = [result for result in results if result.case.quiet in (True, "required")]
    wanted = [r for r in results if r.case.quiet is False and r.case.kind != "question"]
    return CommentCounts(
        faulty=sum(bool(result.comment_faults) for result in results),
        needing_none=len(needless),
        needless=sum(result.triage.comment is not None for result in needless),
        needing_one=len(wanted),
        answered=sum(result.triage.comment is not None for result in wanted),
        posted=sum(result.triage.comment is not None for result in results),
        drafted=sum(result.is_drafted for result in results),
        needless_drafts=sum(result.is_drafted for result in needless),
        wanted_drafts=sum(result.is_drafted for result in wanted),
    )


def score(results: Sequence[CaseResult], only: str | None = None) -> Score:
    """Add up the results over all classes, or over the class `only`."""

    def count(ids: Iterable[str]) -> int:
        return sum(only in (None, id) for id in ids)

    results = [result for result in results if result.case.expect is not None]
    quiet = [result for result in results if not result.case.expect]
    return Score(
        cases=len(results),
        named=sum(count(result.named) for result in results),
        wrong=sum(count(result.wrong) for result in results),
        expected=sum(count(result.case.expect or ()) for result in results),
        missed=sum(count(result.missed) for result in results),
        quiet_cases=len(quiet),
        false_alarms=sum(count(result.wrong) > 0 for result in quiet),
    )

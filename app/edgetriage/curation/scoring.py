"""Scores the knowledge on labelled cases."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from edgetriage.curation.cases import Case
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.masking import mask


@dataclass(frozen=True)
class CaseResult:
    name: str
    case: Case
    named: tuple[str, ...]
    missing_facts: tuple[str, ...]
    """Facts that the comment should have repeated. Not counted where the class was missed."""

    @property
    def wrong(self) -> list[str]:
        return [id for id in self.named if id not in (*self.case.expect, *self.case.allow)]

    @property
    def missed(self) -> list[str]:
        return [id for id in self.case.expect if id not in self.named]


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


def run_case(name: str, case: Case, knowledge: Knowledge) -> CaseResult:
    triage = diagnose(case.thread(), knowledge=knowledge)
    named = tuple(finding.id for finding in triage.diagnosis.findings)
    found = any(id in named for id in case.expect)
    absent = (fact for fact in case.facts if found and mask(fact) not in (triage.comment or ""))
    return CaseResult(name, case, named, tuple(absent))


def score(results: Sequence[CaseResult], only: str | None = None) -> Score:
    """Add up the results over all classes, or over the class `only`."""

    def count(ids: Iterable[str]) -> int:
        return sum(only in (None, id) for id in ids)

    quiet = [result for result in results if not result.case.expect]
    return Score(
        cases=len(results),
        named=sum(count(result.named) for result in results),
        wrong=sum(count(result.wrong) for result in results),
        expected=sum(count(result.case.expect) for result in results),
        missed=sum(count(result.missed) for result in results),
        quiet_cases=len(quiet),
        false_alarms=sum(count(result.wrong) > 0 for result in quiet),
    )

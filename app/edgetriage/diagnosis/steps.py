"""Chooses the steps of a class that fit one report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from edgetriage.diagnosis.values import Finding
from edgetriage.knowledge.model import Failure, Pack, Step

_MOST_IN_VIEW = 2


@dataclass(frozen=True, eq=False)
class ChosenSteps:
    """The steps that apply to a report. There are none where the fault is the project's."""

    in_view: Sequence[Step] = ()
    folded: Sequence[Step] = ()
    tried: Sequence[Step] = ()
    project_fault: bool = False
    first_was_tried: bool = False

    @property
    def all_were_tried(self) -> bool:
        return bool(self.tried) and not self.in_view


def failure_scope(
    pack: Pack, failure: Failure, common: Mapping[str, Any], finding: Finding | None
) -> dict[str, Any]:
    """Add a finding's facts and clues, then the class's `let` values, to the common names."""
    scope = dict(common)
    if finding is not None:
        scope |= {**finding.clues, **finding.facts, "every": finding.every, "finding": finding.id}
    for name, written in failure.let.items():
        value = pack.templates.evaluate(written, scope) if isinstance(written, str) else written
        if value is not None:
            scope[name] = value
    return scope


def choose_steps(
    pack: Pack, failure: Failure, scope: Mapping[str, Any], finding: Finding | None
) -> ChosenSteps:
    """Sort the steps that apply into those in view, those folded, and those already tried.

    A maintainer who sets a class asks for its advice, so then no step is held back.
    """
    detected = finding if finding and not finding.set_by_maintainer else None
    if detected and failure.project_fault and pack.templates.evaluate(failure.project_fault, scope):
        return ChosenSteps(project_fault=True)
    untried: list[Step] = []
    tried: list[Step] = []
    for position, step in enumerate(failure.all_steps):
        if step.when is None or pack.templates.evaluate(step.when, scope):
            (tried if detected and position in detected.tried else untried).append(step)
            if step.last:
                break
    if detected and detected.dropped:
        kept = [step for step in untried if failure.all_steps.index(step) not in detected.dropped]
        untried = kept or untried
    in_view = [step for step in untried if not step.folded][:_MOST_IN_VIEW] or untried[:1]
    folded = [step for step in untried if step not in in_view]
    first = min([*tried, *in_view], key=failure.all_steps.index, default=None)
    return ChosenSteps(in_view, folded, tried, first_was_tried=first in tried)

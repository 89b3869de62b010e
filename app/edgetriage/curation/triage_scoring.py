"""Scores signatures and routing on labelled cases."""

from collections.abc import Sequence
from dataclasses import dataclass

from edgetriage.curation.scoring import CaseResult
from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.signatures import signature_of
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.masking import mask
from edgetriage.report.normalising import normalise_post

# A shorter text is part of too many errors to stand for one.
_SHORTEST_PART = 12


@dataclass(frozen=True)
class Share:
    right: int
    of: int

    def is_below(self, least: float) -> bool:
        return self.right < least * self.of


@dataclass(frozen=True)
class TriageScore:
    signatures: Share
    """Of the cases with an `error`, those in which that line has a signature."""
    labelled: Share
    """Of the cases whose `labels` name an area, those that get a suggestion."""
    first_label: Share
    """Of those suggestions, the ones whose likeliest area is among the `labels`."""
    type: Share
    faults: dict[str, list[str]]
    """What went wrong, by the name of the case."""


def triage_score(results: Sequence[CaseResult], knowledge: Knowledge) -> TriageScore:
    checks = {result.name: _checks(result, knowledge) for result in results}

    def share(name: str) -> Share:
        faults = [of_case[name] for of_case in checks.values() if name in of_case]
        return Share(faults.count(None), len(faults))

    faults = {name: list(filter(None, of_case.values())) for name, of_case in checks.items()}
    return TriageScore(
        share("signatures"),
        share("labelled"),
        share("first_label"),
        share("type"),
        {name: found for name, found in faults.items() if found},
    )


def _checks(result: CaseResult, knowledge: Knowledge) -> dict[str, str | None]:
    """Each check that the case's labels allow, with its fault or None."""
    case, diagnosis = result.case, result.triage.diagnosis
    routing, checks = diagnosis.routing, dict[str, str | None]()
    if case.error:
        is_signed = _has_signature(result, knowledge)
        checks["signatures"] = None if is_signed else "its error has no signature"
    known = knowledge.packs[diagnosis.pack].settings.area_labels()
    if given := [label for label in case.labels if label.casefold() in known]:
        checks["labelled"] = None if routing.labels else f"no label, for {', '.join(given)}"
        if routing.labels:
            wrong = f"the label {routing.labels[0]}, for {', '.join(given)}"
            checks["first_label"] = None if routing.label_among(given) else wrong
    if case.type:
        wrong = f"the type {routing.type}, for {case.type}"
        checks["type"] = None if routing.type == case.type else wrong
    return checks


def _has_signature(result: CaseResult, knowledge: Knowledge) -> bool:
    """A label may quote a part of the line, and a signature may leave out the line's start."""
    line = mask(normalise_post(result.case.error)).strip().partition("\n")[0]
    wanted = signature_of(split_prefix(line, knowledge.vocabulary.log_prefixes).message)[1]
    return any(
        wanted in found.text or (len(found.text) >= _SHORTEST_PART and found.text in wanted)
        for found in result.triage.diagnosis.signatures
    )

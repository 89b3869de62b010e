"""Turns evidence into a diagnosis: matches the classes, ranks them, and chooses a question."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.matching import Match, match_failure
from edgetriage.diagnosis.questions import best_question, classes_ending_in
from edgetriage.diagnosis.ranking import Ranking, lead_with, rank
from edgetriage.diagnosis.routing.route import routing_of
from edgetriage.diagnosis.unknowns import Unknowns
from edgetriage.diagnosis.values import ClassOverrides, Considered, Diagnosis, Finding, RuntimeAge
from edgetriage.evidence.gather import Evidence
from edgetriage.knowledge.model import Knowledge

if TYPE_CHECKING:
    from edgetriage.evidence.rerun import Rerun


def diagnosis_of(
    evidence: Evidence, knowledge: Knowledge, choices: ClassOverrides, rerun: "Rerun | None"
) -> Diagnosis:
    contexts = [Context(knowledge.packs[name], evidence) for name in evidence.packs]
    # A failure that two packs share is tried once.
    failures = {id: (f, context) for context in contexts for id, f in context.pack.failures.items()}
    outcomes = [match_failure(failure, context) for failure, context in failures.values()]
    matches = [outcome for outcome in outcomes if isinstance(outcome, Match)]
    context = next((match.context for match in matches if not match.weak), contexts[0])
    unknowns = Unknowns(matches, context)
    ranking = rank(matches, choices, unknowns)
    if choices.set_class and choices.set_class in knowledge.failures:
        matched = (match.finding for match in matches if match.failure.id == choices.set_class)
        chosen = next(matched, None) or finding_without_lines(choices.set_class, knowledge)
        lead_with(ranking, chosen, choices.set_in_post)
    signatures = unknowns.signatures()

    status = unknowns.open_status()
    by_status = classes_ending_in(status, context, choices, signatures) if status else []
    question = best_question(ranking, context, status, by_status)
    is_settled = any(f.set_by_maintainer for f in ranking.findings[:1]) or (
        rerun and rerun.is_conclusive
    )
    if question and (
        is_settled
        or context.is_discussion
        or question.id in choices.withdrawn
        or (question.post == 0 and context.is_solved)
    ):
        question = None
    if choices.withdrawn:  # Its errors are listed as unknown, but prompt no question.
        signatures = Unknowns(matches, context, choices.withdrawn).signatures()
    settled = {entry.id for entry in ranking.considered if entry.standing != "candidate"}
    candidates = dict.fromkeys([*(match.failure.id for match in ranking.candidates), *by_status])
    ruled_out = [o for o in outcomes if isinstance(o, Considered) and o.id != choices.set_class]
    considered = [*ranking.considered, *ruled_out]
    considered.sort(key=lambda entry: entry.standing not in ("stated", "superseded"))
    diagnosis = Diagnosis(
        findings=tuple(ranking.findings),
        silent=tuple(ranking.silent),
        candidates=tuple(id for id in candidates if id not in settled),
        questions=(question,) if question else (),
        considered=tuple(considered),
        signatures=signatures,
        statuses=tuple(context.statuses),
        runtime=_runtime_age(ranking, matches, context),
        environment=context.environment,
        owners=context.owners,
        is_request=context.is_request,
        problems=tuple(evidence.problems),
        programs=evidence.programs,
        rerun=rerun,
        pack=context.pack.name,
    )
    return replace(diagnosis, routing=routing_of(context, diagnosis, choices.area_labels))


def finding_without_lines(failure_id: str, knowledge: Knowledge) -> Finding:
    pack = knowledge.pack_of(failure_id)
    return Finding(failure_id, pack.name, pack.failures[failure_id].title, {}, ())


def _runtime_age(ranking: Ranking, matches: Sequence[Match], context: Context) -> RuntimeAge:
    """Date the binary behind the leading failure. Other logs may come from another binary."""
    leading = {finding.id for finding in ranking.findings[:1] if not finding.superseded}
    for match in matches:
        if match.failure.id in leading:
            return match.context.age_at(match.anchor.place)
    return context.latest_age()

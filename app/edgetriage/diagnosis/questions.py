"""Finds the one thing to ask when the evidence fits a few causes and proves none."""

from collections.abc import Sequence

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.ranking import Ranking
from edgetriage.diagnosis.values import ClassOverrides, Question, Signature, Status
from edgetriage.evidence.prose.wording import names_a_log

ASK_FOR_LOGS = "ask:logs"
ASK_TO_PASTE = "ask:paste"


def classes_ending_in(
    status: Status, context: Context, choices: ClassOverrides, signatures: Sequence[Signature]
) -> list[str]:
    """None where the runtime's own account is there already, and fits none of them."""
    if _has_native_log(context, status, signatures):
        return []
    excluded = choices.withdrawn | choices.switched_off
    failures = context.pack.failures.values()
    return [one.id for one in failures if status.code in one.statuses and one.id not in excluded]


def best_question(ranking: Ranking, context: Context, status: Status | None) -> Question | None:
    pack = context.pack
    found = [
        Question(f"ask:{one.failure.id}", one.context.pack.name, (one.anchor,), max(one.post, 0))
        for one in ranking.candidates
        if one.weak and one.failure.ask
    ]
    if status and "ask-logs.md" in pack.snippets:
        found.append(Question(ASK_FOR_LOGS, pack.name, (status.hit,), status.hit.place.post))
    unread = [
        one.post
        for one in context.evidence.problems
        if one.may_hold_a_log and (context.evidence.tells_of_trouble or names_a_log(one.source))
    ]
    if unread:
        found.append(Question(ASK_TO_PASTE, pack.name, (), max(unread)))
    current = [one for one in (*ranking.findings, *ranking.silent) if not one.superseded]
    answered = max((finding.post for finding in current), default=-1)
    since = max((finding.post for finding in ranking.findings), default=0)
    return next((one for one in found if one.post > answered and one.post >= since), None)


def _has_native_log(context: Context, status: Status, signatures: Sequence[Signature]) -> bool:
    with_a_code = {one.hit.place for one in context.statuses}
    with_a_source = {error.place for error in context.evidence.errors if error.log.file}
    # An app may log under the runtime's tag, so a line must name its file or be in the index.
    return any(
        one.place.post >= status.hit.place.post
        and one.place not in with_a_code
        and one.kind == "runtime"
        and not one.explained
        and (one.origin is not None or one.place in with_a_source)
        for one in signatures
    )

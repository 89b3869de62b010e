"""Finds the one thing to ask when the evidence fits a few causes and proves none."""

from collections.abc import Sequence

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.ranking import Ranking
from edgetriage.diagnosis.values import Choices, Question, Signature, Status
from edgetriage.evidence.values import RERUN_POST

ASK_FOR_LOGS = "ask:logs"
ASK_TO_PASTE = "ask:paste"


def open_status(context: Context, explained: set[int]) -> Status | None:
    """The last status code that no known failure accounts for."""
    unexplained = [s for s in context.statuses if s.hit.place.post not in {*explained, RERUN_POST}]
    return max(
        unexplained, key=lambda s: (s.hit.place.post, not s.hit.in_prose, s.hit.place), default=None
    )


def classes_ending_in(status: Status, context: Context, choices: Choices) -> list[str]:
    excluded = choices.withdrawn | choices.switched_off
    failures = context.pack.failures.values()
    return [one.id for one in failures if status.code in one.statuses and one.id not in excluded]


def questions(
    ranking: Ranking, context: Context, status: Status | None, signatures: Sequence[Signature]
) -> list[Question]:
    """Best first."""
    pack = context.pack
    found = [
        Question(
            f"ask:{match.failure.id}", match.context.pack.name, (match.anchor,), max(match.post, 0)
        )
        for match in ranking.candidates
        if match.weak and match.failure.ask
    ]
    if (
        status
        and "ask-logs.md" in pack.snippets
        and not _has_native_log(context, status, signatures)
    ):
        found.append(Question(ASK_FOR_LOGS, pack.name, (status.hit,), status.hit.place.post))
    if unread := [one.post for one in context.evidence.problems if one.may_hold_a_log]:
        # The log that we would ask for may be the very one that we could not read.
        found.append(Question(ASK_TO_PASTE, pack.name, (), max(unread)))
    answered = max((finding.post for finding in (*ranking.findings, *ranking.silent)), default=-1)
    return [question for question in found if question.post > answered]


def _has_native_log(context: Context, status: Status, signatures: Sequence[Signature]) -> bool:
    """The runtime's own account is already there, so asking for it would waste a round."""
    with_a_code = {one.hit.place for one in context.statuses}
    with_a_source = {error.place for error in context.evidence.errors if error.log.file}
    # An app may log under the runtime's tag, so a line must name its file or be in the index.
    return any(
        one.place.post >= status.hit.place.post
        and one.place not in with_a_code
        and one.kind == "runtime"
        and (one.origin is not None or one.place in with_a_source)
        for one in signatures
    )

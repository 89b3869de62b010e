"""Plans the writes that make our comments match a thread. Once they are made, it plans none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from edgetriage.comment.marker import WITHDRAWN, OurComment, marked, our_comments, read_marker
from edgetriage.comment.overrides import IssueOverrides, Reply
from edgetriage.comment.posting_policy import (
    PostingConditions,
    place_answer,
    reason_to_leave_answers,
)
from edgetriage.comment.topic import NOTE, is_question, topic_of
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.report.thread import Thread

NO_LONGER_APPLIES = (
    "This automatic diagnosis no longer applies: the report no longer shows what it was based on."
)


@dataclass(frozen=True)
class Create:
    body: str


@dataclass(frozen=True)
class Edit:
    comment_id: int
    body: str


@dataclass(frozen=True)
class Delete:
    comment_id: int


@dataclass(frozen=True)
class AddLabels:
    names: tuple[str, ...]


@dataclass(frozen=True)
class AddExistingLabel:
    """Adds the first of these labels that the repository has."""

    names: tuple[str, ...]
    again: bool = False
    """Whether to add it even if it was taken off this issue before."""


@dataclass(frozen=True)
class RemoveOwnLabels:
    """Removes those of the labels that the bot added, and leaves those that a person did."""

    names: tuple[str, ...]


Write = Create | Edit | Delete | AddLabels | AddExistingLabel | RemoveOwnLabels


@dataclass(frozen=True)
class Plan:
    writes: tuple[Write, ...] = ()
    silence: str | None = None
    """Why the comment, if there is one to make, stays out of the thread."""

    @property
    def creates_answer(self) -> bool:
        markers = (read_marker(write.body) for write in self.writes if isinstance(write, Create))
        return any(marker and marker.kind == "answer" for marker in markers)


def plan(
    thread: Thread,
    diagnosis: Diagnosis,
    comment: str | None,
    overrides: IssueOverrides,
    conditions: PostingConditions,
    replies: Sequence[Reply] = (),
) -> Plan:
    silence = reason_to_leave_answers(overrides, conditions)
    if conditions.locked:
        return Plan(silence=silence)
    ours, duplicates = our_comments(thread, conditions.our_comments)
    answers = [posted for posted in ours if posted.marker.kind == "answer"]
    replied = {posted.marker.subject for posted in ours if posted.marker.kind == "reply"}
    if silence:
        withdrawn = [posted for posted in answers if posted.marker.subject in overrides.withdrawn]
        answer = Plan(tuple(_retractions(withdrawn, diagnosis, overrides)), silence)
    else:
        answer = _answer(thread, diagnosis, comment, overrides, conditions, answers)
    new_replies = {reply.key: reply.text for reply in replies if reply.key not in replied}
    writes = (
        *(Delete(duplicate.id) for duplicate in duplicates),
        *_labels_to_take_back(answers, diagnosis, overrides, conditions),
        *answer.writes,
        *(Create(marked("reply", key, text)) for key, text in new_replies.items()),
    )
    return Plan(writes, answer.silence)


def _answer(
    thread: Thread,
    diagnosis: Diagnosis,
    comment: str | None,
    overrides: IssueOverrides,
    conditions: PostingConditions,
    answers: list[OurComment],
) -> Plan:
    topic = topic_of(diagnosis)
    if comment is None or topic.subject in overrides.withdrawn - {overrides.set_class}:
        return Plan(tuple(_retractions(answers, diagnosis, overrides)))
    target, silence = place_answer(thread, diagnosis, answers, overrides, conditions)
    if silence and target is None:
        return Plan(tuple(_retractions(answers, diagnosis, overrides)), silence)
    alike = [answer for answer in answers if answer.marker.subject == topic.subject]
    writes: list[Write] = []
    # Labels go first, and only with a new subject, so that one which a person removes stays off.
    if not silence and (not alike or alike[-1].is_withdrawn):
        writes += _labels(topic.subject, conditions)
    next_turn = max((answer.marker.turn + 1 for answer in alike), default=0)
    turn = target.marker.turn if target and target in alike else next_turn
    body = marked("answer", topic.subject, comment, turn, topic.names)
    writes += _edit(target, body) if target else [Create(body)]
    others = [answer for answer in answers if answer is not target]
    return Plan((*writes, *_retractions(others, diagnosis, overrides)))


def _labels(subject: str, conditions: PostingConditions) -> list[Write]:
    present = {label.casefold() for label in conditions.labels}
    wanted = conditions.labels_by_class.get(subject, ())
    missing = tuple(name for name in wanted if name.casefold() not in present)
    return [AddLabels(missing)] if missing else []


def _labels_to_take_back(
    answers: list[OurComment],
    diagnosis: Diagnosis,
    overrides: IssueOverrides,
    conditions: PostingConditions,
) -> list[Write]:
    """Removes the labels of an answer that is being withdrawn, unless another class has them."""

    def labels_of(subjects: Iterable[str]) -> set[str]:
        by_class = conditions.labels_by_class
        return {name.casefold() for subject in subjects for name in by_class.get(subject, ())}

    standing = {answer.marker.subject for answer in answers if not answer.is_withdrawn}
    kept = labels_of(finding.id for finding in diagnosis.findings)
    unwanted = labels_of(standing & overrides.withdrawn) - kept
    names = sorted(name for name in conditions.labels if name.casefold() in unwanted)
    return [RemoveOwnLabels(tuple(names))] if names else []


def _edit(comment: OurComment, body: str) -> list[Write]:
    return [] if read_marker(body) == comment.marker else [Edit(comment.id, body)]


def _retractions(
    answers: list[OurComment], diagnosis: Diagnosis, overrides: IssueOverrides
) -> Iterator[Write]:
    """Edits the answers that were withdrawn, or whose evidence has left the report."""
    shown = {finding.id for finding in (*diagnosis.findings, *diagnosis.silent)} | {
        considered.id
        for considered in diagnosis.considered
        if considered.standing not in ("ruled-out", "candidate")
    }
    still_failing = bool(
        diagnosis.findings or diagnosis.questions or diagnosis.signatures or diagnosis.rerun
    )
    if diagnosis.rerun or diagnosis.earlier:
        shown.add(NOTE)
    for answer in answers:
        subject = answer.marker.subject
        if subject in overrides.withdrawn:
            yield from _edit(answer, answer.saying(WITHDRAWN))
        elif not (still_failing if is_question(subject) and subject != NOTE else subject in shown):
            yield from _edit(answer, answer.saying(NO_LONGER_APPLIES))

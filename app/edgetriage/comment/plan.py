"""The writes that make our comments match a thread as it is now. Applied twice, it writes once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from edgetriage.comment.controls import Controls, Reply, Situation
from edgetriage.comment.manners import reason_for_silence
from edgetriage.comment.marker import Marker, marked, read_marker
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.report.thread import Thread

MOST_ANSWERS = 3
NO_LONGER_APPLIES = (
    "This automatic diagnosis no longer applies: the report no longer shows what it was based on."
)
WITHDRAWN = "A maintainer withdrew this automatic diagnosis. Please disregard it."

# The subject of a comment with neither a cause nor a question, such as a re-run's result.
NOTE = "ask:note"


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


Write = Create | Edit | Delete | AddLabels


@dataclass(frozen=True)
class Plan:
    writes: tuple[Write, ...] = ()
    silence: str | None = None
    """Why the comment, if there is one to make, stays out of the thread."""


@dataclass(frozen=True)
class OurComment:
    id: int
    post: int
    marker: Marker


@dataclass(frozen=True)
class _Topic:
    """What the current comment is about, and the post in which that first shows."""

    subject: str
    post: int


def plan(
    thread: Thread,
    diagnosis: Diagnosis,
    comment: str | None,
    controls: Controls,
    situation: Situation,
    replies: Sequence[Reply] = (),
) -> Plan:
    if situation.locked:
        return Plan(silence="the issue is locked")
    ours, duplicates = our_comments(thread, situation.our_comments)
    answers = [one for one in ours if one.marker.kind == "answer"]
    replied = {one.marker.subject for one in ours if one.marker.kind == "reply"}
    if controls.muted and not controls.asked:
        withdrawn = [one for one in answers if one.marker.subject in controls.withdrawn]
        edits = tuple(_retractions(withdrawn, diagnosis, controls))
        answer = Plan(edits, "the bot is muted on this issue")
    else:
        answer = _answer(thread, diagnosis, comment, controls, situation, answers)
    new_replies = {reply.key: reply.text for reply in replies if reply.key not in replied}
    writes = (
        *(Delete(duplicate.id) for duplicate in duplicates),
        *answer.writes,
        *(Create(marked("reply", key, text)) for key, text in new_replies.items()),
    )
    return Plan(writes, answer.silence)


def our_comments(thread: Thread, ids: frozenset[int]) -> tuple[list[OurComment], list[OurComment]]:
    """Our first comment on each subject, and any that repeat one."""
    firsts: dict[tuple[str, str], OurComment] = {}
    duplicates = []
    for post, comment in enumerate(thread.comments, start=1):
        if comment.id in ids and (marker := read_marker(comment.body)):
            one = OurComment(comment.id, post, marker)
            if firsts.setdefault((marker.kind, marker.subject), one) is not one:
                duplicates.append(one)
    return list(firsts.values()), duplicates


def _answer(
    thread: Thread,
    diagnosis: Diagnosis,
    comment: str | None,
    controls: Controls,
    situation: Situation,
    answers: list[OurComment],
) -> Plan:
    topic = _topic(diagnosis)
    if comment is None or topic.subject in controls.withdrawn - {controls.set_class}:
        return Plan(tuple(_retractions(answers, diagnosis, controls)))
    target = next((one for one in answers if one.marker.subject == topic.subject), None)
    # A withdrawn answer keeps saying so: without a store, it is the record of the withdrawal.
    reusable = next((o for o in answers[-1:] if o.marker.subject not in controls.withdrawn), None)
    if target is None and reusable and not controls.asked:
        target = None if _is_news(topic, reusable, diagnosis) else reusable
    if target is None:
        silence = reason_for_silence(thread, topic.post, controls, situation, first=not answers)
        if not silence and len(answers) >= MOST_ANSWERS and not controls.asked:
            target = reusable
            silence = None if target else "the issue has had all the answers that it may get"
        if silence:
            return Plan(tuple(_retractions(answers, diagnosis, controls)), silence)
    writes: list[Write] = []
    # Labels go first, and only with a new subject: one that a person removes then stays off.
    if target is None or target.marker.subject != topic.subject:
        writes += _labels(topic, situation)
    body = marked("answer", topic.subject, comment)
    writes += _edit(target, body) if target else [Create(body)]
    others = [one for one in answers if one is not target]
    return Plan((*writes, *_retractions(others, diagnosis, controls)))


def subject_of(diagnosis: Diagnosis) -> str:
    return _topic(diagnosis).subject


def _topic(diagnosis: Diagnosis) -> _Topic:
    if diagnosis.findings and not (diagnosis.findings[0].superseded and diagnosis.questions):
        return _Topic(diagnosis.findings[0].id, diagnosis.findings[0].first_post)
    if diagnosis.questions:
        return _Topic(diagnosis.questions[0].id, diagnosis.questions[0].post)
    return _Topic(NOTE, max((problem.post for problem in diagnosis.problems), default=0))


def _is_question(subject: str) -> bool:
    return subject.startswith("ask:")


def _is_news(topic: _Topic, latest: OurComment, diagnosis: Diagnosis) -> bool:
    """Whether the reporter should be notified, which an edit would not do."""
    if _is_question(latest.marker.subject) and not _is_question(topic.subject):
        return True
    # The reporter's comment may have come between our reading the thread and our answer.
    moved_on = any(
        finding.id == latest.marker.subject and finding.first_post < topic.post
        for finding in diagnosis.findings
    )
    return moved_on or topic.post > latest.post


def _labels(topic: _Topic, situation: Situation) -> list[Write]:
    present = {label.casefold() for label in situation.labels}
    wanted = situation.labels_by_class.get(topic.subject, ())
    missing = tuple(name for name in wanted if name.casefold() not in present)
    return [AddLabels(missing)] if missing else []


def _edit(comment: OurComment, body: str) -> list[Write]:
    return [] if read_marker(body) == comment.marker else [Edit(comment.id, body)]


def _retractions(
    answers: list[OurComment], diagnosis: Diagnosis, controls: Controls
) -> Iterator[Write]:
    """Earlier answers stay as they are for as long as the report bears them out."""
    shown = {finding.id for finding in (*diagnosis.findings, *diagnosis.silent)} | {
        one.id for one in diagnosis.considered if one.standing not in ("ruled-out", "candidate")
    }
    still_failing = bool(diagnosis.findings or diagnosis.questions or diagnosis.signatures)
    if diagnosis.rerun:
        shown.add(NOTE)
    for answer in answers:
        subject = answer.marker.subject
        if subject in controls.withdrawn:
            yield from _edit(answer, marked("answer", subject, WITHDRAWN))
        elif not (still_failing if _is_question(subject) and subject != NOTE else subject in shown):
            yield from _edit(answer, marked("answer", subject, NO_LONGER_APPLIES))

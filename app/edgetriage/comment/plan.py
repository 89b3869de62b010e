"""The writes that make our comments match a thread as it is now. Applied twice, it writes once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from edgetriage.comment.marker import Marker, Names, marked, names_in, read_marker
from edgetriage.comment.overrides import IssueOverrides, PostingConditions, Reply
from edgetriage.comment.posting_policy import reason_for_silence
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


@dataclass(frozen=True)
class RemoveOwnLabels:
    """Those of them that a person put on stay."""

    names: tuple[str, ...]


Write = Create | Edit | Delete | AddLabels | RemoveOwnLabels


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

    @property
    def is_withdrawn(self) -> bool:
        return self.marker == read_marker(self.saying(WITHDRAWN))

    def saying(self, text: str) -> str:
        return marked("answer", self.marker.subject, text, self.marker.turn, self.marker.names)


@dataclass(frozen=True)
class _Topic:
    """What the current comment is about, and the post in which that first shows."""

    subject: str
    post: int
    latest_post: int = 0
    names: Names = frozenset()


def plan(
    thread: Thread,
    diagnosis: Diagnosis,
    comment: str | None,
    overrides: IssueOverrides,
    conditions: PostingConditions,
    replies: Sequence[Reply] = (),
) -> Plan:
    if conditions.locked:
        return Plan(silence="the issue is locked")
    ours, duplicates = our_comments(thread, conditions.our_comments)
    answers = [one for one in ours if one.marker.kind == "answer"]
    replied = {one.marker.subject for one in ours if one.marker.kind == "reply"}
    if overrides.muted and not overrides.asked:
        withdrawn = [one for one in answers if one.marker.subject in overrides.withdrawn]
        edits = tuple(_retractions(withdrawn, diagnosis, overrides))
        answer = Plan(edits, "the bot is muted on this issue")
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


def our_comments(thread: Thread, ids: frozenset[int]) -> tuple[list[OurComment], list[OurComment]]:
    """Our first comment on each subject, and any that repeat one."""
    firsts: dict[tuple[str, str, int], OurComment] = {}
    duplicates = []
    for post, comment in enumerate(thread.comments, start=1):
        if comment.id in ids and (marker := read_marker(comment.body)):
            one = OurComment(comment.id, post, marker)
            if firsts.setdefault((marker.kind, marker.subject, marker.turn), one) is not one:
                duplicates.append(one)
    return list(firsts.values()), duplicates


def _answer(
    thread: Thread,
    diagnosis: Diagnosis,
    comment: str | None,
    overrides: IssueOverrides,
    conditions: PostingConditions,
    answers: list[OurComment],
) -> Plan:
    topic = _topic(diagnosis)
    if comment is None or topic.subject in overrides.withdrawn - {overrides.set_class}:
        return Plan(tuple(_retractions(answers, diagnosis, overrides)))
    alike = [one for one in answers if one.marker.subject == topic.subject]
    target = _same_failure(topic, alike)
    # A withdrawn answer keeps saying so: without a store, it is the record of the withdrawal.
    reusable = next((o for o in answers[-1:] if o.marker.subject not in overrides.withdrawn), None)
    if target is None and reusable and not alike and not overrides.asked:
        target = None if _is_news(topic, reusable, diagnosis) else reusable
    silence = None
    if target is None:
        post = topic.latest_post if alike else topic.post
        silence = reason_for_silence(thread, post, overrides, conditions, first=not answers)
        if not silence and len(answers) >= MOST_ANSWERS and not overrides.asked:
            target = reusable
            silence = None if target else "the issue has had all the answers that it may get"
        elif silence and reusable and _is_question(reusable.marker.subject):
            # Our question must not go on asking for what the report now shows.
            target = None if overrides.comment_deleted else reusable
        if silence and target is None:
            return Plan(tuple(_retractions(answers, diagnosis, overrides)), silence)
    writes: list[Write] = []
    # Labels go first, and only with a new subject: one that a person removes then stays off.
    if not silence and (not alike or alike[-1].is_withdrawn):
        writes += _labels(topic, conditions)
    next_turn = max((one.marker.turn + 1 for one in alike), default=0)
    turn = target.marker.turn if target and target in alike else next_turn
    body = marked("answer", topic.subject, comment, turn, topic.names)
    writes += _edit(target, body) if target else [Create(body)]
    others = [one for one in answers if one is not target]
    return Plan((*writes, *_retractions(others, diagnosis, overrides)))


def _same_failure(topic: _Topic, alike: list[OurComment]) -> OurComment | None:
    """Among answers of the same class. Another name in a later comment is another failure."""
    for one in reversed(alike):
        if not one.marker.is_about_another(topic.names):
            return one
    return alike[-1] if alike and topic.latest_post < alike[-1].post else None


def subject_of(diagnosis: Diagnosis) -> str:
    return _topic(diagnosis).subject


def _topic(diagnosis: Diagnosis) -> _Topic:
    if diagnosis.findings and not (diagnosis.findings[0].superseded and diagnosis.questions):
        finding = diagnosis.findings[0]
        captured = {name: value for name, value in finding.facts.items() if name in finding.every}
        return _Topic(finding.id, finding.first_post, finding.post, names_in(captured))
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


def _labels(topic: _Topic, conditions: PostingConditions) -> list[Write]:
    present = {label.casefold() for label in conditions.labels}
    wanted = conditions.labels_by_class.get(topic.subject, ())
    missing = tuple(name for name in wanted if name.casefold() not in present)
    return [AddLabels(missing)] if missing else []


def _labels_to_take_back(
    answers: list[OurComment],
    diagnosis: Diagnosis,
    overrides: IssueOverrides,
    conditions: PostingConditions,
) -> list[Write]:
    """With the edit that withdraws an answer go its labels, unless another class has them too."""

    def labels_of(subjects: Iterable[str]) -> set[str]:
        by_class = conditions.labels_by_class
        return {name.casefold() for subject in subjects for name in by_class.get(subject, ())}

    standing = {one.marker.subject for one in answers if not one.is_withdrawn}
    kept = labels_of(finding.id for finding in diagnosis.findings)
    unwanted = labels_of(standing & overrides.withdrawn) - kept
    names = sorted(name for name in conditions.labels if name.casefold() in unwanted)
    return [RemoveOwnLabels(tuple(names))] if names else []


def _edit(comment: OurComment, body: str) -> list[Write]:
    return [] if read_marker(body) == comment.marker else [Edit(comment.id, body)]


def _retractions(
    answers: list[OurComment], diagnosis: Diagnosis, overrides: IssueOverrides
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
        if subject in overrides.withdrawn:
            yield from _edit(answer, answer.saying(WITHDRAWN))
        elif not (still_failing if _is_question(subject) and subject != NOTE else subject in shown):
            yield from _edit(answer, answer.saying(NO_LONGER_APPLIES))

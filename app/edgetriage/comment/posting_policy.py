"""When the bot comments: whether an answer is a new comment, an edit, or held back.

A new comment notifies everyone in the thread, so it needs a new failure and no reason for silence.
An edit notifies nobody, so our answers follow the report unless the issue is locked or muted.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from edgetriage.comment.marker import OurComment
from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.topic import Topic, is_question, topic_of
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.prose.dismissals import says_it_worked
from edgetriage.report.thread import MARKER_PREFIX, Comment, Thread

MOST_ANSWERS = 3
WAITING_FOR_A_FILE = "a linked file has not been read yet"


@dataclass(frozen=True)
class PostingConditions:
    """The facts about an issue on which the policy depends."""

    our_comments: frozenset[int] = frozenset()
    """Ids of the comments whose author is the bot."""
    maintainers: frozenset[str] = frozenset()
    is_open: bool = True
    locked: bool = False
    backlog: bool = False
    unchanged: bool = False
    """The reporter has added nothing since the last decision."""
    edited_in_after: int = 0
    """Comments up to this id were written before an edit showed the failure."""
    skipped: bool = False
    shadow: bool = False
    """The plan is made as usual, and none of it is written."""
    answer_maintainers: bool = False
    answer_after_maintainer: bool = False
    lacks_evidence: bool = False
    """A linked file is not at hand just now, so the diagnosis may be poorer than the report."""
    labels: frozenset[str] = frozenset()
    labels_by_class: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def reason_to_leave_answers(overrides: IssueOverrides, conditions: PostingConditions) -> str | None:
    """Why not even an existing answer is brought up to date, or None if it is."""
    if conditions.locked:
        return "the issue is locked"
    if overrides.muted and not overrides.asked:
        return "the bot is muted on this issue"
    return WAITING_FOR_A_FILE if conditions.lacks_evidence else None


def place_answer(
    thread: Thread,
    diagnosis: Diagnosis,
    answers: Sequence[OurComment],
    overrides: IssueOverrides,
    conditions: PostingConditions,
) -> tuple[OurComment | None, str | None]:
    """The answer to edit, and the reason for silence. With neither, the bot makes a new comment."""
    topic = topic_of(diagnosis)
    alike = [answer for answer in answers if answer.marker.subject == topic.subject]
    if same := _same_failure(topic, alike):
        return same, None
    # A withdrawn answer is never reused: without a store, it is the record of the withdrawal.
    last = answers[-1] if answers else None
    reusable = last if last and last.marker.subject not in overrides.withdrawn else None
    if reusable and not (alike or overrides.asked or _is_news(topic, reusable, diagnosis)):
        return reusable, None
    post = topic.latest_post if alike else topic.post
    if silence := reason_for_silence(thread, post, overrides, conditions, first=not answers):
        # Our question must not go on asking for what the report now shows.
        is_answered = reusable and is_question(reusable.marker.subject)
        return reusable if is_answered and not overrides.comment_deleted else None, silence
    if len(answers) >= MOST_ANSWERS and not overrides.asked:
        return reusable, None if reusable else "the issue has had all the answers that it may get"
    return None, None


def reason_for_silence(
    thread: Thread,
    shown_in_post: int,
    overrides: IssueOverrides,
    conditions: PostingConditions,
    *,
    first: bool,
) -> str | None:
    """Why a failure that first shows in that post gets no new comment, or None if it gets one."""
    if overrides.asked:
        return None
    answered = any(
        is_maintainers_answer(comment, thread, conditions.maintainers)
        for comment in thread.comments[shown_in_post:]
        if comment.id > conditions.edited_in_after
    )
    replies = [c.body for c in thread.comments[shown_in_post:] if c.author == thread.author]
    by_maintainer = thread.author in conditions.maintainers
    reasons = {
        "a comment of ours was deleted": overrides.comment_deleted,
        "the issue is closed": not conditions.is_open,
        "the settings skip this author or label": conditions.skipped,
        "the issue was filed before the bot was installed": first and conditions.backlog,
        "the author is a maintainer": first and by_maintainer and not conditions.answer_maintainers,
        "a maintainer has already answered": answered and not conditions.answer_after_maintainer,
        "the reporter says that it is solved": any(map(says_it_worked, replies[-1:])),
        "the reporter has added nothing new": conditions.unchanged,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def is_hushed(diagnosis: Diagnosis, overrides: IssueOverrides) -> bool:
    """Whether people chose to leave a cause unsaid. Then the bot volunteers nothing else either."""
    return bool(overrides.withdrawn) or any(
        considered.standing in ("silent", "switched-off") for considered in diagnosis.considered
    )


def is_maintainers_answer(comment: Comment, thread: Thread, maintainers: frozenset[str]) -> bool:
    """Whether a maintainer speaks to the reporter here, which slash-commands alone do not."""
    return (
        comment.author in maintainers
        and comment.author != thread.author
        and not comment.body.startswith(MARKER_PREFIX)
        and any(
            words and words[0].casefold() != "/triage"
            for words in map(str.split, comment.body.splitlines())
        )
    )


def _same_failure(topic: Topic, alike: Sequence[OurComment]) -> OurComment | None:
    """The answer of this class to this very failure. Another name in a later post is another."""
    for answer in reversed(alike):
        if not answer.marker.is_about_another(topic.names):
            return answer
    return alike[-1] if alike and topic.latest_post < alike[-1].post else None


def _is_news(topic: Topic, latest: OurComment, diagnosis: Diagnosis) -> bool:
    """Whether the reporter should be notified, which an edit would not do."""
    if is_question(latest.marker.subject) and not is_question(topic.subject):
        return True
    # The reporter's comment may have come between our reading the thread and our answer.
    moved_on = any(
        finding.id == latest.marker.subject and finding.first_post < topic.post
        for finding in diagnosis.findings
    )
    return moved_on or topic.post > latest.post

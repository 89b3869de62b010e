"""When the bot, unasked, keeps a new comment to itself."""

from edgetriage.comment.overrides import IssueOverrides, PostingConditions
from edgetriage.report.thread import MARKER_PREFIX, Comment, Thread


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
    by_maintainer = thread.author in conditions.maintainers
    reasons = {
        "a comment of ours was deleted": overrides.comment_deleted,
        "the issue is closed": not conditions.is_open,
        "the settings skip this author or label": conditions.skipped,
        "the issue was filed before the bot was installed": first and conditions.backlog,
        "the author is a maintainer": first and by_maintainer and not conditions.answer_maintainers,
        "a maintainer has already answered": answered and not conditions.answer_after_maintainer,
        "the reporter has added nothing new": conditions.unchanged,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def is_maintainers_answer(comment: Comment, thread: Thread, maintainers: frozenset[str]) -> bool:
    """A comment that holds nothing but slash-commands speaks to the bot, not to the reporter."""
    return (
        comment.author in maintainers
        and comment.author != thread.author
        and not comment.body.startswith(MARKER_PREFIX)
        and any(
            words and words[0].casefold() != "/triage"
            for words in map(str.split, comment.body.splitlines())
        )
    )

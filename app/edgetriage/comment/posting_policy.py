"""When the bot, unasked, keeps a new comment to itself."""

from edgetriage.comment.overrides import Controls, Situation
from edgetriage.report.thread import MARKER_PREFIX, Comment, Thread


def reason_for_silence(
    thread: Thread, shown_in_post: int, controls: Controls, situation: Situation, *, first: bool
) -> str | None:
    """Why a failure that first shows in that post gets no new comment, or None if it gets one."""
    if controls.asked:
        return None
    answered = any(
        is_maintainers_answer(comment, thread, situation.maintainers)
        for comment in thread.comments[shown_in_post:]
        if comment.id > situation.edited_in_after
    )
    by_maintainer = thread.author in situation.maintainers
    reasons = {
        "a comment of ours was deleted": controls.comment_deleted,
        "the issue is closed": not situation.is_open,
        "the settings skip this author or label": situation.skipped,
        "the issue was filed before the bot was installed": first and situation.backlog,
        "the author is a maintainer": first and by_maintainer and not situation.answer_maintainers,
        "a maintainer has already answered": answered and not situation.answer_after_maintainer,
        "the reporter has added nothing new": situation.unchanged,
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

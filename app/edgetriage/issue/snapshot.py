"""Tells when a failure was edited into an earlier post, which the thread itself does not show."""

from dataclasses import dataclass

from edgetriage.report.digest import digest_of
from edgetriage.report.thread import Thread


@dataclass(frozen=True)
class ThreadSnapshot:
    """How the thread stood when a job ran to its end."""

    subject: str = ""
    last_comment: int = 0
    posts_digest: str = ""
    edited_in_after: int = 0
    """Comments up to this id were written before the subject showed, so they do not answer it."""


def snapshot(thread: Thread, subject: str, before: ThreadSnapshot) -> ThreadSnapshot:
    if subject == before.subject:
        edited_in_after = before.edited_in_after
    elif _posts_digest(thread, before.last_comment) != before.posts_digest:
        edited_in_after = before.last_comment
    else:  # a later comment shows it, or new knowledge sees what was always there
        edited_in_after = 0
    last_comment = max((comment.id for comment in thread.comments), default=0)
    return ThreadSnapshot(
        subject, last_comment, _posts_digest(thread, last_comment), edited_in_after
    )


def _posts_digest(thread: Thread, last_comment: int) -> str:
    return digest_of(
        thread.title,
        [
            post.text
            for post in thread.reporter_posts()
            if post.number == 0 or thread.comments[post.number - 1].id <= last_comment
        ],
    )

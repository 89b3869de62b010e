"""Keeps track of what a reporter has done that no person has seen to: replies, edits, reopening.

This goes by the order in which the store learns of things. Comparing times would lose a reply that
was written in the same second as a click, or whose delivery was late.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.report.issue import Issue
from edgetriage.report.masking import mask_post
from edgetriage.report.thread import is_maintainers_answer
from edgetriage.store.tables.issues import IssueRow, PostRow


def mark_unseen(
    row: IssueRow,
    issue: Issue,
    posts: Sequence[PostRow],
    before: Sequence[PostRow],
    maintainers: frozenset[str],
    *,
    is_seen_so_far: bool,
) -> None:
    """Marks the posts that are to replace those `before`. `row` is still as it was stored."""
    thread = issue.thread()
    comments = enumerate(thread.comments, start=1)
    answers = (
        number for number, one in comments if is_maintainers_answer(one, thread, maintainers)
    )
    last_answer = max(answers, default=0)
    # A thread that was read from a file has no ids.
    known = {post.comment_id or (post.number > 0, post.created_at): post for post in before}

    def stored(post: PostRow) -> PostRow | None:
        return known.get(post.comment_id or 0) or known.get((post.number > 0, post.created_at))

    is_newly_answered = last_answer > 0 and stored(posts[last_answer]) is None
    if is_seen_so_far or is_newly_answered:
        row.reopened_at = None
    if before and issue.is_open and not row.is_open:
        row.reopened_at = issue.updated_at
    for number in (post.number for post in thread.reporter_posts()):
        post, old = posts[number], stored(posts[number])
        if post.by_maintainer or not post.text.strip():
            continue
        if old is None:
            post.unseen_since = post.created_at if number > last_answer else None
            continue
        is_seen = is_seen_so_far or (is_newly_answered and number < last_answer)
        post.unseen_since = None if is_seen else old.unseen_since
        if post.text != old.text and post.text.split() != mask_post(old.text).split():
            edited = issue.comments[number - 1] if number else issue
            post.unseen_since = post.unseen_since or edited.updated_at


def unseen_posts(session: Session, issue_ids: Collection[int]) -> Sequence[PostRow]:
    unseen = sa.select(PostRow).where(PostRow.unseen_since.is_not(None))
    of_issues = unseen.where(PostRow.issue_id.in_(issue_ids))
    return session.scalars(of_issues.order_by(PostRow.number)).all()


def mark_seen(session: Session, issue: IssueRow) -> dict[str, Any]:
    """Clears the marks, and returns them as JSON for `restore_unseen`."""
    marks = {"reopened": issue.reopened_at}
    for post in unseen_posts(session, [issue.id]):
        marks[str(post.comment_id)], post.unseen_since = post.unseen_since, None
    issue.reopened_at = None
    return {key: moment.isoformat() for key, moment in marks.items() if moment}


def restore_unseen(session: Session, issue: IssueRow, marks: dict[str, Any]) -> None:
    moments = {key: datetime.fromisoformat(moment) for key, moment in marks.items()}
    issue.reopened_at = moments.get("reopened", issue.reopened_at)
    for post in session.scalars(sa.select(PostRow).filter_by(issue_id=issue.id)):
        post.unseen_since = moments.get(str(post.comment_id), post.unseen_since)

"""Writes what GitHub says about repositories and issues into the store, masked."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.config.repository import RepositorySettings
from edgetriage.report.digest import digest_of
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.report.masking import mask_post
from edgetriage.report.thread import is_maintainers_answer
from edgetriage.store.base import now
from edgetriage.store.diagnoses import erase_typed_words
from edgetriage.store.links import erase_links
from edgetriage.store.tables.commands import CommandRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow, RepositoryRow
from edgetriage.store.unseen import mark_unseen


def find_repository(session: Session, github_id: int) -> RepositoryRow | None:
    return session.scalar(sa.select(RepositoryRow).filter_by(github_id=github_id))


def find_issue(session: Session, repository_id: int, number: int) -> IssueRow | None:
    return session.scalar(sa.select(IssueRow).filter_by(repository_id=repository_id, number=number))


def erase_issue(session: Session, repository_id: int, number: int) -> None:
    erase_typed_words(
        session, CommandRow.repository_id == repository_id, CommandRow.issue_number == number
    )
    erase_links(session, repository_id, number)
    session.execute(sa.delete(IssueRow).filter_by(repository_id=repository_id, number=number))


def save_thread(
    session: Session,
    repository_id: int,
    issue: Issue,
    maintainers: frozenset[str],
    settings: RepositorySettings,
) -> IssueRow:
    """Replaces the stored text, so that edits and deletions reach the store."""
    # The lock keeps a Done from coming between reading the old posts and writing the new.
    stored = sa.select(IssueRow).filter_by(repository_id=repository_id, number=issue.number)
    row, posts = session.scalar(stored.with_for_update()), _posts_of(issue, maintainers)
    before = session.scalars(sa.select(PostRow).filter_by(issue_id=row.id)).all() if row else ()
    is_triaged = _follow_triage_label(row, issue, settings) if row else False
    row = row or IssueRow(repository_id=repository_id, number=issue.number)
    mark_unseen(row, issue, posts, before, maintainers, is_seen_so_far=is_triaged)
    thread = issue.thread()
    row.title, row.author, row.url = mask_post(issue.title), issue.author, issue.url
    row.is_open, row.labels = issue.is_open, list(issue.labels)
    row.created_at, row.updated_at = issue.created_at, issue.updated_at
    if not issue.is_completed:
        row.fixed_by = row.fixed_in = row.fix_checked_at = None
    row.closed_at = issue.closed_at
    answers = [post for post in thread.comments if is_maintainers_answer(post, thread, maintainers)]
    row.maintainer_answered_at = answers[0].created_at if answers else None
    row.maintainer_last_at = answers[-1].created_at if answers else None
    session.add(row)
    session.flush()
    session.execute(sa.delete(PostRow).filter_by(issue_id=row.id))
    for post in posts:
        post.issue_id = row.id
    session.add_all(posts)
    return row


def _posts_of(issue: Issue, maintainers: frozenset[str]) -> list[PostRow]:
    posts: list[Issue | IssueComment] = [issue, *issue.comments]
    return [
        PostRow(
            number=number,
            comment_id=post.id if number else None,
            author=post.author,
            by_bot=post.by_bot,
            by_maintainer=post.author in maintainers,
            created_at=post.created_at,
            text=mask_post(post.visible_body if isinstance(post, IssueComment) else post.body),
            is_hidden=isinstance(post, IssueComment) and post.is_hidden,
        )
        for number, post in enumerate(posts)
    ]


def _follow_triage_label(row: IssueRow, issue: Issue, settings: RepositorySettings) -> bool:
    """Takes a change of the triage label on GitHub as Done or its undoing. True if it is Done."""
    ranks = {False: -1, None: 0, True: 1}
    before, after = (ranks[settings.is_triaged_by(one)] for one in (row.labels, issue.labels))
    if after != before:
        row.done_at = now() if after > before else None
    return after > before


def listing_digest(issue: Issue, comment_count: int) -> str:
    """Digests an issue as GitHub lists it. `updated_at` alone misses two changes in one second."""
    return digest_of(issue.title, issue.body, issue.is_open, comment_count)


def listed_states(
    session: Session, repository_id: int, numbers: Collection[int]
) -> dict[int, tuple[datetime, str | None]]:
    """When each of those issues was last updated, and its listing digest, if it is followed."""
    states = (
        sa.select(IssueRow.number, IssueRow.updated_at, ConversationRow.listing_digest)
        .join(ConversationRow)
        .where(IssueRow.repository_id == repository_id, IssueRow.number.in_(numbers))
    )
    return {number: (updated, digest) for number, updated, digest in session.execute(states)}

"""What a back-fill reads and writes besides the issues themselves."""

from collections import Counter
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.errors import ExternalError, InputError
from edgetriage.report.issue import Issue
from edgetriage.store.conversations import news_of
from edgetriage.store.repositories import find_named
from edgetriage.store.tables.backfills import BackfillRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow, RepositoryRow
from edgetriage.store.threads import find_issue


def start_backfill(session: Session, repository_id: int, since: datetime | None) -> BackfillRow:
    """The repository's progress. It keeps its cursor only for the same `since`."""
    progress = session.merge(BackfillRow(repository_id=repository_id))
    progress.cursor, progress.since = progress.cursor if progress.since == since else None, since
    return progress


def start_file_backfill(session: Session, name: str, *, public: bool | None) -> RepositoryRow:
    """A file does not say who may see it. The stricter of the operator and GitHub decides."""
    row = find_named(session, name) or RepositoryRow(name=name, private=True)
    if public and row.github_id and row.private and not row.kept_private:
        raise InputError(f"--public cannot show {name}, because GitHub does not show it as public")
    if public is not None:
        row.kept_private = not public
        row.private = not public or bool(row.github_id and row.private)
    session.add(row)
    session.flush()
    session.merge(BackfillRow(repository_id=row.id, cursor=None, lacks_attachments=True))
    return row


def stored_comments(session: Session, repository_id: int, issue: Issue) -> int | None:
    """How many comments the store has of this very state of the issue, or None if it has not."""
    stored = find_issue(session, repository_id, issue.number)
    if stored is None or stored.updated_at != issue.updated_at or stored.would_answer is None:
        return None
    comments = sa.select(sa.func.count()).where(PostRow.issue_id == stored.id, PostRow.number > 0)
    return session.scalar(comments)


def links_a_gist(session: Session, repository_id: int, number: int) -> bool:
    """Whether a stored post may link a gist, which can change while its issue does not."""
    posts = (
        sa.select(PostRow.issue_id)
        .join(IssueRow)
        .where(IssueRow.repository_id == repository_id, IssueRow.number == number)
    )
    linking = PostRow.text.contains("//gist.") | PostRow.text.contains("/gist/")
    return session.scalar(posts.where(linking).limit(1)) is not None


def has_newer_state(session: Session, repository_id: int, issue: Issue) -> bool:
    """Whether the service follows the issue, saw it deleted, or has stored a later state."""
    repository = session.get(RepositoryRow, repository_id)
    if repository is None:
        raise ExternalError(f"{issue.repository.full_name} was erased during the back-fill")
    if repository.github_id and "gone" in news_of(session, repository, issue.number):
        return True
    stored = find_issue(session, repository_id, issue.number)
    return stored is not None and (
        stored.updated_at > issue.updated_at or session.get(ConversationRow, stored.id) is not None
    )


def unfollowed_numbers(session: Session, repository_id: int) -> set[int]:
    """The stored issues that only a back-fill keeps up to date."""
    numbers = sa.select(IssueRow.number).filter_by(repository_id=repository_id)
    return set(
        session.scalars(numbers.where(IssueRow.id.not_in(sa.select(ConversationRow.issue_id))))
    )


def answered_outcomes(session: Session, *among: sa.ColumnElement[bool]) -> list[str]:
    """The outcome of each issue that the bot answered, or would have."""
    answered = IssueRow.would_answer | IssueRow.answered_at.is_not(None)
    return list(session.scalars(sa.select(IssueRow.outcome).where(answered, *among)))


def label_agreement(session: Session, *among: sa.ColumnElement[bool]) -> Counter[bool | None]:
    """How many issues' own labels agree with the suggestion, differ, or cannot be compared."""
    return Counter(session.scalars(sa.select(IssueRow.labels_agree).where(*among)))


def is_private(session: Session, name: str) -> bool:
    named = sa.select(RepositoryRow.private).where(
        sa.func.lower(RepositoryRow.name) == name.lower()
    )
    return session.scalar(named) is not False

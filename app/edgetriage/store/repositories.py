"""Stores each repository's name, and whether the public may see it.

A webhook's payload can be days old, so it may hide a repository but never show or rename one. Only
an answer of GitHub's API does that.
"""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.report.issue import Repository
from edgetriage.store.base import now
from edgetriage.store.database import insert
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.threads import find_repository


def find_named(session: Session, name: str) -> RepositoryRow | None:
    """The repository that has that name, or else one that has had it."""
    rows, wanted = session.scalars(sa.select(RepositoryRow)).all(), name.casefold()
    current = [row for row in rows if row.name.casefold() == wanted]
    former = [row for row in rows if wanted in map(str.casefold, row.other_names)]
    return next(iter(current + former), None)


def is_stored(session: Session, repository: Repository) -> bool:
    rows = sa.select(RepositoryRow.id).where(
        (RepositoryRow.github_id == repository.id) | _is_only_named(repository)
    )
    return session.scalar(rows.limit(1)) is not None


def save_from_api(session: Session, repository: Repository, asked_at: datetime) -> RepositoryRow:
    """Takes GitHub's answer, unless later news has come while the request was under way."""
    row = _locked_row(session, repository)
    if row.news_at is None or row.news_at <= asked_at:
        former, row.name = row.name, repository.full_name
        add_name(row, former)
        row.private = repository.private or row.kept_private
        row.is_confirmed, row.news_at = True, asked_at
    else:
        row.private = row.private or repository.private
    return row


def save_from_payload(
    session: Session, repository: Repository, *, has_changed: bool = False
) -> RepositoryRow:
    """Takes a payload's word. If that differs from the store, the row is left unconfirmed."""
    row = find_repository(session, repository.id)
    said = (repository.full_name, repository.private or bool(row and row.kept_private))
    if row and row.is_confirmed and (row.name, row.private) == said and not has_changed:
        return row
    row = _locked_row(session, repository)
    add_name(row, repository.full_name)
    row.private = row.private or repository.private
    row.is_confirmed, row.news_at = False, now()
    return row


def hide_unreadable(session: Session, github_id: int) -> None:
    """A repository that GitHub no longer shows us may have become private."""
    hidden = sa.update(RepositoryRow).filter_by(github_id=github_id)
    session.execute(hidden.values(private=True, news_at=now()))


def add_name(row: RepositoryRow, name: str) -> None:
    """Remembers a name, so that the settings which use it keep applying to the repository."""
    if name.casefold() not in map(str.casefold, row.names):
        row.other_names = [name, *row.other_names]


def _locked_row(session: Session, repository: Repository) -> RepositoryRow:
    """Finds the row, adopts one that was known only by its name, or adds a private one."""
    rows = sa.select(RepositoryRow).with_for_update().execution_options(populate_existing=True)
    by_id = rows.filter_by(github_id=repository.id)
    if row := session.scalar(by_id) or session.scalar(rows.where(_is_only_named(repository))):
        row.github_id = repository.id
        return row
    new = insert(session, RepositoryRow).values(
        github_id=repository.id, name=repository.full_name, private=True
    )
    session.execute(new.on_conflict_do_nothing())
    return session.scalars(by_id).one()


def _is_only_named(repository: Repository) -> sa.ColumnElement[bool]:
    """Picks the row that a back-fill from a file has made for it."""
    has_its_name = sa.func.lower(RepositoryRow.name) == repository.full_name.lower()
    return RepositoryRow.github_id.is_(None) & has_its_name

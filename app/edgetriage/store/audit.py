"""Reads the audit log of slash-commands."""

from collections.abc import Collection

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.tables.commands import CommandRow
from edgetriage.store.tables.issues import RepositoryRow


def audit_log(
    session: Session,
    repository_ids: Collection[int] | None = None,
    *,
    issue_id: int | None = None,
    limit: int = 100,
) -> list[tuple[CommandRow, str]]:
    """The newest commands first, each with its repository's name."""
    log = sa.select(CommandRow, RepositoryRow.name).join(RepositoryRow)
    if repository_ids is not None:
        log = log.where(RepositoryRow.id.in_(repository_ids))
    if issue_id is not None:
        log = log.where(CommandRow.issue_id == issue_id)
    newest = log.order_by(CommandRow.id.desc()).limit(limit)
    return [(row, name) for row, name in session.execute(newest)]

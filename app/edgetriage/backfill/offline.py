"""Stores issues that were read from a file, with no network."""

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from edgetriage.backfill.intake import Intake, Result, insiders_of
from edgetriage.config.repository import RepositorySettings
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue
from edgetriage.store.database import Database
from edgetriage.store.tables.backfills import BackfillRow
from edgetriage.store.tables.issues import RepositoryRow


def store_listed(
    database: Database,
    name: str,
    issues: Sequence[Issue],
    knowledge: Knowledge,
    repo_settings: RepositorySettings,
    *,
    public: bool,
) -> Iterator[tuple[Issue, Result]]:
    with database.write() as session:
        named = sa.select(RepositoryRow).where(sa.func.lower(RepositoryRow.name) == name.lower())
        row = session.scalar(named) or RepositoryRow(name=name, private=True)
        # A file does not say who may see it, and never overrules what GitHub has said.
        if public and row.github_id is None:
            row.private = False
        session.add(row)
        session.flush()
        session.merge(BackfillRow(repository_id=row.id, cursor=None, lacks_attachments=True))
    intake = Intake(database, row.id, knowledge, repo_settings)
    for issue in issues:
        stored = intake.stored_comments(issue)
        # What came from GitHub itself has its attachments too.
        richer_from = issue.comment_count + (row.github_id is None)
        if issue.by_bot:
            yield issue, "skipped"
        elif stored is not None and stored >= richer_from:
            yield issue, "unchanged"
        else:
            yield issue, intake.store(issue, insiders_of(issue))

"""Stores issues that were read from a file, with no network."""

from collections.abc import Iterator, Sequence

from edgetriage.backfill.intake import Intake, IntakeResult
from edgetriage.config.repository import RepositorySettings
from edgetriage.github.permissions import Permissions
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue
from edgetriage.store.backfills import start_file_backfill, stored_comments
from edgetriage.store.database import Database


def store_listed(
    database: Database,
    name: str,
    issues: Sequence[Issue],
    knowledge: Knowledge,
    repo_settings: RepositorySettings,
    *,
    public: bool | None,
) -> Iterator[tuple[Issue, IntakeResult]]:
    with database.write() as session:
        row = start_file_backfill(session, name, public=public)
    intake = Intake(database, row.id, knowledge, repo_settings)
    for issue in issues:
        with database.read() as session:
            stored = stored_comments(session, row.id, issue)
        # What came from GitHub itself has its attachments too.
        richer_from = issue.comment_count + (row.github_id is None)
        if issue.by_bot:
            yield issue, "skipped"
        elif stored is not None and stored >= richer_from:
            yield issue, "unchanged"
        else:
            yield issue, intake.store(issue, Permissions().maintainers([issue, *issue.comments]))

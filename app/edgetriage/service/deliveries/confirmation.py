"""Asks GitHub for a repository's name and visibility, which an old payload may have wrong."""

import sqlalchemy as sa

from edgetriage.github.errors import Gone, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.report.issue import Repository
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.base import now
from edgetriage.store.repositories import hide_unreadable, save_from_api
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.tables.work import DeliveryRow
from edgetriage.store.threads import find_repository


def confirm_repository(job: Job) -> str:
    with job.service.database.read() as session:
        row = find_repository(session, int(job.key))
    if row is None or (job.service.github.is_app and row.installation_id is None):
        return "ignored"
    api = job.service.github.issues(row.installation_id)
    try:
        with WriteRateLimiter(job, api).within_limits():
            confirm(job, api, row)
    except Uninstalled:
        return "uninstalled"
    except Gone:
        return _erase_if_deleted(job)
    return "done"


def confirm(job: Job, api: Issues, row: RepositoryRow) -> Repository:
    """Stores and returns what GitHub says. If it shows no such repository, that is hidden here."""
    github_id, asked_at = row.github_id or 0, now()
    try:
        repository = api.repository_now(github_id, row.name)
    except (Gone, Uninstalled):
        with job.write() as session:
            hide_unreadable(session, github_id)
        raise
    with job.write() as session:
        if find_repository(session, github_id):  # It may have been erased meanwhile.
            save_from_api(session, repository, asked_at)
    return repository


def _erase_if_deleted(job: Job) -> str:
    """A 404 alone may only mean that the credentials have lost sight of it for now."""
    deletions = sa.select(DeliveryRow.guid).filter_by(
        repository_github_id=int(job.key), event="repository", action="deleted"
    )
    with job.write() as session:
        if session.scalar(deletions.limit(1)) is None:
            return "unreadable"
        session.execute(sa.delete(RepositoryRow).filter_by(github_id=int(job.key)))
    return "erased"

"""Asks GitHub which repositories are ours, in case the events that say so never came."""

from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa

from edgetriage.github.errors import Gone
from edgetriage.report.issue import Repository
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.base import now
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.threads import save_repository


def discover(job: Job) -> str:
    """Watches each new repository from now on, and erases those that the App has lost."""
    if job.service.github.is_app:
        _follow_installations(job)
    else:
        _follow_allow_list(job)
    return "done"


def _follow_allow_list(job: Job) -> None:
    api = job.service.github.issues()
    with WriteRateLimiter(job, api).within_limits():
        for name in job.service.settings.repositories:
            with suppress(Gone):
                _watch(job, [api.repository(name)], None)


def _follow_installations(job: Job) -> None:
    started, installations = now(), job.service.github.app.installations()
    given: set[int] = set()
    for installation in installations:
        if installation.suspended:
            continue
        api = job.service.github.issues(installation.id)
        with WriteRateLimiter(job, api).within_limits():
            repositories = api.repositories()
        given |= {repository.id for repository in repositories}
        _watch(job, repositories, installation.id)
    # Only what this very App once had: another App's key in the settings must erase nothing.
    suspended = [installation.id for installation in installations if installation.suspended]
    once_ours = sa.select(RepositoryRow).where(
        RepositoryRow.app_id == job.service.settings.app_id,
        RepositoryRow.watched_since < started,
        RepositoryRow.installation_id.not_in(suspended),
    )
    with job.write() as session:
        for row in session.scalars(once_ours).all():
            if row.github_id not in given:
                session.delete(row)


def _watch(job: Job, repositories: Sequence[Repository], installation_id: int | None) -> None:
    with job.write() as session:
        for repository in repositories:
            if job.service.settings.allows(repository.full_name):
                row = save_repository(session, repository)
                row.app_id = job.service.settings.app_id
                row.installation_id = installation_id or row.installation_id
                row.watched_since = row.watched_since or now()

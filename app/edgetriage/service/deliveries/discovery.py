"""Asks GitHub which repositories are ours, in case the events that say so never came."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa

from edgetriage.github.errors import Gone, Uninstalled
from edgetriage.report.issue import Repository
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.kinds import CONFIRM
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.base import now
from edgetriage.store.repositories import add_name, save_from_api
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.threads import find_repository


def discover(job: Job) -> str:
    """Watches each new repository from now on, and erases those that the App has lost."""
    started = now()
    listed = _follow_installations(job) if job.service.github.is_app else set()
    _follow_settings(job, listed)
    # Such as one that was only back-filled, or has left the allow-list.
    unasked = sa.select(RepositoryRow.github_id).where(
        RepositoryRow.github_id.is_not(None),
        RepositoryRow.news_at.is_(None) | (RepositoryRow.news_at < started),
    )
    with job.write() as session:
        for github_id in session.scalars(unasked).all():
            job.service.jobs.enqueue(session, CONFIRM, str(github_id))
    return "done"


def _follow_settings(job: Job, listed: set[str]) -> None:
    """Looks up the other names in the settings. GitHub redirects one that a repository has had."""
    settings = job.service.settings
    for name in sorted({*settings.repositories, *settings.repository} - listed):
        with suppress(Gone, Uninstalled):
            api, asked_at = job.service.github.issues_of(name), now()
            with WriteRateLimiter(job, api).within_limits():
                repository = api.repository(name)
            if repository.full_name.casefold() != name:
                with job.write() as session:
                    add_name(save_from_api(session, repository, asked_at), name)
            # With a token, a table of settings alone is no reason to start commenting.
            if name in settings.repositories:
                _watch(job, [repository], api.installation_id, asked_at)


def _follow_installations(job: Job) -> set[str]:
    """Returns the names of the App's repositories, in lower case."""
    started, installations = now(), job.service.github.app.installations()
    given: dict[int, str] = {}
    for installation in installations:
        if installation.suspended:
            continue
        api, asked_at = job.service.github.issues(installation.id), now()
        with WriteRateLimiter(job, api).within_limits():
            repositories = api.repositories()
        given |= {repository.id: repository.full_name.casefold() for repository in repositories}
        _watch(job, repositories, installation.id, asked_at)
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
    return set(given.values())


def _watch(
    job: Job, repositories: Sequence[Repository], installation_id: int | None, asked_at: datetime
) -> None:
    settings = job.service.settings
    with job.write() as session:
        for repository in repositories:
            known = find_repository(session, repository.id)
            if settings.allows(repository.full_name, *(known.names if known else ())):
                row = save_from_api(session, repository, asked_at)
                row.app_id = settings.app_id
                row.installation_id = installation_id or row.installation_id
                row.watched_since = row.watched_since or now()

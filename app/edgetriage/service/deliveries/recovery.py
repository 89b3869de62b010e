"""Finds what the webhook missed: through the App's deliveries, and by a sweep of updated issues."""

import logging
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.github.errors import Gone, Refused, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.report.issue import Issue
from edgetriage.service.deliveries.confirmation import confirm
from edgetriage.service.deliveries.gists import reread_gists
from edgetriage.service.queue.job import Job, Postponed
from edgetriage.service.queue.jobs import issue_key
from edgetriage.service.queue.kinds import ISSUE, SWEEP
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.base import now
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.tables.work import DeliveryRow, JobRow, MarkRow
from edgetriage.store.threads import find_repository, listed_states, listing_digest

_KEPT_BY_GITHUB = timedelta(days=3)
# Deliveries are listed minutes late at times, and clocks differ.
_OVERLAP = timedelta(minutes=10)
# For one installation in one round, so that a large organisation keeps its requests for answers.
_MOST_SWEEPS = 25
_READ_UP_TO = "deliveries read"
_REQUESTED = "redelivery requested"
# For one event. The sweep finds an issue whose events never arrive.
_MOST_REQUESTS = 3
_MOST_IN_A_ROUND = 50
_USUAL_PACE = 80
# We refused the payload itself, and would again.
_FINAL_STATUSES = {400, 413}

log = logging.getLogger(__name__)


def redeliver_missed(job: Job) -> str:
    """Asks GitHub to send failed deliveries again. If one fails again, a later run finds it."""
    if not job.service.github.is_app:
        return "ignored"
    app, started = job.service.github.app, now()
    with job.service.database.read() as session:
        mark = session.get(MarkRow, _READ_UP_TO)
    since = max(
        started - _KEPT_BY_GITHUB, mark.at - _OVERLAP if mark else started - _KEPT_BY_GITHUB
    )
    missed = app.missed_deliveries(since)
    with job.service.database.read() as session:
        wanted = [
            (delivery, request)
            for delivery in missed
            if delivery.status_code not in _FINAL_STATUSES
            and (request := _next_request(session, delivery.guid))
        ]
    for delivery, request in wanted[:_MOST_IN_A_ROUND]:
        # These count as writes, which GitHub wants a second apart at the usual pace.
        if job.service.stopping.wait(_USUAL_PACE / job.service.settings.writes_per_minute):
            raise Postponed(0, "this worker is stopping")
        try:
            app.redeliver(delivery.id)
        except (Gone, Refused) as error:
            log.warning("GitHub will not send delivery %s again: %s", delivery.guid, error)
        with job.write() as session:
            session.merge(MarkRow(name=request, at=now()))
    with job.write() as session:
        if len(wanted) <= _MOST_IN_A_ROUND:
            session.merge(MarkRow(name=_READ_UP_TO, at=started))
        forgotten = MarkRow.name.startswith(_REQUESTED) & (MarkRow.at < started - _KEPT_BY_GITHUB)
        session.execute(sa.delete(MarkRow).where(forgotten))
    return "recovered" if wanted else "quiet"


def _next_request(session: Session, guid: str) -> str | None:
    """The mark for the next request of an event, or None if it has come or had all its requests."""
    if session.get(DeliveryRow, guid):
        return None
    marks = (f"{_REQUESTED} {guid} {number}" for number in range(_MOST_REQUESTS))
    return next((mark for mark in marks if session.get(MarkRow, mark) is None), None)


def start_sweeps(job: Job) -> str:
    watched = sa.select(RepositoryRow).where(RepositoryRow.watched_since.is_not(None))
    with job.write() as session:
        started: Counter[int | None] = Counter()
        for row in session.scalars(watched.order_by(sa.func.random())).all():
            if (
                job.service.settings.allows(*row.names)
                and started[row.installation_id] < _MOST_SWEEPS
            ):
                started[row.installation_id] += 1
                job.service.jobs.enqueue(session, SWEEP, str(row.github_id))
        reread_gists(job.service, session)
    return "done"


def sweep(job: Job) -> str:
    """Queues each issue that changed without our noticing. The posting policy still applies."""
    with job.service.database.read() as session:
        row = find_repository(session, int(job.key))
    if row is None or row.watched_since is None:
        return "ignored"
    since = max(row.watched_since, row.swept_at - _OVERLAP if row.swept_at else row.watched_since)
    api = job.service.github.issues(row.installation_id)
    try:
        with WriteRateLimiter(job, api).within_limits():
            return _sweep(job, api, row, since)
    except Uninstalled:
        return "uninstalled"
    except Gone:
        return "unreadable"


def _sweep(job: Job, api: Issues, row: RepositoryRow, since: datetime) -> str:
    started, queued, cursor = now(), 0, None
    repository = confirm(job, api, row)
    while True:
        page = api.page(repository, since, cursor)
        with job.write() as session:
            for issue in _unnoticed(session, row, page.issues, started):
                job.service.jobs.enqueue_issue(session, repository.id, issue.number)
                queued += 1
            if (cursor := page.cursor) is None:
                swept = sa.update(RepositoryRow).filter_by(id=row.id)
                session.execute(swept.values(swept_at=started))
                return "recovered" if queued else "quiet"


def _unnoticed(
    session: Session, row: RepositoryRow, issues: Sequence[Issue], listed_at: datetime
) -> list[Issue]:
    keys = {issue.number: issue_key(issue.repository.id, issue.number) for issue in issues}
    seen = listed_states(session, row.id, keys)
    unfinished = sa.select(JobRow).where(
        JobRow.kind == ISSUE.name,
        JobRow.key.in_(keys.values()),
        (JobRow.state != "done") | (JobRow.finished_at >= listed_at),
    )
    # A parked job waits for a person, or for the issue to change again.
    covered_until = {job.key: job.finished_at for job in session.scalars(unfinished)}

    def is_unnoticed(issue: Issue) -> bool:
        if (key := keys[issue.number]) in covered_until:
            return issue.updated_at > (covered_until[key] or issue.updated_at)
        updated_at, digest = seen.get(issue.number, (issue.updated_at, None))
        return issue.updated_at > updated_at or digest != listing_digest(issue, issue.comment_count)

    return [issue for issue in issues if not issue.by_bot and is_unnoticed(issue)]

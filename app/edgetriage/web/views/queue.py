"""How the queues stand, and which jobs have failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.service.queue.health import QueueHealth, queue_health
from edgetriage.store.diagnoses import is_outdated
from edgetriage.store.queries.scope import Page, Paging
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.store.tables.work import DeliveryRow, JobRow
from edgetriage.web.viewer import Viewer

_HAS_FAILED = JobRow.state.in_(["waiting", "running", "parked"]) & (JobRow.failures > 0)


@dataclass(frozen=True)
class Health:
    queues: list[QueueHealth]
    last_delivery_at: datetime | None
    to_reclassify: int
    """Issues whose diagnosis is older than the knowledge."""


@dataclass(frozen=True)
class FailedJob:
    id: int
    kind: str
    issue: str | None
    parked: bool
    """It has given up. Otherwise it will try again by itself."""
    failures: int
    error: str | None
    created_at: datetime
    next_try_at: datetime | None


def health(session: Session, viewer: Viewer) -> Health:
    stale = sa.select(sa.func.count(IssueRow.id)).where(
        is_outdated(viewer.service.knowledge.digest)
    )
    return Health(
        queue_health(session, viewer.service.settings),
        session.scalar(sa.select(sa.func.max(DeliveryRow.received_at))),
        session.scalars(stale.where(*viewer.scope().issues())).one(),
    )


def failed_job_ids(session: Session) -> Sequence[int]:
    return session.scalars(sa.select(JobRow.id).where(_HAS_FAILED)).all()


def failed_jobs(session: Session, paging: Paging) -> Page[FailedJob]:
    """Lists failed jobs. They need the token, as an error may name a private repository."""
    total = session.scalars(sa.select(sa.func.count(JobRow.id)).where(_HAS_FAILED)).one()
    names = {str(row.github_id): row.name for row in session.scalars(sa.select(RepositoryRow))}

    def issue_of(key: str) -> str | None:
        repository, _, number = key.partition("#")
        return f"{names[repository]}#{number}" if number and repository in names else None

    newest = sa.select(JobRow).where(_HAS_FAILED).order_by(JobRow.id.desc())
    jobs = [
        FailedJob(
            id=row.id,
            kind=row.kind,
            issue=issue_of(row.key),
            parked=row.state == "parked",
            failures=row.failures,
            error=row.error,
            created_at=row.created_at,
            next_try_at=row.due_at if row.state == "waiting" else None,
        )
        for row in session.scalars(paging.of(newest))
    ]
    return Page(jobs, total, paging)

"""How the queues stand, for the metrics, the dashboard and `edgetriage jobs`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.config.settings import Settings
from edgetriage.service.queue.kinds import QUEUES
from edgetriage.store.base import now
from edgetriage.store.tables.work import BudgetRow, JobRow, WorkerRow


@dataclass(frozen=True)
class QueueHealth:
    name: str
    workers: int
    waiting: int
    running: int
    parked: int
    oldest_seconds: float
    """How long the most overdue job has been due."""
    failing: int
    """Jobs whose last try failed, and which will try again."""
    limited_until: datetime | None
    """When GitHub's rate limit ends, if it holds jobs of this queue up."""


def queue_health(session: Session, settings: Settings) -> list[QueueHealth]:
    groups = (
        sa.select(JobRow.queue, JobRow.state, sa.func.count(), sa.func.min(JobRow.due_at))
        .where(JobRow.state.in_(["waiting", "running", "parked"]))
        .group_by(JobRow.queue, JobRow.state)
    )
    moment = now()
    found = {(queue, state): (count, due) for queue, state, count, due in session.execute(groups)}
    recently = moment - timedelta(seconds=settings.worker_timeout)
    alive = sa.select(WorkerRow.queues).filter_by(stopped=False).where(WorkerRow.seen_at > recently)
    served = session.scalars(alive).all()

    retrying = sa.select(JobRow.queue, sa.func.count()).where(
        JobRow.state.in_(["waiting", "running"]), JobRow.failures > 0
    )
    failing = dict(session.execute(retrying.group_by(JobRow.queue)).all())
    limits = sa.select(sa.func.max(BudgetRow.blocked_until)).where(BudgetRow.blocked_until > moment)
    limited_until = session.scalar(limits)

    def health(name: str, needs_github: bool) -> QueueHealth:
        waiting, due = found.get((name, "waiting"), (0, moment))
        return QueueHealth(
            name=name,
            workers=sum(name in queues for queues in served),
            waiting=waiting,
            running=found.get((name, "running"), (0, moment))[0],
            parked=found.get((name, "parked"), (0, moment))[0],
            oldest_seconds=max((moment - due).total_seconds(), 0),
            failing=failing.get(name, 0),
            limited_until=limited_until if needs_github and waiting else None,
        )

    return [health(queue.name, queue.needs_github) for queue in QUEUES]


def is_idle(session: Session) -> bool:
    unfinished = sa.exists().where(JobRow.state.in_(["waiting", "running"]))
    return not session.scalar(sa.select(unfinished))


def parked_jobs(session: Session) -> Sequence[JobRow]:
    return session.scalars(sa.select(JobRow).filter_by(state="parked").order_by(JobRow.id)).all()

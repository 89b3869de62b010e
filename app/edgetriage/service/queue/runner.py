"""Runs one job: claims it, calls its handler, and records that it is done, due again or parked."""

import logging
import random
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session, aliased

from edgetriage.config.logs import log_context, without_secrets
from edgetriage.errors import ExternalError
from edgetriage.github.errors import RateLimited, Refused
from edgetriage.service.context import Service
from edgetriage.service.queue.job import Job, Postponed, TakenOver
from edgetriage.service.queue.jobs import BLOCKED
from edgetriage.service.registry import HANDLERS
from edgetriage.store import tallies
from edgetriage.store.base import now
from edgetriage.store.database import UNAVAILABLE
from edgetriage.store.tables.work import JobRow

T = TypeVar("T")

_LONGEST_RETRY_SECONDS = 3600
log = logging.getLogger(__name__)


def run_job(service: Service, worker: str, job_id: int) -> None:
    claim = uuid.uuid4().hex
    job = _until_stored(lambda: _claim(service, worker, job_id, claim))
    if job is None:
        return
    with log_context(job=job.id, kind=job.kind, key=job.key, delivery=job.delivery):
        try:
            result: str | Exception = HANDLERS[job.kind](job)
        except TakenOver:
            log.warning("stopped: another run has taken this job over")
            return
        except Exception as error:
            result = error
        with suppress(TakenOver):
            _until_stored(lambda: _finish(job, result))


def fail(
    service: Service, session: Session, row: JobRow, error: str, *, hopeless: bool = False
) -> str:
    """Tries again after a growing pause, or parks the job. Returns which."""
    row.failures += 1
    row.error = error
    if hopeless or row.failures >= service.settings.job_attempts:
        row.state, row.claim, row.finished_at = "parked", None, now()
        return "parked"
    pause = min(
        service.settings.retry_delay * 3 ** min(row.failures - 1, 20), _LONGEST_RETRY_SECONDS
    )
    service.jobs.dispatch(session, row, pause * random.uniform(0.8, 1.2))
    return "retried"


def _until_stored(action: Callable[[], T]) -> T:
    """Repeats the action until the database takes it, or the job would be left unrun."""
    while True:
        try:
            return action()
        except (*UNAVAILABLE, sa.exc.InternalError) as error:
            log.warning("waiting for the database: %s", type(error).__name__)
            time.sleep(random.uniform(0.5, 1.5))


def _claim(service: Service, worker: str, job_id: int, claim: str) -> Job | None:
    with service.database.write() as session:
        others = _lock_interchangeable(session, job_id)
        row = others.pop(job_id, None)
        # The claim is ours already if its commit went through and the reply was lost.
        if row is None or (row.state != "waiting" and row.claim != claim):
            return None
        if any(other.state == "running" for other in others.values()):
            row.outcome = BLOCKED
            return None
        row.state, row.worker, row.claim = "running", worker, claim
        for other in others.values():
            if other.state != "parked":
                row.created_at = min(row.created_at, other.created_at)
            other.state, other.outcome, other.claim = "done", "merged", None
            other.finished_at = now()
        return Job(
            service=service,
            id=row.id,
            kind=row.kind,
            key=row.key,
            arguments=row.arguments,
            delivery=row.delivery,
            created_at=row.created_at,
            failures=row.failures,
            claim=claim,
        )


def _lock_interchangeable(session: Session, job_id: int) -> dict[int, JobRow]:
    """The job and the others of its kind and key, unless they are done."""
    this = aliased(JobRow)
    unfinished = (
        sa.select(JobRow)
        .join(this, (this.kind == JobRow.kind) & (this.key == JobRow.key))
        .where(this.id == job_id, JobRow.state != "done")
        .order_by(JobRow.id)  # All workers lock in one order.
        .with_for_update(of=JobRow)
    )
    return {row.id: row for row in session.scalars(unfinished)}


def _finish(job: Job, result: str | Exception) -> None:
    with job.write() as session:
        row = session.get_one(JobRow, job.id)
        if isinstance(result, str):
            outcome = result
            row.state, row.claim, row.error, row.finished_at = "done", None, None, now()
        elif isinstance(result, Postponed | RateLimited):
            outcome = "postponed"
            seconds = result.seconds if isinstance(result, Postponed) else result.wait
            job.service.jobs.dispatch(session, row, seconds)
        else:
            error = _describe(job.service, result)
            outcome = fail(job.service, session, row, error, hopeless=isinstance(result, Refused))
        row.outcome = outcome
        job.service.jobs.unblock(session, JobRow.kind == job.kind, JobRow.key == job.key)
        tallies.count(session, "jobs", f"{job.kind} {outcome}")
    with log_context(outcome=outcome):
        _report(result, outcome)


def _describe(service: Service, error: Exception) -> str:
    if isinstance(error, UNAVAILABLE):
        error = service.database.fault(error)
    name = "" if isinstance(error, ExternalError) else f"{type(error).__name__}: "
    return without_secrets(name + str(error).partition("\n")[0], service.settings)[:500]


def _report(result: str | Exception, outcome: str) -> None:
    if isinstance(result, str):
        log.info("job done")
    elif outcome == "postponed":
        log.info("job postponed: %s", result)
    else:
        is_our_bug = not isinstance(result, (ExternalError, *UNAVAILABLE))
        level = logging.ERROR if is_our_bug or outcome == "parked" else logging.WARNING
        log.log(level, "job %s: %s", outcome, result, exc_info=result if is_our_bug else None)

"""Heartbeats, and taking over the jobs of a worker that has none."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa
from dbos import DBOS

from edgetriage.service.context import Service
from edgetriage.service.queue.runner import fail
from edgetriage.store import tallies
from edgetriage.store.base import now
from edgetriage.store.tables.work import JobRow, WorkerRow

log = logging.getLogger(__name__)


class Heartbeats:
    """Sends this worker's heartbeats and times the others', on this worker's clock alone."""

    def __init__(self, service: Service, worker: str, queues: Sequence[str]) -> None:
        self._service = service
        self._worker = worker
        self._queues = list(queues)
        self._last_change: dict[str, tuple[datetime | None, float]] = {}

    def beat(self, *, stopped: bool = False) -> None:
        with self._service.database.write() as session:
            row = WorkerRow(id=self._worker, queues=self._queues, seen_at=now(), stopped=stopped)
            session.merge(row)
            # Such as those that waited behind the job of a worker which has died.
            self._service.jobs.unblock(session)

    def restart_timers(self) -> None:
        """Restarts every timeout after a database outage, in which no worker could beat."""
        self._last_change = {}

    def take_over_silent_workers(self) -> None:
        with self._service.database.read() as session:
            rows = {row.id: row for row in session.scalars(sa.select(WorkerRow))}
            running = set(session.scalars(sa.select(JobRow.worker).filter_by(state="running")))
        pending = self._service.jobs.dbos.list_workflows(
            status="PENDING", load_input=False, load_output=False
        )
        # A worker that was given up for dead may have woken, taken a job and died without a row.
        workers = {*rows, *running, *(workflow.executor_id for workflow in pending)}
        clock, before = time.monotonic(), self._last_change
        self._last_change = {}
        for worker in filter(None, workers - {self._worker}):
            row = rows.get(worker)
            beat = row.seen_at if row else None
            last_beat, since = before.get(worker, (beat, clock))
            since = since if beat == last_beat else clock
            if (row and row.stopped) or clock - since > self._service.settings.worker_timeout:
                self._take_over(worker)
            else:
                self._last_change[worker] = (beat, since)

    def _take_over(self, worker: str) -> None:
        """Requeues the worker's jobs. If it was only stalled, it stops before its next write."""
        with self._service.database.write() as session:
            jobs = sa.select(JobRow).filter_by(state="running", worker=worker).with_for_update()
            rows = session.scalars(jobs).all()
            for row in rows:
                # This counts as a failure, so that a job which kills its workers is parked.
                row.outcome = fail(self._service, session, row, "its worker died or stalled")
            session.execute(sa.delete(WorkerRow).filter_by(id=worker))
            if rows:
                tallies.count(session, "takeovers", "", len(rows))
        DBOS.recover_workflows([worker])
        if rows:
            log.warning("took over %d jobs from the worker %s", len(rows), worker)

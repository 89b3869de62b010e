"""Puts jobs on the queue, in the caller's transaction.

A job is a row of ours, which says how it stands and who may write for it. DBOS carries its id to
one worker, by priority and then by age. Jobs of the same kind and key run one at a time, and must
be interchangeable, because one that starts stands in for all that wait.

DBOS's partitions could keep such jobs apart too, but it takes partitions in random order, whatever
their priority. So a job that finds another one running is marked as blocked, and is queued again
when that one ends.
"""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, NamedTuple

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSPortableJSONSerializer, EnqueueOptions
from sqlalchemy.orm import Session, aliased

from edgetriage.service.queue.kinds import ISSUE, JobKind
from edgetriage.store.base import now
from edgetriage.store.database import Database
from edgetriage.store.tables.work import JobRow

APPLICATION = "edgetriage"
WORKFLOW = "run_job"
# DBOS runs a job only in a process of the version that queued it, so this never changes.
APPLICATION_VERSION = "1"
BLOCKED = "blocked"

_LOWEST_PRIORITY = 20
_DISPATCHED = "dispatched jobs"
_ENQUEUE_ALL = sa.text("""
    SELECT dbos.enqueue_workflow(
        workflow_name => :workflow,
        queue_name => job.queue,
        positional_args => ARRAY[to_json(job.id)],
        delay_until_epoch_ms => CAST(extract(epoch FROM job.not_before) * 1000 AS bigint),
        priority => job.priority,
        app_version => :version,
        application_name => :application
    )
    FROM json_to_recordset(CAST(:jobs AS json))
        AS job (id bigint, queue text, not_before timestamptz, priority int)
""").bindparams(workflow=WORKFLOW, version=APPLICATION_VERSION, application=APPLICATION)


class _Entry(NamedTuple):
    id: int
    queue: str
    not_before: datetime | None
    priority: int
    """The lowest runs first."""


class Jobs:
    def __init__(self, database: Database) -> None:
        self._is_sqlite = database.is_sqlite
        DBOS.migrate(database.url.render_as_string(hide_password=False))
        self.dbos = DBOSClient(
            system_database_engine=database.engine,
            serializer=DBOSPortableJSONSerializer(),
            application_name=APPLICATION,
            retry_connection_errors=False,
        )

    def enqueue(
        self,
        session: Session,
        kind: JobKind,
        key: str = "",
        arguments: Mapping[str, Any] | None = None,
        *,
        delivery: str | None = None,
        delay: float = 0,
    ) -> None:
        """Queues a job. Its arguments are JSON, and hold ids, never a reporter's text."""
        row = JobRow(
            queue=kind.queue.name,
            kind=kind.name,
            key=key,
            arguments=dict(arguments or {}),
            delivery=delivery,
            created_at=now(),
        )
        session.add(row)
        self.dispatch(session, row, delay)

    def enqueue_issue(
        self,
        session: Session,
        repository_github_id: int,
        number: int,
        *,
        delivery: str | None = None,
        delay: float = 0,
        kind: JobKind = ISSUE,
    ) -> None:
        arguments = {"repository": repository_github_id, "number": number}
        key = issue_key(repository_github_id, number)
        self.enqueue(session, kind, key, arguments, delivery=delivery, delay=delay)

    def retry_parked(self, session: Session, ids: Sequence[int] | None = None) -> list[int]:
        """Gives a fresh set of attempts to all parked jobs, or to the named ones that failed."""
        failed = (JobRow.state == "waiting") & JobRow.error.is_not(None) & (ids is not None)
        parked = (
            sa.select(JobRow)
            .where((JobRow.state == "parked") | failed)
            .order_by(JobRow.id)
            .with_for_update()
        )
        rows = session.scalars(parked if ids is None else parked.where(JobRow.id.in_(ids))).all()
        for row in rows:
            row.failures = 0
            self.dispatch(session, row)
        return [row.id for row in rows]

    def unblock(self, session: Session, *among: sa.ColumnElement[bool]) -> None:
        """Queues the blocked jobs again whose kind and key no running job has any more."""
        other = aliased(JobRow)
        is_running = sa.exists().where(
            other.kind == JobRow.kind, other.key == JobRow.key, other.state == "running"
        )
        blocked = sa.select(JobRow).filter_by(state="waiting", outcome=BLOCKED)
        # Whoever holds the lock of such a row is about to run it, or another in its place.
        free = blocked.where(~is_running, *among).with_for_update(of=JobRow, skip_locked=True)
        for row in session.scalars(free).all():
            row.outcome = None
            self.dispatch(session, row)

    def dispatch(self, session: Session, row: JobRow, delay: float = 0) -> None:
        row.state, row.due_at = "waiting", now() + timedelta(seconds=delay)
        row.claim = row.worker = row.finished_at = None
        if _DISPATCHED not in session.info:
            sa.event.listen(session, "before_commit", self._hand_to_dbos, once=True)
        session.info.setdefault(_DISPATCHED, []).append(row)

    def _hand_to_dbos(self, session: Session) -> None:
        """Hands a transaction's jobs to DBOS together, which saves round trips in a burst."""
        session.flush()
        moment, waiting = now(), cache(partial(_waiting_in_repository, session))
        entries = [
            _Entry(
                row.id,
                row.queue,
                row.due_at if row.due_at > moment else None,
                waiting(row.kind, row.key.partition("#")[0]),
            )
            for row in session.info.pop(_DISPATCHED)
        ]
        if not self._is_sqlite:
            session.execute(
                _ENQUEUE_ALL,
                {"jobs": json.dumps([entry._asdict() for entry in entries], default=str)},
            )
            return
        for entry in entries:
            options: EnqueueOptions = {
                "workflow_name": WORKFLOW,
                "queue_name": entry.queue,
                "app_version": APPLICATION_VERSION,
                "priority": entry.priority,
            }
            if entry.not_before:
                options["delay_seconds"] = (entry.not_before - moment).total_seconds()
            self.dbos.enqueue_in_transaction(session, options, entry.id)


def _waiting_in_repository(session: Session, kind: str, repository: str) -> int:
    """Counts a repository's waiting jobs. As a priority, it lets a quiet neighbour pass a flood."""
    waiting = sa.select(JobRow.id).filter_by(state="waiting", kind=kind)
    own = waiting.where(JobRow.key.startswith(f"{repository}#")).limit(_LOWEST_PRIORITY)
    return max(session.scalar(sa.select(sa.func.count()).select_from(own.subquery())) or 0, 1)


def issue_key(repository_github_id: int, number: int) -> str:
    return f"{repository_github_id}#{number}"

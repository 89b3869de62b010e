"""A worker: it takes jobs from its queues, watches its peers, and starts the recurring jobs."""

import logging
import socket
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime

from dbos import DBOS, DBOSPortableJSONSerializer, ScheduleInput

from edgetriage.errors import InputError
from edgetriage.service.context import NO_CREDENTIALS, Service
from edgetriage.service.queue.heartbeats import Heartbeats
from edgetriage.service.queue.jobs import APPLICATION, APPLICATION_VERSION, WORKFLOW
from edgetriage.service.queue.kinds import DOWNLOADS, ISSUES, QUEUES, READER, Queue
from edgetriage.service.queue.runner import run_job
from edgetriage.service.registry import schedule
from edgetriage.store.database import UNAVAILABLE

DRAIN_SECONDS = 25
_BEATS_PER_TIMEOUT = 6
# At the first heartbeat after so long, which by default is each one.
_EMPTY_THE_LOG_SECONDS = 4
_CRON_UNITS = ((1, 60, "*/{} * * * * *"), (60, 60, "0 */{} * * * *"), (3600, 24, "0 0 */{} * * *"))

log = logging.getLogger(__name__)


def choose_queues(names: Sequence[str], *, has_credentials: bool) -> list[Queue]:
    """The named queues, or all of them."""
    known = {queue.name: queue for queue in QUEUES}
    for name in set(names) - set(known):
        raise InputError(f"there is no queue {name!r}: choose from {', '.join(known)}")
    # Issues wait for their files and for the reader, so whoever serves them serves those too.
    names = [*names, DOWNLOADS.name, READER.name] if ISSUES.name in names else names
    queues = [known[name] for name in dict.fromkeys(names)] or list(QUEUES)
    if not has_credentials and any(queue.needs_github for queue in queues):
        raise InputError(f"{NO_CREDENTIALS}; only the queues reruns, chores and reader need none")
    return queues


@contextmanager
def working(service: Service, queues: Sequence[Queue]) -> Iterator[None]:
    """Works until the block ends, and then drains. DBOS allows one worker in a process."""
    worker = f"{socket.gethostname()}-{uuid.uuid4().hex[:8]}"
    names = [queue.name for queue in queues]
    heartbeats = Heartbeats(service, worker, names)
    try:
        heartbeats.beat()
        _launch(service, worker, queues)
    except UNAVAILABLE as error:
        DBOS.destroy(destroy_registry=True)
        raise service.database.fault(error) from None
    drained = threading.Event()
    supervisor = threading.Thread(
        target=_supervise,
        args=(service, heartbeats, drained),
        name="supervisor",
        daemon=True,
    )
    supervisor.start()
    log.info("worker %s serves the queues %s", worker, ", ".join(names))
    try:
        yield
    finally:
        log.info("draining")
        service.stopping.set()
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=DRAIN_SECONDS)
        drained.set()
        supervisor.join(DRAIN_SECONDS)
        with suppress(*UNAVAILABLE):
            heartbeats.beat(stopped=True)
        log.info("stopped")


def _launch(service: Service, worker: str, queues: Sequence[Queue]) -> None:
    DBOS(
        config={
            "name": APPLICATION,
            "application_version": APPLICATION_VERSION,
            "executor_id": worker,
            "system_database_url": service.database.url.render_as_string(hide_password=False),
            "system_database_engine": service.database.engine,
            "serializer": DBOSPortableJSONSerializer(),
            "use_listen_notify": False,
            "log_level": "WARNING",
        }
    )

    # One step that can be repeated, so that any release can resume another's jobs.
    @DBOS.step(name="run")
    def step(job_id: int) -> None:
        run_job(service, worker, job_id)

    @DBOS.workflow(name=WORKFLOW, max_recovery_attempts=None)
    def workflow(job_id: int) -> None:
        step(job_id)

    intervals = schedule(service.settings)

    @DBOS.step(name="enqueue")
    def enqueue(name: str) -> None:
        with service.database.write() as session:
            service.jobs.enqueue(session, next(kind for kind in intervals if kind.name == name))

    @DBOS.workflow(name="start_recurring_job")
    def start_recurring_job(_: datetime, name: str) -> None:
        enqueue(name)

    DBOS.listen_queues([queue.name for queue in queues])
    # Registered before the launch, a queue is served at once rather than a second later.
    for queue in queues:
        service.jobs.dbos.register_queue(
            queue.name,
            worker_concurrency=queue.slots or service.settings.worker_slots,
            polling_interval_sec=queue.poll_seconds,
        )
    DBOS.launch()
    for kind in (kind for kind in intervals if kind.queue in queues):
        entry = ScheduleInput(schedule_name=kind.name, workflow_fn=start_recurring_job)
        DBOS.apply_schedules([{**entry, "schedule": _cron(intervals[kind]), "context": kind.name}])
        enqueue(kind.name)  # Once now, for what an outage has missed.


def _supervise(
    service: Service,
    heartbeats: Heartbeats,
    drained: threading.Event,
) -> None:
    emptied_at = time.monotonic()
    while not drained.is_set():
        try:
            heartbeats.beat()
            if not service.stopping.is_set():
                heartbeats.take_over_silent_workers()
            if time.monotonic() - emptied_at >= _EMPTY_THE_LOG_SECONDS:
                service.database.empty_write_ahead_log()
                emptied_at = time.monotonic()
        except Exception as error:
            heartbeats.restart_timers()
            if isinstance(error, UNAVAILABLE):
                log.warning("%s", service.database.fault(error))
            elif not service.stopping.is_set():
                log.exception("could not check on the other workers")
        drained.wait(service.settings.worker_timeout / _BEATS_PER_TIMEOUT)


def _cron(seconds: float) -> str:
    """A cron expression, with seconds, that fires at least that often."""
    for unit, per_next_unit, pattern in _CRON_UNITS:
        if seconds < unit * per_next_unit:
            return pattern.format(max(int(seconds // unit), 1))
    return "0 0 0 * * *"

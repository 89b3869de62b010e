"""GET /metrics. All but the count of deliveries come from the database, and cover every worker."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate

import sqlalchemy as sa
from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from sqlalchemy.orm import Session

from edgetriage.service.context import Service
from edgetriage.service.queue.health import queue_health
from edgetriage.service.queue.rate_limits import HOUR
from edgetriage.store.base import now
from edgetriage.store.tables.work import BudgetRow, TallyRow, WriteRow
from edgetriage.store.tallies import SECONDS_BUCKETS
from edgetriage.web.health import WriteProbe


class Metrics(Collector):
    def __init__(self, service: Service, probe: WriteProbe) -> None:
        self._service, self._probe = service, probe
        self.registry = CollectorRegistry()
        self.registry.register(self)
        self.deliveries = Counter(
            "edgetriage_deliveries",
            "Deliveries to this process: queued, ignored, repeated, or the status of a refusal.",
            ["result"],
            registry=self.registry,
        )

    def collect(self) -> Iterator[Metric]:
        try:
            with self._service.database.read() as session:
                stored = [*self._queues(session), *_tallies(session), *_budgets(session)]
        except sa.exc.SQLAlchemyError:
            stored = []
        is_up = bool(stored) and self._probe.is_writable()
        yield GaugeMetricFamily("edgetriage_database_up", "1 if it takes writes.", int(is_up))
        yield from stored

    def _queues(self, session: Session) -> Iterator[Metric]:
        jobs = _gauge("queue_jobs", "Jobs that are not done.", "queue", "state")
        age = _gauge("queue_age_seconds", "How long the most overdue job has been due.", "queue")
        workers = _gauge("queue_workers", "Live workers that serve the queue.", "queue")
        for queue in queue_health(session, self._service.settings):
            for state in ("waiting", "running", "parked"):
                jobs.add_metric([queue.name, state], getattr(queue, state))
            age.add_metric([queue.name], queue.oldest_seconds)
            workers.add_metric([queue.name], queue.workers)
        yield from (jobs, age, workers)


def router(metrics: Metrics) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.get("/metrics")
    def scrape() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return routes


def _gauge(name: str, description: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"edgetriage_{name}", description, labels=labels)


def _tallies(session: Session) -> Iterator[Metric]:
    tallies: dict[str, dict[str, float]] = defaultdict(dict)
    for row in session.scalars(sa.select(TallyRow).order_by(TallyRow.label)):
        tallies[row.name][row.label] = row.value
    jobs = CounterMetricFamily("edgetriage_jobs", "Runs of jobs.", labels=["kind", "outcome"])
    for label, value in tallies["jobs"].items():
        jobs.add_metric(label.split(" ", 1), value)
    yield jobs
    taken = sum(tallies["takeovers"].values())
    yield CounterMetricFamily("edgetriage_takeovers", "Jobs taken from dead workers.", taken)
    yield _time_to_comment(tallies["time_to_comment"])


def _time_to_comment(tally: Mapping[str, float]) -> Metric:
    counts = accumulate(tally.get(str(bound), 0) for bound in SECONDS_BUCKETS)
    return HistogramMetricFamily(
        "edgetriage_time_to_comment_seconds",
        "From a delivery to the new answer that it led to.",
        buckets=list(zip(map(floatToGoString, SECONDS_BUCKETS), counts, strict=True)),
        sum_value=tally.get("sum", 0),
    )


def _budgets(session: Session) -> Iterator[Metric]:
    by = "installation"
    remaining = _gauge("github_requests_remaining", "What GitHub last said is left this hour.", by)
    blocked = _gauge("github_blocked_seconds", "How long GitHub has told us to wait.", by)
    writes = _gauge("github_writes_last_hour", "Writes that count against the pace.", by)
    moment = now()
    recent = sa.select(WriteRow.installation_id, sa.func.count()).where(WriteRow.at > moment - HOUR)
    written = dict(session.execute(recent.group_by(WriteRow.installation_id)).all())
    for budget in session.scalars(sa.select(BudgetRow)):
        labels = [str(budget.installation_id)]
        if budget.remaining is not None:
            remaining.add_metric(labels, budget.remaining)
        wait = (budget.blocked_until or moment) - moment
        blocked.add_metric(labels, max(wait.total_seconds(), 0))
        writes.add_metric(labels, written.get(budget.installation_id, 0))
    yield from (remaining, blocked, writes)

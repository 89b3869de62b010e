"""Jobs that fail, and jobs that are over."""

import re

import pytest

from edgetriage.store.tables.work import DeliveryRow, JobRow
from tests.running_service import wait_for
from tests.samples import resized

pytestmark = pytest.mark.slow


def test_a_job_that_keeps_failing_is_parked_blocks_no_other_and_can_be_retried(start, database_url):
    service = start(database_url=database_url, job_attempts=3, worker_slots=1)
    repo = service.add_repository("acme/executorch")
    service.hub.faults.inject("502-before", "GET", "/issues/1$", times=1000)
    failing, healthy = (repo.open_issue("It crashes", resized()) for _ in "12")
    service.settle()
    assert (failing.bot_comments, len(healthy.bot_comments)) == ([], 1)
    assert service.hub.faults.struck == ["502-before"] * 3
    assert service.metric("queue_jobs", queue="issues", state="parked") == 1

    _, listing = service.run("jobs", "list")
    [job] = re.findall(r"job (\d+) \(issue acme/executorch#1\) was parked .*\n.*502", listing)
    status, refusal = service.run("jobs", "retry", job, 999)
    assert (status, "job 999 is not parked" in refusal) == (2, True)
    service.hub.faults.clear()
    assert service.run("jobs", "retry", job) == (0, f"Queued again: {job}\n")
    service.settle()
    assert len(failing.bot_comments) == 1
    assert service.rows(JobRow, state="parked") == []


def test_a_job_that_kills_its_workers_is_parked(start):
    service = start(job_attempts=1)
    with service.hub.faults.holding("GET", "/permission$") as gate:
        service.add_repository().open_issue("It crashes", resized())
        assert gate.reached.wait(120)
        service.server.kill()
    service.serve()
    service.settle()
    [job] = service.rows(JobRow, kind="issue", state="parked")
    assert job.error == "its worker died or stalled"


def test_finished_jobs_and_deliveries_are_pruned_and_all_else_is_kept(start, database_url):
    service = start(database_url=database_url, job_attempts=1, retention_days=3 / 86_400)
    repo = service.add_repository()
    service.hub.faults.inject("502-before", "GET", "/issues/1$", times=1000)
    _, answered = (repo.open_issue("It crashes", resized()) for _ in "12")
    service.settle()

    def workflows():
        table = "workflow_status" if service.database.is_sqlite else "dbos.workflow_status"
        with service.database.engine.connect() as connection:
            return connection.exec_driver_sql(f"SELECT queue_name FROM {table}").scalars().all()

    wait_for(lambda: [job.state for job in service.rows(JobRow, kind="issue")] == ["parked"])
    wait_for(lambda: not service.rows(DeliveryRow) and "issues" not in workflows())
    assert service.stored(repo, answered).outcome == "diagnosed"
    assert service.metric("jobs_total", kind="issue", outcome="commented") == 1

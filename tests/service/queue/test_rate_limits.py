"""Rate limits, across workers."""

from datetime import timedelta
from itertools import pairwise

import pytest

from edgetriage.store.base import now
from edgetriage.store.tables.work import JobRow, WriteRow
from tests.running_service import wait_for
from tests.samples import resized

pytestmark = pytest.mark.slow


def put_off(service, repo):
    """The repository's jobs that wait for more than half an hour."""
    far = now() + timedelta(minutes=30)
    jobs = service.rows(JobRow, kind="issue", state="waiting")
    return [job for job in jobs if job.arguments["repository"] == repo.id and job.due_at > far]


@pytest.mark.parametrize("kind", ["primary-403", "primary-429", "secondary-403", "secondary-429"])
def test_a_short_limit_is_waited_out_and_is_no_failure(service, repo, kind):
    service.hub.faults.inject(kind, "POST", "/comments$")
    issue = repo.open_issue("It crashes", resized())
    service.settle()
    assert len(issue.bot_comments) == 1
    assert not any(job.failures for job in service.rows(JobRow))


def test_an_hours_limit_holds_its_installation_in_all_workers_and_no_slot(start, database_url):
    service = start(database_url=database_url, worker_slots=1)
    limited, free = (service.add_repository(installation=number) for number in (1, 2))
    service.settle()
    service.hub.faults.retry_after = 3600
    service.hub.faults.inject("secondary-429", "GET", f"{limited.full_name}/issues/")
    limited.open_issue("It crashes", resized())
    wait_for(lambda: put_off(service, limited))
    service.worker()
    asked = len(service.hub.requests)
    for _ in range(6):
        limited.open_issue("It crashes", resized())
    other = free.open_issue("It crashes", resized())
    wait_for(lambda: other.bot_comments and len(put_off(service, limited)) == 7)
    assert not [one for one in service.hub.requests[asked:] if limited.full_name in one.path]
    assert service.metric("github_blocked_seconds", installation="1") > 1800


@pytest.mark.parametrize("left_for_the_second", [0, 1])
def test_a_spent_budget_stops_requests_before_github_has_to_refuse_them(start, left_for_the_second):
    service = start()
    repo = service.add_repository()
    service.settle()
    for_a_new_issue = 3  # the issue, its author's rights and our comment
    service.hub.limits.requests_per_hour = (
        for_a_new_issue
        + left_for_the_second
        + sum(
            request.path.startswith(("/repos", "/installation"))
            for request in service.hub.api_requests()
        )
    )
    first = repo.open_issue("It crashes", resized())
    service.settle()
    repo.open_issue("It crashes too", resized())
    wait_for(lambda: put_off(service, repo), explain=service.logs)
    assert len(first.bot_comments) == 1
    assert {request.status for request in service.hub.api_requests()} == {200, 201}


def test_workers_share_the_pace_of_writes(start, database_url):
    service = start(database_url=database_url, writes_per_minute=120, writes_per_hour=5)
    service.worker()
    service.hub.limits.writes_per_hour = 5
    busy, other = (service.add_repository(installation=number) for number in (1, 2))
    issues = [busy.open_issue("It crashes", resized()) for _ in range(8)]
    elsewhere = other.open_issue("It crashes", resized())
    wait_for(lambda: len(put_off(service, busy)) == 3, explain=service.logs)
    wait_for(lambda: sum(len(issue.bot_comments) for issue in (*issues, elsewhere)) == 6)
    assert {request.status for request in service.hub.writes()} == {201}

    turns = sorted(write.at for write in service.rows(WriteRow, installation_id=1))
    assert min(later - earlier for earlier, later in pairwise(turns)) >= timedelta(seconds=0.5)
    returns = sorted(job.due_at for job in put_off(service, busy))
    assert min(later - earlier for earlier, later in pairwise(returns)) > timedelta(minutes=11)

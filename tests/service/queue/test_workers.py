"""Several real processes on one database."""

import shutil
import signal
from pathlib import Path

import httpx
import pytest

import edgetriage
from edgetriage.store.tables.work import JobRow, WorkerRow
from tests.running_service import wait_for
from tests.samples import resized

pytestmark = pytest.mark.slow

NO_CREDENTIALS = {"app_id": None, "app_private_key_file": None}


@pytest.fixture
def web(start, database_url):
    """A service whose web process leaves the issues to workers."""
    service = start(database_url=database_url, serve=False, github_timeout=300)
    service.serve("--queue", "chores", **NO_CREDENTIALS)
    return service


def posts(service):
    return [request for request in service.hub.writes() if request.method == "POST"]


def stall(service, worker):
    """Stops a worker between transactions: on SQLite, one stopped inside would block everyone."""
    with service.database.write():
        worker.signal(signal.SIGSTOP)
        # Its threads run on for a moment, in which one could take the lock.
        threads = Path(f"/proc/{worker.popen.pid}/task")
        wait_for(lambda: all("(stopped)" in one.read_text() for one in threads.glob("*/status")))


def test_a_peer_finishes_the_job_of_a_killed_worker(web):
    repo, first = web.add_repository(), web.worker()
    with web.hub.faults.holding("GET", "/permission$") as gate:
        issue = repo.open_issue("It crashes", resized())
        assert gate.reached.wait(120)
        first.kill()
    issue.edit(body=resized(16, 64))
    web.worker()
    web.settle()
    [comment] = issue.bot_comments
    assert "64" in comment.body
    assert web.metric("takeovers_total") >= 1


def test_a_stalled_worker_stops_before_it_writes_and_then_works_again(web):
    repo, first = web.add_repository(), web.worker()
    url = web.hub.attach("log.txt", resized().encode())
    with web.hub.faults.holding("GET", "/user-attachments/") as gate:
        issue = repo.open_issue("It crashes", f"[log.txt]({url})")
        assert gate.reached.wait(120)
        stall(web, first)
    second = web.worker()
    wait_for(lambda: issue.bot_comments, explain=web.logs)
    first.signal(signal.SIGCONT)
    wait_for(lambda: '"kind": "download"' in first.log(), explain=first.log)
    web.settle()
    assert len(posts(web)) == 1
    assert second.stop() == 0
    later = repo.open_issue("It crashes too", resized())
    web.settle()
    assert len(later.bot_comments) == 1


def test_a_double_that_slips_through_is_removed(web):
    repo, first = web.add_repository(), web.worker("--queue", "issues")
    with web.hub.faults.holding("POST", "/comments$") as gate:
        issue = repo.open_issue("It crashes", resized())
        assert gate.reached.wait(120)
        stall(web, first)
        web.worker("--queue", "issues")
        web.settle()
        [kept] = issue.bot_comments
    wait_for(lambda: len(issue.bot_comments) == 2)
    first.signal(signal.SIGCONT)
    wait_for(lambda: issue.bot_comments == [kept], explain=web.logs)
    issue.comment("Now this: " + resized(16, 70), author="reporter")
    web.settle()
    assert "70" in kept.body


def test_sigterm_finishes_the_running_job_and_leaves_the_rest(start, database_url):
    service = start(database_url=database_url, worker_slots=1)
    repo = service.add_repository()
    with service.hub.faults.holding("POST", "/comments$") as gate:
        running = repo.open_issue("It crashes", resized())
        assert gate.reached.wait(120)
        waiting = repo.open_issue("It crashes too", resized())
        service.hub.webhooks.flush()
        service.server.signal(signal.SIGTERM)
        wait_for(lambda: "draining" in service.server.log())
        with pytest.raises(httpx.TransportError):
            service.http.get("/readyz")
    assert service.server.popen.wait(120) == 0
    assert (len(running.bot_comments), waiting.bot_comments) == (1, [])
    assert service.rows(JobRow, kind="issue", state="running") == []
    service.serve()
    service.settle()
    assert len(waiting.bot_comments) == 1
    wait_for(lambda: len(service.rows(WorkerRow)) == 1)


def test_jobs_survive_an_upgrade(start, tmp_path):
    service = start(serve=False)
    service.serve("--queue", "chores")
    repo, old = service.add_repository(), service.worker(fresh=True, worker_slots=1)
    with service.hub.faults.holding("GET", "/permission$") as gate:
        issues = [repo.open_issue("It crashes", resized()) for _ in "12"]
        assert gate.reached.wait(120)
        service.hub.webhooks.flush()
        old.kill()
    service.server.kill()

    # DBOS would take its version from the source of the workflow, so that is what changes.
    package = shutil.copytree(Path(edgetriage.__file__).parent, tmp_path / "app" / "edgetriage")
    (tmp_path / "knowledge").symlink_to(Path(edgetriage.__file__).parents[2] / "knowledge")
    source = package / "service" / "queue" / "worker.py"
    newer = 'log.info("the newer release")\n        step(job_id)\n'
    source.write_text(source.read_text().replace("step(job_id)\n", newer))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(package.parent))
        service.serve(fresh=True)
    service.settle()
    assert "the newer release" in service.server.log()
    assert [len(issue.bot_comments) for issue in issues] == [1, 1]


def test_a_quiet_repository_passes_a_flood_which_keeps_its_order(start, database_url):
    service = start(database_url=database_url, worker_slots=1)
    flooded, quiet = (service.add_repository(installation=number) for number in (1, 2))
    service.settle()
    with service.hub.faults.holding("POST", "/comments$") as gate:
        flooded.open_issue("It crashes", resized())
        assert gate.reached.wait(120)
        for _ in range(12):
            flooded.open_issue("It crashes", resized())
            service.hub.webhooks.flush()
        quiet.open_issue("It crashes", resized())
        service.hub.webhooks.flush()
    service.settle()
    answered = sorted([*flooded.issues, *quiet.issues], key=lambda it: it.bot_comments[0].id)
    assert answered == [*flooded.issues[:2], *quiet.issues, *flooded.issues[2:]]


def test_an_issue_has_one_job_at_a_time_and_the_next_follows_it(web):
    repo = web.add_repository()
    web.worker(), web.worker()
    with web.hub.faults.holding("POST", "/comments$") as gate:
        issue = repo.open_issue("It crashes", resized())
        assert gate.reached.wait(120)
        for width in (64, 96):
            issue.edit(body=resized(16, width))
        other = repo.open_issue("It crashes too", resized())
        wait_for(lambda: other.bot_comments)
        wait_for(lambda: len(web.rows(JobRow, outcome="blocked")) == 2)
        assert issue.bot_comments == []
    web.settle()
    [comment] = issue.bot_comments
    assert "96" in comment.body

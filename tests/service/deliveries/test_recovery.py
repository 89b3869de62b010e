"""Events that never reached the webhook."""

import sqlite3
import subprocess
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

import pytest

from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.tables.work import JobRow
from edgetriage.store.threads import find_repository
from tests.running_service import Service, wait_for
from tests.samples import resized

pytestmark = pytest.mark.slow


def next_second():
    """GitHub dates in whole seconds, so an issue of this second may be older than the install."""
    second = datetime.now(UTC).second
    wait_for(lambda: datetime.now(UTC).second != second)


def sweeps_pass(service):
    def count():
        return len(service.rows(JobRow, kind="sweep", state="done"))

    before = count()
    wait_for(lambda: count() >= before + 2, explain=service.logs)
    service.settle()


@contextmanager
def database_down(service, request):
    if service.database.is_sqlite:
        with service.database.write():
            yield
    else:
        cluster = request.getfixturevalue("postgres")
        cluster.crash()
        try:
            yield
        finally:
            cluster.start()


def test_with_the_database_down_the_webhook_says_so_and_the_event_is_recovered(
    start, database_url, request
):
    service = start(database_url=database_url, recovery_interval=2)
    repo = service.add_repository()
    service.settle()
    with database_down(service, request):
        issue = repo.open_issue("It crashes", resized())
        service.hub.webhooks.flush()
        assert service.hub.webhooks.deliveries[-1].status_code == 503
        assert service.http.get("/readyz").status_code == 503
        assert service.http.get("/healthz").status_code == 200
        assert service.metric("database_up") == 0
    wait_for(lambda: issue.bot_comments, explain=service.logs)
    service.settle()
    assert len(issue.bot_comments) == 1
    assert service.http.get("/readyz").status_code == 200


def test_deliveries_missed_before_the_first_start_are_asked_for_again(start):
    service = start(serve=False, recovery_interval=2)
    repo = service.add_repository()
    old = repo.open_issue("Backlog", resized(), deliver=False)
    new = repo.open_issue("It crashes", resized())
    service.serve()
    wait_for(lambda: new.bot_comments, explain=service.logs)
    sweeps_pass(service)
    asked = [one for one in service.hub.api_requests() if one.path.endswith("/attempts")]
    sweeps_pass(service)
    assert asked == [one for one in service.hub.api_requests() if one.path.endswith("/attempts")]
    assert (len(new.bot_comments), old.bot_comments) == (1, [])


def test_the_sweep_finds_what_has_no_delivery_and_spares_the_backlog(start, database_url):
    service = start(database_url=database_url, app=False, recovery_interval=1)
    repo = service.add_repository(installation=None)
    last_year = datetime.now(UTC) - timedelta(days=365)
    old = repo.open_issue("Backlog", resized(), created_at=last_year, deliver=False)
    known = repo.open_issue("It crashes", resized())
    service.settle()
    next_second()
    with service.hub.webhooks.dropped():
        unseen = repo.open_issue("It crashes too", resized())
        known.edit(body=resized(16, 96))
        old.comment("Any news?", author="reporter")
    wait_for(lambda: unseen.bot_comments and "96" in known.bot_comments[0].body)
    wait_for(lambda: service.stored(repo, old))
    sweeps_pass(service)
    assert old.bot_comments == []

    jobs = len(service.rows(JobRow, kind="issue"))
    sweeps_pass(service)
    assert len(service.rows(JobRow, kind="issue")) == jobs


@pytest.mark.parametrize("app", [True, False])
def test_a_repository_that_never_sent_a_delivery_is_found_and_swept(start, app):
    service = start(serve=False, app=app, recovery_interval=1, repositories="acme/executorch")
    repo = service.add_repository("acme/executorch")
    service.hub.webhooks.deliveries.clear()
    old = repo.open_issue("Backlog", resized(), deliver=False)
    next_second()
    service.serve()
    wait_for(lambda: service.rows(RepositoryRow), explain=service.logs)
    next_second()
    new = repo.open_issue("It crashes", resized(), deliver=False)
    wait_for(lambda: new.bot_comments, explain=service.logs)
    assert old.bot_comments == []


def test_an_uninstallation_that_we_never_heard_of_erases_but_another_apps_key_does_not(start):
    service = start(recovery_interval=0.1)
    ours, others = (service.add_repository(installation=number) for number in (1, 2))
    wait_for(lambda: len(service.rows(RepositoryRow, app_id=service.hub.app_id)) == 2)
    assert service.server.stop() == 0
    with service.database.write() as session:
        find_repository(session, others.id).app_id += 1
    service.hub.world.installations.clear()
    service.serve()
    wait_for(lambda: not service.rows(RepositoryRow, github_id=ours.id), explain=service.logs)
    assert service.rows(RepositoryRow, github_id=others.id)


def test_a_restored_backup_catches_up_and_says_nothing_twice(start, database_url, request):
    """The commands are those of docs/operations.md."""
    service = start(database_url=database_url)
    repo = service.add_repository()
    before = repo.open_issue("It crashes", resized())
    service.settle()
    next_second()
    backup = service.directory / "backup"
    with service.hub.faults.holding("POST", "/comments$") as gate:
        during = repo.open_issue("It crashes too", resized())
        assert gate.reached.wait(120)
        if service.database.is_sqlite:
            with closing(sqlite3.connect(service.database.url.database)) as connection:
                connection.execute(f"VACUUM INTO '{backup}'")
        else:
            cluster = request.getfixturevalue("postgres")
            dump = [cluster.programs / "pg_dump", "--format=custom", f"--file={backup}"]
            subprocess.run([*dump, database_url], check=True)
    after = repo.open_issue("It crashes as well", resized())
    service.settle()
    service.server.kill()

    restored_url = f"sqlite:///{backup}" if service.database.is_sqlite else cluster.new_database()
    if not service.database.is_sqlite:
        restore = [cluster.programs / "pg_restore", "--no-owner", f"--dbname={restored_url}"]
        subprocess.run([*restore, backup], check=True)
    directory = service.directory / "restored"
    directory.mkdir()
    with Service(
        directory, service.hub, database_url=restored_url, recovery_interval=2
    ) as restored:
        assert restored.stored(repo, before).outcome == "diagnosed"
        assert restored.stored(repo, after) is None
        restored.serve()
        wait_for(lambda: restored.stored(repo, after), explain=restored.logs)
        restored.settle()
        assert all(restored.stored(repo, issue).answered_at for issue in (before, during, after))
    assert len(service.hub.writes()) == 3

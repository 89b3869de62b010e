import gzip
import signal
from datetime import timedelta

import pytest

from edgetriage.store.base import now
from edgetriage.store.tables.issues import IssueRow, PostRow
from tests import samples
from tests.running_service import QUICK, wait_for

pytestmark = pytest.mark.slow

NAME = "acme/executorch"
BEARER = {"Authorization": f"Bearer {QUICK['dashboard_token']}"}


def past(repo, body, days=30, **options):
    filed = now() - timedelta(days=days)
    return repo.open_issue("It fails", body, created_at=filed, deliver=False, **options)


def requests(service, ending):
    return [
        one for one in service.hub.api_requests() if one.path.partition("?")[0].endswith(ending)
    ]


@pytest.fixture
def idle(start):
    """Settings and a GitHub, with no service running."""
    return start(serve=False)


def test_issues_comments_and_attachments_are_read_and_nothing_is_written(start, database_url):
    service = start(serve=False, database_url=database_url)
    repo = service.add_repository(NAME)
    past(repo, samples.resized()).comment("I will look.", "maya", deliver=False)
    log = service.hub.attach("log.txt.gz", gzip.compress(samples.missing_operator().encode()))
    past(repo, "It fails.").comment(f"[log.txt.gz]({log})", deliver=False)
    past(repo, samples.FEATURE_REQUEST).comment("Me too.", "stranger", deliver=False)
    past(repo, samples.UNKNOWN_ERROR)
    past(repo, samples.resized(), pull_request=True)
    past(repo, samples.resized(), author="nightly[bot]")
    status, output = service.run("backfill", NAME)
    assert status == 0, output
    assert "would have answered 2 of 4 issues (50%)" in output
    lines = [line.split() for line in output.splitlines()]
    assert ["1", "1", "static-input-resized"] in lines
    assert ["1", "1", "operator-not-registered"] in lines
    assert [row.number for row in service.rows(IssueRow) if row.maintainer_answered_at] == [1]

    service.serve()
    service.settle()
    assert len(service.http.get("/api/classes", headers=BEARER).json()) == 2
    assert service.hub.writes() == []


def test_it_counts_only_the_comments_that_it_would_have_made(idle):
    repo = idle.add_repository(NAME)
    past(repo, samples.resized(), author="maya")
    past(repo, samples.resized(), author="noisy")
    closed = past(repo, "Logs follow.")
    closed.close()
    closed.comment(samples.resized(), deliver=False)
    fixed = past(repo, samples.resized())
    fixed.comment("Export it again.", "maya", deliver=False)
    fixed.comment("That worked, thanks.", deliver=False)
    fixed.close()
    (idle.directory / "edgetriage.toml").write_text("[defaults]\nskip_authors = ['noisy']")
    assert "would have answered 1 of 4 issues" in idle.run("backfill", NAME)[1]
    assert [row.number for row in idle.rows(IssueRow, would_answer=True)] == [fixed.number]


def test_since_is_the_day_of_filing(idle):
    repo = idle.add_repository(NAME)
    past(repo, samples.resized(), days=30).comment("Still so.", deliver=False)
    past(repo, samples.resized(), days=2)
    idle.run("backfill", NAME, "--since", f"{now() - timedelta(days=10):%Y-%m-%d}")
    assert [row.number for row in idle.rows(IssueRow)] == [2]


def test_it_resumes_where_it_was_interrupted(idle):
    repo = idle.add_repository(NAME)
    issues = [past(repo, samples.resized(), days=300 - n) for n in range(104)]
    for issue in (issues[0], issues[100], issues[102]):
        issue.comment("More.", deliver=False)
    with idle.hub.faults.holding("GET", "/issues/103/comments") as gate:
        process = idle.spawn("backfill", NAME)
        assert gate.reached.wait(180), process.log()
        process.signal(signal.SIGINT)
        assert process.popen.wait(180) == 130
    assert "the same command goes on" in process.log()
    assert len(idle.rows(IssueRow)) == 102
    idle.hub.requests.clear()
    status, output = idle.run("backfill", NAME)
    assert (status, "2 stored, 2 unchanged" in output, "104 of 104" in output) == (0, True, True)
    assert (len(requests(idle, "/issues")), len(requests(idle, "/comments"))) == (1, 1)


@pytest.mark.parametrize("fault", ["secondary-403", "secondary-429", "502-before"])
def test_it_waits_out_limits_and_faults(idle, fault):
    past(idle.add_repository(NAME), samples.resized())
    idle.hub.faults.retry_after = 1
    idle.hub.faults.inject(fault, path="/issues$", times=2)
    status, output = idle.run("backfill", NAME)
    assert (status, len(idle.rows(IssueRow)), len(requests(idle, "/issues"))) == (0, 1, 3)
    assert ("Waiting" in output) == fault.startswith("secondary")


def test_it_stops_asking_before_the_budget_is_overdrawn(start):
    service = start(serve=False, app=False)
    repo = service.add_repository(NAME)
    for _ in range(9):
        past(repo, samples.resized()).comment("More.", deliver=False)
    service.hub.limits.requests_per_hour = 5
    process = service.spawn("backfill", NAME)
    wait_for(lambda: "Waiting" in process.log(), explain=process.log)
    assert [one.status for one in service.hub.api_requests()] == [200] * 5


def test_a_lasting_fault_ends_it_with_advice(idle):
    idle.add_repository(NAME)
    idle.hub.faults.inject("502-before", path="/issues$", times=99)
    status, output = idle.run("backfill", NAME, retry_delay=0.01)
    assert (status, "the same command goes on" in output) == (1, True)


def test_a_later_run_erases_what_was_deleted(idle):
    repo = idle.add_repository(NAME)
    gone, kept = past(repo, "a deleted issue"), past(repo, "a kept issue")
    comment = kept.comment("a deleted comment", deliver=False)
    idle.run("backfill", NAME)
    assert len(idle.rows(PostRow)) == 3
    gone.delete()
    comment.delete()
    idle.run("backfill", NAME)
    assert [post.text for post in idle.rows(PostRow)] == ["a kept issue"]


def test_the_webhook_erases_back_filled_text_too(start):
    service = start()
    repo = service.add_repository(NAME)
    deleted, kept = past(repo, samples.resized(7001, 7002)), past(repo, "the kept words")
    comment = kept.comment(samples.UNKNOWN_ERROR, deliver=False)
    service.run("backfill", NAME)
    assert all(text in service.everything_stored() for text in ("old_size: 7001", "flux table"))
    deleted.delete()
    comment.delete()
    service.settle()
    stored = service.everything_stored()
    assert [text in stored for text in ("old_size: 7001", "flux table", "the kept")] == [
        False,
        False,
        True,
    ]
    service.hub.uninstall(1)
    service.settle()
    assert "the kept" not in service.everything_stored()


def test_an_issue_that_the_service_follows_is_left_to_it(start):
    service = start()
    issue = service.add_repository(NAME).open_issue("It fails", samples.resized())
    service.settle()
    assert "0 stored, 1 unchanged" in service.run("backfill", NAME)[1]
    assert service.stored(issue.repository, issue).answered_at is not None


def test_a_public_repository_needs_no_credentials_and_a_private_one_says_so(idle):
    past(idle.add_repository(NAME), samples.resized()).comment("Known.", "maya", deliver=False)
    idle.add_repository("acme/secret", private=True)
    anonymous = {"app_id": None, "app_private_key_file": None}
    assert idle.run("backfill", NAME, **anonymous)[0] == 0
    assert idle.rows(IssueRow)[0].maintainer_answered_at is not None
    status, output = idle.run("backfill", "acme/secret", **anonymous)
    assert (status, "acme/secret was not found; if private" in output) == (2, True)

"""A linked file is read once, and a fault of its host changes no answer and delays no neighbour."""

import io
import threading
import zipfile
from datetime import timedelta

import pytest
import sqlalchemy as sa

from edgetriage.comment.marker import WITHDRAWN
from edgetriage.report.pictures import NO_TESSERACT
from edgetriage.service.queue.jobs import Jobs, issue_key
from edgetriage.service.queue.kinds import START_SWEEPS
from edgetriage.store.base import now
from edgetriage.store.links import is_due
from edgetriage.store.tables.commands import VerdictRow
from edgetriage.store.tables.issues import LinkRow
from edgetriage.store.tables.work import JobRow
from tests import samples
from tests.pictures import make_tesseract_fail, require_tesseract, terminal_picture
from tests.running_service import wait_for
from tests.steering import NO_KERNEL, RESIZED, answers, filed, give, reactions

LOG = samples.missing_operator().encode()


def downloads(service):
    return sum(request.kind == "file" for request in service.hub.requests)


@pytest.fixture
def endless():
    """Content that trickles until the test ends."""
    over = threading.Event()

    def chunks():
        while not over.wait(0.1):
            yield b"x"

    yield chunks
    over.set()


def test_a_file_is_downloaded_once(service, repo):
    issue = filed(service, repo, service.hub.attach("a.log", LOG))
    before = downloads(service)
    for text, author in (
        ("+1", "stranger"),
        ("Any news?", "reporter"),
        ("/triage explain", "maya"),
    ):
        give(service, issue, text, author)
    assert (downloads(service), NO_KERNEL in answers(issue)[0]) == (before, True)


@pytest.mark.parametrize("fault", ["403", "404", "primary-403", "502-before"])
def test_a_fault_of_the_host_retracts_nothing_and_only_the_reporters_edit_does(
    service, repo, fault
):
    issue = filed(
        service, repo, service.hub.gist({"a.txt": "Nothing here.", "b.log": LOG.decode()})
    )
    [answer] = answers(issue)
    service.hub.faults.inject(fault, path="^/gist|^/objects", times=99)
    give(service, issue, "+1", "stranger")
    issue.edit(f"{issue.body}\nThanks.")
    service.settle()
    assert answers(issue) == [answer]
    issue.edit("Never mind.")
    service.settle()
    assert "aten::rand" not in answers(issue)[0]


@pytest.mark.parametrize("fault", ["403", "404"])
def test_a_file_that_is_refused_once_is_still_read(service, repo, fault):
    service.hub.faults.inject(fault, path="^/objects")
    [answer] = answers(filed(service, repo, service.hub.attach("a.log", LOG)))
    assert NO_KERNEL in answer


@pytest.mark.parametrize("path", ["^/objects", "^/gists/"])
def test_a_file_that_comes_after_a_long_fault_is_answered_without_another_event(start, path):
    service = start(retry_delay=0.005)
    repo = service.add_repository()
    service.hub.faults.inject("403", path=path, times=7)
    gist = service.hub.gist({"a.txt": "Nothing here.", "b.log": LOG.decode()})
    link = gist if "gists" in path else service.hub.attach("a.log", LOG)
    assert NO_KERNEL in answers(filed(service, repo, link))[-1]


def screenshot(service):
    line = "Attempted to resize a static tensor. Expected shape (27, 4), but received (14, 4)."
    return f"ExecuTorch gives an error: ![a]({service.hub.files.paste_picture(terminal_picture(line))})"


@pytest.mark.parametrize("times", [1, 4])
def test_a_picture_is_read_after_tesseract_has_failed(start, monkeypatch, tmp_path, times):
    make_tesseract_fail(monkeypatch, tmp_path, times)
    service = start(retry_delay=0.005)
    issue = filed(
        service,
        service.add_repository(),
        f"{samples.BARE_STATUS}{samples.OWN_CALL}\n{screenshot(service)}",
    )
    # The question about a bare status names the class too, among the possible causes.
    assert "from your picture" in answers(issue)[-1] and RESIZED in answers(issue)[-1]


def test_a_picture_is_due_again_once_tesseract_is_installed(monkeypatch):
    require_tesseract()
    learned = {"problems": [{"reason": NO_TESSERACT}]}
    row = LinkRow(learned=learned, is_complete=True, knowledge_digest="same")
    assert is_due(row, "same")
    monkeypatch.setenv("PATH", "")
    assert not is_due(row, "same")


def test_a_file_that_never_comes_does_not_keep_an_answer_from_following_an_edit(start):
    service = start(job_attempts=4)
    issue = filed(service, service.add_repository(), samples.missing_operator("zq::erased.out"))
    issue.edit(f"{samples.resized()}\n{service.hub.attach('a.log', LOG, private=True)}")
    service.settle()
    said = "".join(answers(issue))
    assert (RESIZED in said, "zq::erased" in said) == (True, False)
    assert service.rows(JobRow, state="parked") == []


def test_an_answer_from_before_files_were_stored_outlasts_their_host(start):
    service = start(job_attempts=4)
    issue = filed(service, service.add_repository(), service.hub.attach("a.log", LOG))
    before = answers(issue)
    with service.database.write() as session:
        session.execute(sa.delete(LinkRow))
    service.hub.faults.inject("404", path="^/objects", times=99)
    give(service, issue, "+1", "stranger")
    assert answers(issue) == before


def test_slow_downloads_delay_neither_another_issue_nor_a_command(service, repo, endless):
    answered = filed(service, repo, samples.resized())
    for _ in range(8):
        repo.open_issue("Slow", service.hub.attach("a.log", endless))
    answered.comment(service.hub.attach("a.log", endless))
    command = answered.comment("/triage wrong", "maya")
    quick = repo.open_issue("Quick", samples.resized())
    wait_for(
        lambda: quick.bot_comments and command.reactions and RESIZED not in answers(answered)[0]
    )
    assert service.http.get("/metrics").text.count('queue="downloads"')


def test_only_the_lines_around_an_archives_errors_are_stored(service, repo):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("run.log", LOG)
        archive.writestr("accounts.txt", "zqalice\nzqbob\n")
    issue = filed(service, repo, service.hub.attach("all.zip", packed.getvalue()))
    assert (NO_KERNEL in answers(issue)[0], "zqalice" in service.everything_stored()) == (
        True,
        False,
    )


@pytest.mark.slow
@pytest.mark.parametrize("is_killed", [False, True])
def test_stopping_in_a_download_leaves_no_file_and_no_traceback(
    start, endless, tmp_path, monkeypatch, is_killed
):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    service = start()
    service.add_repository().open_issue("Slow", service.hub.attach("a.log", endless))
    wait_for(lambda: downloads(service) >= 2)
    if is_killed:
        service.server.kill()
    else:
        assert service.server.stop() == 0
    assert ("Traceback" in service.logs(), list(tmp_path.iterdir())) == (False, [])


def test_a_log_on_another_host_is_named(service, repo):
    issue = filed(service, repo, f"{samples.BARE_STATUS}\nhttps://paste.invalid/full.log")
    assert "`full.log` is on a host that I do not download from" in answers(issue)[0]


@pytest.mark.parametrize("suffix", ["", "/raw"])
@pytest.mark.parametrize("is_deleted", [False, True])
def test_what_leaves_a_gist_leaves_our_comments_and_the_store(service, repo, suffix, is_deleted):
    name = f"zq{'deleted' if is_deleted else 'edited'}{suffix[1:]}"
    gist = service.hub.gist({"a.log": samples.missing_operator(f"{name}::op.out")})
    issue = filed(service, repo, gist + suffix)
    assert name in answers(issue)[0] and name in give(service, issue, "/triage explain").reply
    if is_deleted:
        service.hub.files.delete_gist(gist)
    else:
        service.hub.files.edit_gist(gist, {"a.log": LOG.decode()})
    give(service, issue, "+1", "stranger")
    assert name not in service.everything_stored() + "".join(it.body for it in issue.bot_comments)
    assert ("aten::rand" in answers(issue)[0]) != is_deleted


def test_a_deleted_gist_is_noticed_without_any_event(start):
    service = start()
    gist = service.hub.gist({"a.log": samples.missing_operator("zqquiet::op.out")})
    issue = filed(service, service.add_repository(), gist)
    assert "zqquiet" in answers(issue)[0]
    service.hub.files.delete_gist(gist)
    jobs = Jobs(service.database)
    with service.database.write() as session:
        session.execute(sa.update(LinkRow).values(tried_at=now() - timedelta(days=30)))
        jobs.enqueue(session, START_SWEEPS)
    service.settle()
    assert "zqquiet" not in answers(issue)[0] + service.everything_stored()


@pytest.mark.parametrize("file_comes_first", [True, False])
@pytest.mark.parametrize(
    ("command", "verdicts", "stands"),
    [
        ("wrong", {NO_KERNEL: "withdrawn"}, None),
        (f"wrong {NO_KERNEL}", {NO_KERNEL: "withdrawn"}, None),
        (f"class {NO_KERNEL}", {NO_KERNEL: "confirmed"}, NO_KERNEL),
        (f"class {RESIZED}", {NO_KERNEL: "withdrawn", RESIZED: "missed"}, RESIZED),
    ],
)
def test_a_verdict_is_the_same_whether_it_or_the_file_comes_first(
    service, repo, file_comes_first, command, verdicts, stands
):
    with service.hub.faults.holding("GET", "^/objects") as gate:
        issue = repo.open_issue("It crashes", service.hub.attach("a.log", LOG))
        assert gate.reached.wait(120)
        if file_comes_first:
            gate.opened.set()
            service.settle()
        given = issue.comment(f"/triage {command}", "maya")
        service.hub.webhooks.flush()
        key = issue_key(repo.id, issue.number)
        wait_for(lambda: service.rows(JobRow, kind="issue", key=key, state="done"))
    service.settle()
    stored = service.rows(VerdictRow, issue_id=service.stored(repo, issue).id)
    assert ({row.class_id: row.verdict for row in stored}, reactions(given)) == (verdicts, ["+1"])
    standing = [answer for answer in answers(issue) if answer != WITHDRAWN]
    assert [stands in answer for answer in standing] == ([True] if stands else [])
    assert service.stored(repo, issue).outcome == ("diagnosed" if stands else "withdrawn")

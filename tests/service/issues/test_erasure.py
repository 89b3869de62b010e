"""Text that the reporter takes out of a thread leaves every comment of ours, and every row."""

import itertools
import subprocess

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from edgetriage.store.tables.commands import ResponseRow
from edgetriage.store.tables.work import JobRow
from tests import samples
from tests.running_service import wait_for
from tests.steering import answers, filed, give

_words = (
    f"zq{'abcdefghij'[n % 10]}{'klmnopqrst'[n // 10 % 10]}{'uvwxyzabcd'[n // 100]}secret"
    for n in itertools.count()
)
REPORTS = {
    "operator": lambda word: samples.missing_operator(f"custom::{word}.out"),
    "path": lambda word: (
        f"```\n[file_data_loader.cpp:93] Failed to open /data/{word}.pte: No such file or directory (2)\n```"
    ),
    "status": lambda word: samples.BARE_STATUS.replace("forward failed", f"{word} failed"),
    "unknown": lambda word: samples.UNKNOWN_ERROR.replace("flux", word),
}
STEPS = st.one_of(
    st.tuples(st.sampled_from(["comment", "attach", "edit"]), st.sampled_from(list(REPORTS))),
    st.tuples(
        st.just("command"), st.sampled_from(["explain", "mute", "unmute", "diagnose", "similar"])
    ),
    st.tuples(st.sampled_from(["delete", "blank"]), st.just("")),
)


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(first=st.sampled_from(list(REPORTS)), steps=st.lists(STEPS, min_size=2, max_size=6))
@example("operator", [("comment", "path"), ("command", "explain"), ("blank", "")])
@example("path", [("attach", "operator"), ("command", "mute"), ("delete", ""), ("blank", "")])
def test_what_the_reporter_removed_is_in_no_comment_and_no_row(service, first, steps):
    issue = filed(service, service.add_repository(), REPORTS[first](in_body := next(_words)))
    comments, removed = [], []
    for action, what in steps:
        word = next(_words)
        if action == "command":
            issue.comment(f"/triage {what}", "maya")
        elif action in ("edit", "blank"):
            removed.append(in_body)
            in_body = word
            issue.edit(REPORTS[what](word) if what else "See below.")
        elif action == "delete" and comments:
            comment, word = comments.pop(0)
            removed.append(word)
            comment.delete()
        elif what:
            text = REPORTS[what](word)
            text = service.hub.attach("a.log", text.encode()) if action == "attach" else text
            comments.append((issue.comment(text), word))
        service.settle()
    kept = service.everything_stored() + "".join(comment.body for comment in issue.bot_comments)
    assert [word for word in removed if word in kept] == []


def test_a_muted_bot_still_takes_an_erased_line_out_of_its_answer(service, repo):
    issue = filed(service, repo, REPORTS["operator"]("zqmuted"))
    give(service, issue, "/triage mute")
    assert "zqmuted" in answers(issue)[0]
    issue.edit("Removed.")
    service.settle()
    assert "zqmuted" not in answers(issue)[0]


def test_a_reply_that_waited_is_not_posted_with_text_that_was_erased_meanwhile(service, repo):
    issue = filed(service, repo, REPORTS["operator"]("zqwaited"))
    service.hub.faults.inject("502-before", "POST", "/comments$", times=99)
    issue.comment("/triage explain", "maya")
    wait_for(lambda: service.rows(ResponseRow))
    issue.edit("Removed.")
    wait_for(lambda: "Removed." in service.everything_stored())
    service.hub.faults.clear()
    service.settle()
    said = [comment.body for comment in issue.bot_comments]
    assert (len(said), "zqwaited" in service.everything_stored() + "".join(said)) == (2, False)


def test_the_search_for_leaks_sees_the_middle_of_a_long_post(service, repo):
    filed(service, repo, f"{'Before. ' * 500}zqmiddle{' After.' * 500}")
    assert "zqmiddle" in service.everything_stored()


def test_erased_text_leaves_the_database_file_and_its_write_ahead_log(service, repo):
    def on_disk():
        # Opening the files in this process would drop its SQLite locks.
        files = service.directory.glob("service.db*")
        return subprocess.run(["grep", "-q", "zqondisk", *files]).returncode == 0

    issue = filed(service, repo, REPORTS["operator"]("zqondisk"))
    wait_for(on_disk)
    issue.delete()
    service.settle()
    wait_for(lambda: not on_disk(), 30)


def test_an_edit_that_a_lock_refuses_is_not_repeated_but_made_at_the_unlocking(service, repo):
    issue = filed(service, repo, REPORTS["operator"]("zqlocked"))
    give(service, issue, "/triage explain")
    service.hub.faults.inject("403", "PATCH", times=99)
    with service.hub.faults.holding("GET", "/comments$") as gate:
        issue.edit("Removed.")
        assert gate.reached.wait(120)
        issue.lock()
    service.settle()
    assert service.rows(JobRow, state="parked") == []
    issue.label("any", "maya")
    service.settle()
    assert len([write for write in service.hub.writes()[-3:] if write.method == "PATCH"]) == 1
    service.hub.faults.clear()
    issue.unlock()
    service.settle()
    assert "zqlocked" not in "".join(comment.body for comment in issue.bot_comments)

"""`edgetriage action`, event by event, with nothing kept between runs."""

from datetime import UTC, datetime, timedelta

import pytest

from edgetriage.cli.main import run
from edgetriage.comment.marker import WITHDRAWN
from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.accounts import Caller
from tests import samples
from tests.steering import NO_KERNEL, RESIZED, Reception, answers, filed, give, reactions, replies

pytestmark = pytest.mark.slow

LONG_AGO = datetime.now(UTC) - timedelta(days=30)


def test_answers_once_and_follows_the_thread(workflow, repo):
    issue = filed(workflow, repo, samples.BARE_STATUS)
    url = workflow.hub.attach("log.txt", samples.resized(16, 48).encode())
    give(workflow, issue, f"[log.txt]({url})", "reporter")
    for delivery in list(workflow.hub.webhooks.deliveries):
        assert workflow.run(delivery.event, delivery.payload).status == 0
    question, answer = answers(issue)
    assert ("logcat" in question, RESIZED in answer, len(workflow.hub.writes())) == (True, True, 2)
    issue.comments[1].edit(samples.resized(16, 99))
    workflow.settle()
    assert [("99" in one) for one in answers(issue)] == [False, True]


def test_a_likely_answer_stands_in_the_summary_until_a_command_posts_it(workflow, repo):
    issue = filed(workflow, repo, samples.LIKELY)
    summary = workflow.runs[-1].summary
    assert (answers(issue), "A draft" in summary, "fixed input size" in summary) == ([], True, True)
    give(workflow, issue, "/triage diagnose")
    give(workflow, issue, "Thanks, I will try.", "reporter")
    assert [RESIZED in answer for answer in answers(issue)] == [True]


@pytest.mark.parametrize("person", ["maya", "tri", "reporter", "stranger"])
@pytest.mark.parametrize("command", ["help", "diagnose", "explain", "ask logs", "wrong"])
def test_each_command_runs_once_for_those_who_may(workflow, repo, command, person):
    issue = filed(workflow, repo, samples.resized())
    may = command == "help" or person in ("maya", "tri")
    reception = give(workflow, issue, f"/triage {command}", person)
    assert reception.reactions == (["+1"] if may else ["-1"])
    assert (reception.reply is not None) == (may and command != "wrong")
    assert (answers(issue) == [WITHDRAWN]) == (may and command == "wrong")
    writes = len(workflow.hub.writes())
    give(workflow, issue, "Any news?", "reporter")
    assert len(workflow.hub.writes()) == writes


def test_a_mute_is_read_from_the_thread(workflow, repo):
    issue = filed(workflow, repo, samples.FEATURE_REQUEST)
    give(workflow, issue, "/triage mute", "tri")
    give(workflow, issue, samples.resized(), "reporter")
    assert give(workflow, issue, "/triage unmute", "reporter") == Reception(["-1"], None)
    give(workflow, issue, "Please?", "reporter")
    assert answers(issue) == []
    give(workflow, issue, "/triage unmute", "maya")
    assert len(answers(issue)) == 1


def test_a_withdrawal_outlasts_edits_and_its_own_command(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    give(workflow, issue, "/triage wrong")
    assert answers(issue) == [WITHDRAWN]
    issue.comments[-1].delete()
    issue.edit(body=samples.resized(5, 600))
    workflow.settle()
    assert answers(issue) == [WITHDRAWN]


def test_a_class_that_was_set_stays_until_it_is_withdrawn(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    give(workflow, issue, f"/triage class {NO_KERNEL}")
    give(workflow, issue, "Thanks.", "reporter")
    assert [WITHDRAWN in one or NO_KERNEL in one for one in answers(issue)] == [True, True]
    give(workflow, issue, "/triage wrong")
    give(workflow, issue, "Oh.", "reporter")
    assert answers(issue) == [WITHDRAWN, WITHDRAWN]
    give(workflow, issue, f"/triage class {RESIZED}")
    give(workflow, issue, "Thanks.", "reporter")
    assert (RESIZED in answers(issue)[0], answers(issue)[1:]) == (True, [WITHDRAWN])


def test_an_edit_runs_only_what_is_new_with_the_editors_rights(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    give(workflow, issue, "/triage wrong", "stranger")
    issue.comments[-1].edit("/triage wrong\n/triage explain", by="wren")
    workflow.settle()
    assert (RESIZED in answers(issue)[0], len(replies(issue))) == (True, 1)


def test_the_last_run_stands_in_for_those_that_github_dropped(workflow, repo):
    issue = repo.open_issue("Crash", samples.resized())
    commands = [issue.comment(f"/triage {name}", author="tri") for name in ("explain", "help")]
    last = workflow.pending()[-1]
    workflow.run(last.event, last.payload)
    assert (len(answers(issue)), len(replies(issue))) == (1, 2)
    assert [reactions(one) for one in commands] == [["+1"], ["+1"]]


def test_a_deleted_answer_is_not_posted_again(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    issue.bot_comments[0].delete(by="maya")
    workflow.settle()
    assert answers(issue) == []


@pytest.mark.parametrize("command", ["similar", "rerun"])
def test_says_what_needs_the_service(workflow, repo, command):
    issue = filed(workflow, repo, samples.resized())
    assert "needs the edgetriage service" in give(workflow, issue, f"/triage {command}").reply
    assert command not in give(workflow, issue, "/triage help").reply


def test_the_backlog_and_its_commands_are_left_alone(workflow, repo):
    issue = repo.open_issue("Crash", samples.resized(), created_at=LONG_AGO, deliver=False)
    issue.comment("/triage diagnose", author="maya", created_at=LONG_AGO, deliver=False)
    give(workflow, issue, "Any news?", "reporter")
    assert workflow.hub.writes() == []
    workflow.arguments = ["--since", f"{LONG_AGO:%Y-%m-%d}"]
    give(workflow, issue, "Anyone?", "reporter")
    assert (len(answers(issue)), replies(issue)) == (1, [])


def test_shadow_mode_writes_only_the_summary(workflow, repo, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_MODE", "shadow")
    give(workflow, filed(workflow, repo, samples.resized(16, 640)), "/triage explain")
    filed(workflow, repo, samples.UNKNOWN_ERROR)
    opened, explained, unknown = (one.summary for one in workflow.runs)
    assert ("It would write a new comment" in opened, "640" in opened) == (True, True)
    assert f"**`{RESIZED}`** matched" in explained
    assert "flux table" in unknown
    assert workflow.hub.writes() == []


def test_asks_for_what_is_missing_when_the_settings_say_so(workflow, repo):
    (workflow.directory / "edgetriage.toml").write_text("[defaults]\nask_for_missing = true")
    issue = filed(workflow, repo, "It crashes on Android.")
    give(workflow, issue, "It still crashes.", "reporter")
    [question] = answers(issue)
    assert "adb logcat" in question


@pytest.mark.parametrize("fault", ["502-after", "502-before", "secondary-429"])
def test_a_fault_at_github_neither_loses_nor_doubles_a_comment(workflow, repo, fault):
    workflow.hub.faults.inject(fault, method="POST", path="/comments$", times=1)
    issue = filed(workflow, repo, samples.resized())
    workflow.hub.faults.inject(fault, method="POST", path="/comments$", times=1)
    assert give(workflow, issue, "/triage explain").reactions == ["+1"]
    assert (len(answers(issue)), len(replies(issue))) == (1, 1)


def test_nothing_runs_when_the_rights_cannot_be_checked(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    command = issue.comment("/triage wrong", author="maya")
    [event] = workflow.pending()
    workflow.hub.faults.inject("502-before", method="GET", path="/permission$", times=100)
    assert (workflow.run(event.event, event.payload).status, reactions(command)) == (1, [])
    workflow.hub.faults.clear()
    give(workflow, issue, "Any news?", "reporter")
    assert answers(issue) == [WITHDRAWN]


def test_pull_requests_and_locked_or_deleted_issues_end_quietly(workflow, repo):
    repo.open_issue("Fix", samples.resized(), pull_request=True).comment("/triage help", "maya")
    repo.open_issue("Crash", samples.resized()).lock()
    repo.open_issue("Crash", samples.resized()).delete()
    workflow.settle()
    assert (len(workflow.runs), workflow.hub.writes()) == (5, [])


def test_another_apps_token_needs_its_login(workflow, repo):
    workflow.hub.add_repository("acme/other", installation=7)
    repo.installation = 7
    workflow.token = workflow.hub.accounts.issue_token("ghs", Caller("mine[bot]", 7))
    issue = repo.open_issue("Crash", samples.resized())
    event = workflow.pending()[-1]
    done = workflow.run(event.event, event.payload)
    assert (done.status, "writes as mine[bot]" in done.log) == (2, True)
    workflow.arguments = ["--login", "mine[bot]"]
    assert (workflow.run(event.event, event.payload).status, len(answers(issue))) == (0, 1)


@pytest.mark.parametrize(
    ("event", "payload", "arguments", "said"),
    [
        ("issues", "{", [], "not JSON"),
        ("issues", "{}", [], "has no `repository`"),
        ("push", None, [], "names no issue"),
        ("workflow_dispatch", None, ["--issue", "9"], "cannot read issue 9"),
        ("workflow_dispatch", None, ["--settings", "absent.toml"], "does not exist"),
        ("workflow_dispatch", None, ["--since", "yesterday"], "--since"),
    ],
)
def test_bad_input_is_named(workflow, repo, event, payload, arguments, said):
    workflow.arguments = arguments
    done = workflow.run(event, payload or {"repository": shapes.repository(repo)})
    assert (done.status, done.log.count("\n"), said in done.log) == (2, 1, True), done.log


def test_outside_a_workflow_it_says_so(monkeypatch, capsys):
    monkeypatch.delenv("GITHUB_EVENT_PATH", raising=False)
    assert run(["action"]) == 2
    assert "runs in GitHub Actions" in capsys.readouterr().err


def test_a_declined_withdrawal_silences_nothing(workflow, repo):
    commented, edited = (filed(workflow, repo, "It crashes.") for _ in range(2))
    for issue in (commented, edited):
        assert give(workflow, issue, "/triage wrong").reactions == ["confused"]
    give(workflow, commented, samples.resized(), "reporter")
    edited.edit(body=samples.resized())
    workflow.settle()
    assert (len(answers(commented)), len(answers(edited))) == (1, 1)


def test_a_deletion_is_remembered_by_later_runs(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    give(workflow, issue, "/triage wrong")
    issue.bot_comments[0].delete(by="maya")
    give(workflow, issue, samples.resized(3, 800), "reporter")
    assert answers(issue) == []
    give(workflow, issue, samples.missing_operator(), "reporter")
    assert answers(issue) == []
    give(workflow, issue, "/triage diagnose")
    assert [NO_KERNEL in one for one in answers(issue)] == [True]


def test_rewording_an_old_withdrawal_leaves_a_later_answer(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    give(workflow, issue, "/triage wrong")
    command = issue.comments[-1]
    give(workflow, issue, samples.missing_operator(), "reporter")
    command.edit("/triage wrong\nSorry for the noise.", by="maya")
    command.updated_at += timedelta(minutes=1)
    workflow.settle()
    assert [one == WITHDRAWN for one in answers(issue)] == [True, False]


def test_wrong_takes_a_remark(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    assert give(workflow, issue, f"/triage wrong, this is {NO_KERNEL}") == Reception(["+1"], None)
    assert answers(issue) == [WITHDRAWN]


def test_wrong_with_a_class_that_was_not_stated_says_what_stands(workflow, repo):
    issue = filed(workflow, repo, samples.resized())
    assert f"`{RESIZED}` stands" in give(workflow, issue, f"/triage wrong {NO_KERNEL}").reply


def test_diagnose_links_to_the_latest_answer_of_a_class(workflow, repo):
    issue = filed(workflow, repo, samples.missing_operator())
    give(workflow, issue, samples.missing_operator().replace("rand", "sort"), "reporter")
    _, latest = issue.bot_comments
    assert f"#issuecomment-{latest.id})" in give(workflow, issue, "/triage diagnose").reply


def test_a_dropped_runs_answer_is_given_by_the_next(workflow, repo):
    issue = repo.open_issue("It crashes", samples.resized())
    workflow.pending()
    give(workflow, issue, "+1", "stranger")
    assert len(answers(issue)) == 1


def test_a_long_thread_costs_few_requests(workflow, repo):
    issue = repo.open_issue("It crashes", samples.resized())
    for number in range(300):
        issue.comment("+1", f"person-{number}", deliver=False)
    workflow.settle()
    assert (len(answers(issue)), len(workflow.hub.api_requests()) < 30) == (1, True)


def test_a_refused_permission_check_fails_no_run(workflow, repo):
    repo.refuses_permission_checks = True
    issue = filed(workflow, repo, samples.FEATURE_REQUEST)
    give(workflow, issue, "/triage mute")
    give(workflow, issue, samples.resized(), "reporter")
    assert {run.status for run in workflow.runs} == {0}


def test_shadow_in_the_settings_file_outranks_the_input(workflow, repo, monkeypatch):
    (workflow.directory / "edgetriage.toml").write_text('mode = "shadow"')
    monkeypatch.setenv("EDGETRIAGE_MODE", "comment")
    filed(workflow, repo, samples.resized(), "[Vulkan] It crashes")
    assert workflow.hub.writes() == []
    assert "module: vulkan" in workflow.runs[-1].summary


def test_a_file_that_fails_once_retracts_nothing(workflow, repo):
    issue = filed(workflow, repo, workflow.hub.attach("a.log", samples.resized().encode()))
    [answer] = answers(issue)
    workflow.hub.faults.inject("404", path="^/user-attachments")
    give(workflow, issue, "+1", "stranger")
    assert answers(issue) == [answer]


def _answered_from_a_file_that_is_gone(workflow, repo):
    url = workflow.hub.attach("a.log", samples.missing_operator("zqerased::op.out").encode())
    issue = filed(workflow, repo, url)
    give(workflow, issue, "/triage explain")
    workflow.hub.files.withdraw(url)
    return issue


def test_a_dead_link_holds_up_no_edit_and_keeps_no_erased_text(workflow, repo):
    issue = _answered_from_a_file_that_is_gone(workflow, repo)
    issue.edit(f"{samples.resized()}\n{workflow.hub.attach('b.log', b'', private=True)}")
    workflow.settle()
    assert RESIZED in answers(issue)[0]
    assert "zqerased" not in "".join(comment.body for comment in issue.bot_comments)


def test_a_dead_link_neither_retracts_an_answer_nor_holds_up_a_later_one(workflow, repo):
    issue = _answered_from_a_file_that_is_gone(workflow, repo)
    [first] = answers(issue)
    give(workflow, issue, "Any news?", "reporter")
    give(workflow, issue, samples.resized(), "reporter")
    assert (answers(issue)[0], RESIZED in answers(issue)[-1]) == (first, True)


def test_an_edit_waits_for_a_file_that_fails_only_for_a_while(workflow, repo):
    issue = filed(workflow, repo, workflow.hub.attach("a.log", samples.resized().encode()))
    before = answers(issue)
    workflow.hub.faults.inject("502-before", path="^/user-attachments", times=2)
    issue.edit(f"{issue.body}\nThanks.")
    workflow.settle()
    assert answers(issue) == before


def test_a_label_that_is_refused_withholds_no_answer_and_is_named(workflow, repo):
    (workflow.directory / "edgetriage.toml").write_text(f'defaults.labels.{RESIZED} = ["shapes"]')
    workflow.hub.faults.inject("403", "POST", "/labels$", times=99)
    assert len(answers(filed(workflow, repo, samples.resized()))) == 1
    assert "Wrote: a new comment. Left out a change of labels" in workflow.runs[-1].log


def test_the_settings_follow_a_rename(workflow, repo):
    settings = 'repositories = ["acme/executorch"]\nrepository."acme/executorch".mode = "shadow"'
    (workflow.directory / "edgetriage.toml").write_text(settings)
    repo.rename("acme/engine")
    workflow.pending()
    issue = filed(workflow, repo, samples.resized())
    assert (answers(issue), "It would write a new comment" in workflow.runs[-1].summary) == (
        [],
        True,
    )

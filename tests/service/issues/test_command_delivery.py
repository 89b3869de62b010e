"""A command runs once, as the right person, however its delivery comes."""

from datetime import UTC, datetime, timedelta

import pytest

from edgetriage.comment.marker import WITHDRAWN
from edgetriage.store.commands import audit_log
from edgetriage.store.tables.commands import CommandRow
from edgetriage.store.tables.work import JobRow
from tests import samples
from tests.running_service import wait_for
from tests.steering import RESIZED, answers, filed, give, reactions, replies

pytestmark = pytest.mark.slow


def log_of(service, repo, issue):
    with service.database.read() as session:
        rows = audit_log(session, service.stored(repo, issue).id)
    return [(row.actor, row.command, row.outcome) for row in rows]


def test_quotes_code_and_bots_give_no_commands(service, repo):
    repo.roles = {**repo.roles, "helper[bot]": "admin"}
    issue = filed(service, repo, samples.resized())
    give(service, issue, "> /triage wrong\n\n```\n/triage wrong\n```\n<!--\n/triage wrong\n-->")
    issue.comment("/triage wrong", author="helper[bot]")
    give(service, issue, "Is that so?", "stranger")
    assert log_of(service, repo, issue) == []
    assert RESIZED in answers(issue)[0]


def test_a_redelivery_runs_nothing_again(service, repo):
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    give(service, issue, "/triage mute\n/triage help")
    [delivery] = (
        one
        for one in service.hub.webhooks.deliveries
        if one.payload.get("comment", {}).get("id") == issue.comments[0].id
    )
    give(service, issue, "/triage unmute")
    issue.bot_comments[0].delete(by="maya")
    service.hub.webhooks.redeliver(delivery)
    assert service.post("issue_comment", delivery.payload).status_code == 202
    give(service, issue, samples.resized(), "reporter")
    assert [command for _, command, _ in log_of(service, repo, issue)] == ["mute", "help", "unmute"]
    assert (len(answers(issue)), replies(issue)) == (1, [])


def test_an_edit_runs_only_what_is_new_with_the_editors_rights(service, repo):
    issue = filed(service, repo, samples.resized())
    comment = issue.comment("/triage wrong", author="stranger")
    service.settle()
    comment.edit("Tidied.\n/Triage  WRONG\n/triage explain", by="wren")
    service.settle()
    comment.edit(f"{comment.body}\n/triage mute", by="stranger")
    service.settle()
    assert log_of(service, repo, issue) == [
        ("stranger", "wrong", "refused"),
        ("wren", "explain", "done"),
        ("stranger", "mute", "refused"),
    ]
    assert (len(replies(issue)), answers(issue) == [WITHDRAWN]) == (1, False)


def test_a_command_that_an_edit_takes_out_of_a_code_block_is_the_editors(service, repo):
    issue = filed(service, repo, samples.resized())
    give(service, issue, "```\n/triage wrong\n```", "stranger")
    issue.comments[-1].edit("/triage wrong", by="wren")
    service.settle()
    assert log_of(service, repo, issue) == [("wren", "wrong", "done")]


def test_an_edit_whose_delivery_is_late_is_not_put_down_to_the_author(start):
    service = start(worker_timeout=600)
    repo = service.add_repository()
    issue = filed(service, repo, samples.resized(16, 48))
    comment = issue.comment("Hm.", author="stranger")
    with service.hub.webhooks.dropped():
        comment.edit("/triage wrong", by="wren")
    issue.edit(body=samples.resized(16, 777))
    wait_for(lambda: "777" in answers(issue)[0])
    assert log_of(service, repo, issue) == []
    [late] = (one for one in service.hub.webhooks.deliveries if not one.ok)
    service.hub.webhooks.redeliver(late)
    service.settle()
    assert log_of(service, repo, issue) == [("wren", "wrong", "done")]


def test_a_command_whose_delivery_never_comes_still_runs(service, repo):
    issue = filed(service, repo, samples.resized())
    issue.comment("/triage wrong", author="tri", deliver=False)
    give(service, issue, "Same here.", "stranger")
    assert (answers(issue), log_of(service, repo, issue)) == (
        [WITHDRAWN],
        [("tri", "wrong", "done")],
    )


def test_nothing_runs_while_the_rights_cannot_be_checked(start):
    service = start(job_attempts=3)
    repo = service.add_repository()
    issue = filed(service, repo, samples.resized())
    give(service, issue, "Let me look.", "tri")
    service.hub.faults.inject("502-before", method="GET", path="/permission$", times=1000)
    assert give(service, issue, "/triage wrong", "tri").reactions == []
    [job] = service.rows(JobRow, state="parked")
    assert (job.failures, log_of(service, repo, issue)) == (3, [])
    service.hub.faults.clear()
    assert service.run("jobs", "retry", job.id)[0] == 0
    service.settle()
    assert answers(issue) == [WITHDRAWN]


def test_rights_are_asked_anew_for_each_command(service, repo):
    issue = filed(service, repo, samples.resized())
    assert give(service, issue, "/triage explain", "tri").reactions == ["+1"]
    repo.roles = {**repo.roles, "tri": "read"}
    assert give(service, issue, "/triage wrong", "tri").reactions == ["-1"]


@pytest.mark.parametrize("path", ["/comments$", "/reactions$"])
@pytest.mark.parametrize("fault", ["502-before", "502-after"])
def test_a_failed_write_neither_loses_nor_doubles_the_response(service, repo, fault, path):
    issue = filed(service, repo, samples.resized())
    service.hub.faults.inject(fault, method="POST", path=path, times=1)
    reception = give(service, issue, "/triage explain")
    assert (reception.reactions, len(replies(issue))) == (["+1"], 1)
    assert len(log_of(service, repo, issue)) == 1


def test_a_transfer_keeps_the_decisions_and_runs_nothing_again(service, repo):
    issue = filed(service, repo, samples.resized())
    for command in ("explain", "wrong", "mute"):
        give(service, issue, f"/triage {command}")
    target = service.add_repository()
    moved = issue.transfer(target)
    give(service, moved, samples.missing_operator(), "reporter")
    assert (answers(moved), len(replies(moved))) == ([WITHDRAWN], 1)
    assert [outcome for _, _, outcome in log_of(service, target, moved)] == ["replayed"] * 3


def test_a_command_from_before_the_installation_gets_no_response(service, repo):
    long_ago = datetime.now(UTC) - timedelta(days=30)
    issue = repo.open_issue("Crash", samples.resized(), created_at=long_ago, deliver=False)
    old = issue.comment("/triage diagnose", author="maya", created_at=long_ago, deliver=False)
    give(service, issue, "Same here.", "stranger")
    assert (reactions(old), issue.bot_comments) == ([], [])
    give(service, issue, "/triage diagnose")
    assert len(answers(issue)) == 1


def test_a_command_on_a_new_issue_runs_though_the_repositorys_first_delivery_was_late(service):
    repo, earlier = service.add_repository(), datetime.now(UTC) - timedelta(minutes=5)
    issue = repo.open_issue("Crash", samples.resized(), created_at=earlier, deliver=False)
    command = issue.comment("/triage explain", author="tri", created_at=earlier, deliver=False)
    issue.announce("opened", "reporter")
    service.settle()
    assert (reactions(command), len(replies(issue))) == (["+1"], 1)


def test_the_audit_log_outlives_the_issue(service, repo):
    issue = filed(service, repo, samples.resized(16, 31337))
    give(service, issue, "/triage explain")
    repository_id = service.stored(repo, issue).repository_id
    issue.delete()
    service.settle()
    [row] = service.rows(CommandRow, repository_id=repository_id)
    assert (row.command, row.issue_id, row.issue_number) == ("explain", None, issue.number)
    assert "new_size: 31337" not in service.everything_stored()


def test_in_shadow_mode_commands_are_recorded_and_nothing_is_written(start):
    service = start(mode="shadow")
    repo = service.add_repository()
    issue = filed(service, repo, samples.resized())
    give(service, issue, "/triage wrong\n/triage help")
    assert [outcome for _, _, outcome in log_of(service, repo, issue)] == ["done", "done"]
    assert service.hub.writes() == []

"""The inbox and review mode, through the real service against the stand-in."""

from datetime import timedelta

import pytest

from edgetriage.comment.marker import marked
from edgetriage.demo.fake.world import now
from edgetriage.store.tables.commands import CommandRow, VerdictRow
from tests import samples
from tests.fake import FakeGitHub
from tests.running_service import QUICK, Service
from tests.steering import RESIZED, answers, filed, give

BEARER = {"Authorization": f"Bearer {QUICK['dashboard_token']}"}
TOML = """
dashboard_public = true
[defaults]
mode = "review"
[repository."acme/live"]
mode = "comment"
[repository."acme/shadow"]
mode = "shadow"
"""
VULKAN = "[Vulkan] It fails to load"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with FakeGitHub() as hub, Service(tmp_path_factory.mktemp("inbox"), hub, toml=TOML) as running:
        running.serve()
        yield running


def inbox(service, repo, headers=BEARER, **parameters):
    parameters["repository"] = repo.full_name
    return service.http.get("/api/inbox", params=parameters, headers=headers).json()


def choose(service, issue, action, argument="", headers=BEARER):
    path = f"/issues/{issue.repository.full_name}/{issue.number}/{action}"
    status = service.http.post(path, data={"argument": argument}, headers=headers).status_code
    service.settle()
    return status


def soon(seconds):
    """GitHub's times are whole seconds, so this puts a post clearly after the last."""
    return now() + timedelta(seconds=seconds)


def test_a_draft_is_posted_once_however_often_it_is_clicked(service, repo):
    issue = filed(service, repo, samples.resized())
    [row] = inbox(service, repo)
    assert (answers(issue), row["reasons"]) == ([], ["untriaged", "draft"])
    service.hub.faults.inject("502-after", "POST", "/comments$")
    assert choose(service, issue, "post", row["draft"]["digest"]) == 303
    assert choose(service, issue, "post", row["draft"]["digest"]) == 409
    assert answers(issue) == [row["draft"]["text"]]
    stored = service.stored(repo, issue).id
    assert [(v.class_id, v.verdict) for v in service.rows(VerdictRow, issue_id=stored)] == [
        (RESIZED, "confirmed")
    ]
    [logged] = service.rows(CommandRow, issue_id=stored)
    assert (logged.command, logged.outcome) == (f"post {RESIZED}", "done")
    assert [row["reasons"] for row in inbox(service, repo)] == [["untriaged"]]


@pytest.mark.parametrize("is_delivered", [True, False])
def test_a_draft_that_the_thread_has_outdated_is_refused(service, repo, is_delivered):
    issue = filed(service, repo, samples.resized())
    [row] = inbox(service, repo)
    issue.comment(samples.missing_operator(), deliver=is_delivered)
    service.settle()
    assert choose(service, issue, "post", row["draft"]["digest"]) == (409 if is_delivered else 303)
    assert answers(issue) == []
    assert "aten::rand" in inbox(service, repo)[0]["draft"]["text"]


def test_a_rejected_draft_counts_as_a_verdict_and_does_not_come_back(service, repo):
    issue = filed(service, repo, samples.resized())
    choose(service, issue, "reject", inbox(service, repo)[0]["draft"]["digest"])
    give(service, issue, samples.resized(3, 90), "reporter")
    [verdict] = service.rows(VerdictRow, issue_id=service.stored(repo, issue).id)
    assert (verdict.verdict, answers(issue), inbox(service, repo)[0]["draft"]) == (
        "withdrawn",
        [],
        None,
    )


def test_a_suggested_label_is_applied_only_if_the_repository_has_it(service, repo):
    issue = filed(service, repo, "It does not load.", VULKAN)
    assert choose(service, issue, "label", "wontfix") == 409
    choose(service, issue, "label", "module: vulkan")
    assert (issue.labels, repo.labels) == ([], [])
    repo.labels.append("module: vulkan")
    choose(service, issue, "label", "module: vulkan")
    assert issue.labels == inbox(service, repo)[0]["labels"] == ["module: vulkan"]


def test_a_visitor_can_do_nothing_and_shadow_mode_writes_nothing(service, repo):
    issue = filed(service, repo, samples.resized(), VULKAN)
    digest = inbox(service, repo)[0]["draft"]["digest"]
    assert inbox(service, repo, headers={})[0]["draft"] is None
    page = f"/issues/{repo.full_name}/{issue.number}"
    assert service.http.get(f"/api{page}").json()["comment"] is None
    assert "dynamic_shapes" not in service.http.get(page).text
    assert "dynamic_shapes" in service.http.get(page, headers=BEARER).text
    actions = ("post", "reject", "label", "done", "undone")
    assert {choose(service, issue, action, digest, headers={}) for action in actions} == {403}
    assert choose(service, issue, "post", digest, BEARER | {"Sec-Fetch-Site": "cross-site"}) == 403
    shadow = service.add_repository("acme/shadow")
    shadow.labels += ["module: vulkan", "triaged"]
    unseen = filed(service, shadow, samples.resized(), VULKAN)
    assert (
        choose(service, unseen, "label", "module: vulkan"),
        choose(service, unseen, "done"),
    ) == (409, 303)
    assert (answers(issue), unseen.labels, unseen.comments, inbox(service, shadow)) == (
        [],
        [],
        [],
        [],
    )


def test_done_can_be_undone(service, repo):
    repo.labels.append("triaged")
    repo.open_issue("Handled", "Done before.").label("triaged")
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    choose(service, issue, "done")
    assert (inbox(service, repo), issue.labels) == ([], ["triaged"])
    page = service.http.get(f"/issues/{repo.full_name}/{issue.number}", headers=BEARER)
    assert "Undo Done" in page.text
    choose(service, issue, "undone")
    assert ([row["number"] for row in inbox(service, repo)], issue.labels) == ([issue.number], [])
    drafts = service.http.get("/inbox", params={"repository": repo.full_name, "reason": "draft"})
    assert "still in the inbox for other reasons" in drafts.text


def test_who_is_in_the_inbox_and_why(service):
    repo = service.add_repository("acme/live")
    answered, replied, withdrawn, handled = (
        filed(service, repo, samples.resized()) for _ in range(4)
    )
    own = filed(service, repo, "Tidy the build.", author="maya")
    by_action = repo.open_issue("Old", samples.FEATURE_REQUEST)
    by_action.comment(marked("answer", "ask:logs", "The log?"), "github-actions[bot]")
    by_action.edit("Still a request.")
    for issue in (replied, withdrawn, handled):
        issue.comment("Looking.", "maya", created_at=now() - timedelta(seconds=5))
    replied.comment("Any news?", created_at=soon(2))
    withdrawn.comment("/triage wrong", "maya")
    service.settle()
    rows = {row["number"]: row for row in inbox(service, repo)}
    assert {number: row["reasons"] for number, row in rows.items()} == {
        answered.number: ["untriaged"],
        replied.number: ["replied"],
        withdrawn.number: ["withdrawn"],
        own.number: ["untriaged"],
        by_action.number: ["untriaged"],
    }
    assert [rows[it.number]["answered_by"] for it in (answered, own, by_action)] == [
        "service",
        None,
        "action",
    ]
    assert [row["number"] for row in inbox(service, repo, filed_by="maintainers")] == [own.number]
    assert list(rows)[-1] == replied.number
    assert inbox(service, repo, sort="newest")[0]["number"] == by_action.number


def test_the_repositorys_own_label_decides_what_is_triaged(service, repo):
    labelled, answered = (filed(service, repo, samples.FEATURE_REQUEST) for _ in range(2))
    labelled.label("triaged")
    give(service, answered, "Thanks.")
    assert [row["number"] for row in inbox(service, repo)] == [answered.number]
    choose(service, answered, "done")
    assert (answered.labels, inbox(service, repo)) == (["triaged"], [])


def test_the_issue_page_tells_what_stands_on_github(service, repo):
    def state(issue):
        detail = service.http.get(
            f"/api/issues/{repo.full_name}/{issue.number}", headers=BEARER
        ).json()
        page = service.http.get(f"/issues/{repo.full_name}/{issue.number}", headers=BEARER).text
        assert (">Posted</span>" in page) == (detail["comment_state"] == "posted")
        return detail["comment_state"], [answer["state"] for answer in detail["answers"]]

    issue = filed(service, repo, samples.resized())
    assert state(issue) == ("draft", [])
    give(service, issue, "/triage diagnose")
    assert state(issue) == ("posted", ["current"])
    answer = issue.bot_comments[0]
    answer.edit(answer.body.partition("\n")[0] + "\nUse a dynamic size.", by="maya")
    give(service, issue, "Does that help?")
    assert state(issue) == ("differs", ["rewritten"])
    issue.edit("Never mind.")
    service.settle()
    assert state(issue) == ("none", ["retracted"])

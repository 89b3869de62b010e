"""The inbox and review mode, through the real service against the stand-in."""

from datetime import timedelta

import pytest

from edgetriage.comment.marker import marked
from edgetriage.demo.fake.world import now
from edgetriage.store.tables.commands import CommandRow, VerdictRow
from tests import samples
from tests.fake import FakeGitHub
from tests.running_service import QUICK, Service
from tests.steering import NO_KERNEL, RESIZED, answers, filed, give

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


def choose(service, issue, action, argument="", headers=BEARER, **form):
    path = f"/issues/{issue.repository.full_name}/{issue.number}/{action}"
    response = service.http.post(path, data={"argument": argument, **form}, headers=headers)
    service.settle()
    return response.status_code


def row_of(service, issue):
    path = f"/api/issues/{issue.repository.full_name}/{issue.number}"
    return service.http.get(path, headers=BEARER).json()["inbox"]


def decide(service, issue, action, **form):
    assert choose(service, issue, action, row_of(service, issue)["draft"]["digest"], **form) == 303


def undo(service, issue):
    assert choose(service, issue, "undo", row_of(service, issue)["choices"][-1]["id"]) == 303


def refusals(service, repo):
    rows = inbox(service, repo, reason="refused")
    return [one["reason"] for row in rows for one in row["choices"] if one["state"] == "refused"]


def verdicts(service, issue):
    stored = service.stored(issue.repository, issue).id
    return [(row.verdict, row.reason) for row in service.rows(VerdictRow, issue_id=stored)]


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
    assert len(refusals(service, repo)) == (0 if is_delivered else 1)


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
    choose(service, issue, "label", "module: vulkan")
    assert (issue.labels, repo.labels) == ([], [])
    assert refusals(service, repo) == ["The repository has no such label."]
    repo.labels.append("module: vulkan")
    choose(service, issue, "label", "module: vulkan")
    assert issue.labels == inbox(service, repo)[0]["labels"] == ["module: vulkan"]
    assert refusals(service, repo) == []


def test_a_visitor_can_do_nothing_and_shadow_mode_writes_nothing(service, repo):
    issue = filed(service, repo, samples.resized(), VULKAN)
    digest = inbox(service, repo)[0]["draft"]["digest"]
    assert inbox(service, repo, headers={})[0]["draft"] is None
    page = f"/issues/{repo.full_name}/{issue.number}"
    assert service.http.get(f"/api{page}").json()["comment"] is None
    assert "dynamic_shapes" not in service.http.get(page).text
    assert "dynamic_shapes" in service.http.get(page, headers=BEARER).text
    actions = ("post", "reject", "label", "dismiss", "done", "undo", "undone")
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
    replied.comment("Any news?", created_at=soon(600))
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


def test_an_edit_is_posted_once_as_typed_and_the_class_keeps_it_without_the_values(service, repo):
    issue = filed(service, repo, samples.missing_operator("meta::face_id.out"))
    draft = row_of(service, issue)["draft"]["text"]
    edit = f"Hello, meta::face_id.out is <b>yours</b>.\n\n{draft}"
    service.hub.faults.inject("502-after", "POST", "/comments$")
    decide(service, issue, "post", text=edit.replace("\n", "\r\n") + "\r\n", shown=draft)
    assert (answers(issue), verdicts(service, issue)) == ([edit], [("edited", None)])
    issue.edit(samples.missing_operator("my::op.out"))
    service.settle()
    assert answers(issue)[0].startswith("Hello, [removed] is <b>yours</b>.")
    assert "face_id" not in answers(issue)[0] + service.everything_stored()
    page, scope = f"/classes/{NO_KERNEL}", {"repository": repo.full_name}
    shown = service.http.get(page, params=scope, headers=BEARER).text
    assert "<ins>Hello, … is &lt;b&gt;yours&lt;/b&gt;.</ins>" in shown
    assert "yours&lt;" not in service.http.get(page, params=scope).text


@pytest.mark.parametrize("is_delivered", [True, False])
def test_an_edit_that_is_refused_is_kept_without_what_was_erased(service, repo, is_delivered):
    issue = filed(service, repo, samples.missing_operator("meta::voice_id.out"))
    draft = row_of(service, issue)["draft"]
    issue.body = samples.missing_operator("my::op.out")
    if is_delivered:
        issue.edit()
        service.settle()
    edit = {"text": "Register `meta::voice_id.out` first.", "shown": draft["text"]}
    choose(service, issue, "post", draft["digest"], **edit)
    row = row_of(service, issue)
    assert (answers(issue), row["unsent_edit"]) == ([], "Register `[removed]` first.")
    assert "voice_id" not in service.everything_stored()


@pytest.mark.parametrize("text", [" \r\n", "long " * 20_000], ids=["empty", "too long"])
def test_an_edit_that_cannot_be_a_comment_is_refused(service, repo, text):
    issue = filed(service, repo, samples.resized())
    draft = row_of(service, issue)["draft"]
    assert choose(service, issue, "post", draft["digest"], text=text, shown=draft["text"]) == 409
    assert answers(issue) == []


@pytest.mark.parametrize("action", ["post", "reject"])
def test_deciding_on_a_follow_up_leaves_the_answers_before_it(service, repo, action):
    issue = filed(service, repo, samples.missing_operator())
    decide(service, issue, "post")
    answer = issue.bot_comments[0]
    answer.edit(answer.body + "\nIt is in the next release.", by="maya")
    [corrected] = answers(issue)
    give(service, issue, samples.missing_operator("aten::topk.values"), "reporter")
    decide(service, issue, action)
    give(service, issue, "Any news?", "reporter")
    assert (answers(issue)[0], len(answers(issue))) == (corrected, 2 if action == "post" else 1)
    assert (verdicts(service, issue), row_of(service, issue)["draft"]) == (
        [("confirmed", None)],
        None,
    )


def test_post_and_reject_can_be_undone_with_their_verdicts(service, repo):
    issue = filed(service, repo, samples.resized())
    draft = row_of(service, issue)["draft"]
    decide(service, issue, "reject", reason="bug")
    assert verdicts(service, issue) == [("withdrawn", "bug")]
    undo(service, issue)
    assert (verdicts(service, issue), row_of(service, issue)["draft"]) == ([], draft)
    decide(service, issue, "post", text="Use a dynamic size.")
    undo(service, issue)
    row = row_of(service, issue)
    assert (issue.comments, verdicts(service, issue)) == ([], [])
    assert (row["draft"], row["unsent_edit"]) == (draft, "Use a dynamic size.")
    decide(service, issue, "post")
    issue.bot_comments[0].edit(issue.bot_comments[0].body + " See the FAQ.", by="maya")
    undo(service, issue)
    assert refusals(service, repo) == ["Somebody has edited the comment on GitHub."]
    assert len(answers(issue)) == 1


@pytest.mark.parametrize("cause", ["403", "locked"])
def test_a_post_that_github_refuses_comes_back_with_the_cause(service, repo, cause):
    issue = filed(service, repo, samples.resized())
    if cause == "locked":
        issue.locked = True
    else:
        service.hub.faults.inject("403", "POST", "/comments$")
    decide(service, issue, "post")
    [refusal] = refusals(service, repo)
    assert (cause in refusal, answers(issue), verdicts(service, issue)) == (True, [], [])
    give(service, issue, "Same here.", "bystander")
    assert answers(issue) == []


@pytest.mark.parametrize("fate", ["deleted", "hidden", "withdrawn"])
def test_an_answer_that_is_gone_is_neither_posted_nor_an_answer(service, repo, fate):
    def unanswered():
        selection = {"repository": repo.full_name, "state": "waiting"}
        return len(service.http.get("/api/issues", params=selection, headers=BEARER).json())

    issue = filed(service, repo, samples.resized())
    decide(service, issue, "post")
    assert unanswered() == 0
    if fate == "deleted":
        issue.bot_comments[0].delete("maya")
    elif fate == "hidden":
        issue.bot_comments[0].hide()
    give(service, issue, "/triage wrong" if fate == "withdrawn" else "/triage help")
    page = service.http.get(f"/issues/{repo.full_name}/{issue.number}", headers=BEARER).text
    assert (">Posted</span>" in page, "Posted the draft" in page) == (False, False)
    assert (unanswered(), row_of(service, issue)["answered_by"]) == (1, None)


def test_a_suggested_label_can_be_dismissed_or_changed_and_each_undone(service, repo):
    repo.labels += ["module: vulkan", "module: build"]
    issue = filed(service, repo, "It does not load.", VULKAN)
    for action, label, labels in (
        ("dismiss", "module: vulkan", []),
        ("label", "Module: Build", ["module: build"]),
    ):
        choose(service, issue, action, label)
        give(service, issue, "Same here.", "bystander")
        assert (issue.labels, row_of(service, issue)["suggestions"]) == (labels, [])
        undo(service, issue)
        assert (issue.labels, row_of(service, issue)["suggestions"]) == ([], ["module: vulkan"])


@pytest.mark.parametrize("is_before", [True, False])
def test_undoing_done_leaves_a_label_that_a_person_added(service, repo, is_before):
    repo.open_issue("Handled", "Done before.").label("triaged")
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    if is_before:
        issue.label("triaged", "maya")
    choose(service, issue, "done")
    if not is_before:
        issue.unlabel("triaged", "maya")
        issue.label("triaged", "maya")
    choose(service, issue, "undone")
    assert issue.labels == ["triaged"]


def test_a_stray_triage_label_speaks_only_for_its_own_issue(service, repo):
    stray, triaged, answered, *new = (repo.open_issue("A request", "Please.") for _ in range(9))
    stray.label("needs-triage")
    triaged.label("triaged")
    for issue in (stray, answered):
        issue.comment("Thanks.", "maya")
    service.settle()
    assert [row["number"] for row in inbox(service, repo)] == [it.number for it in (stray, *new)]
    stray.unlabel("needs-triage")
    choose(service, new[0], "done")
    assert [row["number"] for row in inbox(service, repo)] == [it.number for it in new[1:]]


@pytest.mark.parametrize("handled_by", ["label", "done", "answer"])
def test_whatever_the_reporter_does_afterwards_brings_the_issue_back(service, repo, handled_by):
    replied, edited, reopened = issues = [repo.open_issue("A request", "Please.") for _ in "123"]
    for issue in issues:
        issue.comment("And soon.")
    service.settle()
    for issue in issues:
        if handled_by == "label":
            issue.label("triaged", "maya")
        elif handled_by == "answer":
            issue.comment("Noted.", "maya")
        else:
            choose(service, issue, "done")
    reopened.close("maya")
    service.settle()
    assert inbox(service, repo) == []
    replied.comment("Any news?")
    edited.edit("Please, for Rust too.")
    reopened.reopen()
    service.settle()
    rows = [row_of(service, issue) for issue in issues]
    assert [(row["reasons"], [post["text"] for post in row["posts"]]) for row in rows] == [
        (["replied"], ["Any news?"]),
        (["edited"], ["Please, for Rust too."]),
        (["reopened"], []),
    ]
    for issue, row in zip(issues, rows, strict=True):
        page = service.http.get(f"/issues/{repo.full_name}/{issue.number}", headers=BEARER).text
        assert (">Done</button>" in page, "Undo Done" in page) == (True, False)
        choose(service, issue, "done", row["seen"])
        assert row_of(service, issue)["reasons"] == []
        undo(service, issue)
        assert row_of(service, issue)["reasons"] == row["reasons"]


def test_done_does_not_put_away_a_reply_that_its_page_did_not_show(service, repo):
    stored, late = (filed(service, repo, samples.FEATURE_REQUEST) for _ in range(2))
    seen = [row["seen"] for row in inbox(service, repo)]
    give(service, stored, "Any news?", "reporter")
    late.comment("Any news?", created_at=now() - timedelta(minutes=5), deliver=False)
    assert choose(service, stored, "done", seen[0]) == 409
    assert choose(service, late, "done", seen[1]) == 303
    give(service, late, "Same here.", "bystander")
    assert [row["posts"][0]["text"] for row in inbox(service, repo)] == ["Any news?"] * 2

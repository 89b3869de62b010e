from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest

from edgetriage import limits
from edgetriage.github.errors import Gone, Locked, Refused, Transferred, Transient


def test_an_issue_is_read_with_every_comment(api, home, repo):
    filed = repo.open_issue("Title", None, "ana")
    filed.label("bug")
    filed.comment("beep", "helper[bot]")
    for index in range(200):
        filed.comment(f"comment {index}", "maya")
    filed.close(reason="not_planned")
    filed.lock()

    issue = api.read(home, 1)

    assert (issue.id, issue.title, issue.body, issue.author) == (filed.id, "Title", "", "ana")
    assert (issue.is_open, issue.state_reason, issue.locked) == (False, "not_planned", True)
    assert (issue.labels, issue.created_at) == (("bug",), filed.created_at)
    assert [each.body for each in issue.comments] == [each.body for each in filed.comments]
    assert [each.by_bot for each in issue.thread().comments[:2]] == [True, False]


def test_a_new_issue_costs_five_requests_at_first_and_then_four(hub, github, api, home, repo):
    for expected in (5, 9):
        issue = api.read(home, repo.open_issue("Title").number)
        github.login()
        api.rights(home, issue.author)
        api.create_comment(issue, "Hello")
        assert len(hub.api_requests()) == expected


def test_a_comment_is_created_edited_and_deleted(hub, api, issue, filed):
    comment = api.create_comment(issue, "First")
    assert (comment.author, comment.by_bot) == (hub.bot_login, True)
    api.edit_comment(issue, comment.id, "Second")
    assert [each.body for each in filed.bot_comments] == ["Second"]
    api.delete_comment(issue, comment.id)
    api.delete_comment(issue, comment.id)
    assert filed.comments == []
    with pytest.raises(Gone):
        api.edit_comment(issue, comment.id, "Third")


def test_the_limit_on_a_comment(hub, api, issue):
    api.create_comment(issue, "é" * limits.COMMENT_CHARACTERS)
    with pytest.raises(Refused, match="65,536 characters"):
        api.create_comment(issue, "é" * (limits.COMMENT_CHARACTERS + 1))
    assert len(hub.writes()) == 1


@pytest.mark.parametrize(
    ("fault", "written"), [("502-before", 0), ("502-after", 1), ("disconnect", 0)]
)
def test_a_failed_post_is_never_repeated(hub, api, issue, filed, fault, written):
    hub.faults.inject(fault, "POST", "/comments$")
    with pytest.raises(Transient):
        api.create_comment(issue, "Hello")
    assert (len(hub.writes()), len(filed.comments)) == (1, written)


def test_a_renamed_repository_is_followed(api, home, repo, issue, filed):
    repo.rename("acme/engine")
    api.create_comment(issue, "Written under the old name")
    again = api.read(home, 1)
    assert again.repository.full_name == "acme/engine"
    assert [each.body for each in again.comments] == ["Written under the old name"]


def test_a_transferred_issue_is_not_followed(hub, api, home, issue, filed):
    moved = filed.transfer(hub.add_repository("acme/other"))
    with pytest.raises(Transferred, match="acme/other#1"):
        api.read(home, 1)
    with pytest.raises(Transferred):
        api.create_comment(issue, "Hello")
    assert moved.comments == []


def test_deleted_missing_and_pull_requests_are_gone(api, home, repo, filed):
    filed.delete()
    repo.open_issue("A change", pull_request=True)
    for number, deleted in [(1, True), (2, False), (3, False)]:
        with pytest.raises(Gone) as caught:
            api.read(home, number)
        assert caught.value.deleted is deleted


def test_a_locked_issue(api, issue, filed):
    filed.lock()
    with pytest.raises(Locked):
        api.create_comment(issue, "Hello")


def test_a_missing_permission_is_named(hub, api, issue):
    hub.world.installations[1].permissions["issues"] = "read"
    with pytest.raises(Refused, match="needs issues=write"):
        api.create_comment(issue, "Hello")


def test_reactions(api, issue, filed):
    command = filed.comment("/triage help")
    command.reactions.append(("maya", "heart"))
    assert [api.react(issue, command.id, "+1") for _ in range(2)] == [True, False]
    assert api.own_reactions(issue, command.id) == {"+1"}


def test_only_our_own_labels_are_removed(api, home, issue, filed):
    filed.label("theirs")
    api.add_labels(issue, ["module: a/b", "taken over", "theirs"])
    filed.unlabel("taken over")
    filed.label("taken over")

    names = ["Module: A/B", "taken over", "theirs", "absent"]
    assert api.remove_own_labels(api.read(home, 1), names) == ("module: a/b",)
    assert filed.labels == ["theirs", "taken over"]


def test_labels_that_need_no_change_cost_no_request(hub, api, home, filed):
    filed.label("Bug")
    issue = api.read(home, 1)
    hub.requests.clear()
    api.add_labels(issue, ["bug"])
    api.remove_own_labels(issue, ["absent"])
    assert hub.requests == []


@pytest.mark.parametrize(
    ("role", "triage", "write"),
    [
        ("admin", True, True),
        ("maintain", True, True),
        ("write", True, True),
        ("triage", True, False),
        ("read", False, False),
        ("auditor", False, False),
    ],
)
def test_rights(api, home, repo, role, triage, write):
    repo.roles["sam"] = role
    rights = api.rights(home, "sam")
    assert (rights.role_name, rights.can_triage, rights.can_write) == (role, triage, write)


def test_strangers_have_no_rights_and_a_failed_check_is_no_answer(hub, api, home):
    assert not api.rights(home, "stranger").can_triage
    assert not api.rights(home, "ghost").can_triage
    hub.faults.inject("502-before", path="/permission$")
    with pytest.raises(Transient):
        api.rights(home, "maya")


def test_listing_skips_pull_requests_and_resumes_from_its_cursor(hub, api, home, repo):
    for index in range(250):
        repo.open_issue("Title", pull_request=index % 5 == 0)
    repo.issues[1].close()

    pages = [api.page(home)]
    repo.issues[2].edit(body="Changed during the walk")
    while pages[-1].cursor:
        pages.append(api.page(home, cursor=pages[-1].cursor))

    numbers = [api.with_comments(issue).number for page in pages for issue in page.issues]
    assert numbers == [issue.number for issue in repo.issues if not issue.pull_request]
    assert len(hub.api_requests()) == 3


def test_since_means_updated_in_any_time_zone(api, home, repo):
    noon = datetime(2024, 5, 1, 12, tzinfo=UTC)
    for hours in (-1, -1, 1):
        repo.open_issue("Title", created_at=noon + timedelta(hours=hours))
    repo.issues[0].comment("Still there")
    issues = api.page(home, since=noon.astimezone(timezone(timedelta(hours=9)))).issues
    assert [issue.number for issue in issues] == [1, 3]
    assert api.with_comments(issues[0]).comments[0].body == "Still there"


def test_threads_get_their_own_replies_and_share_one_token(hub, github, home, repo):
    titles = [repo.open_issue(f"Issue {index}").title for index in range(64)]
    with ThreadPoolExecutor(8) as pool:
        read = pool.map(lambda number: github.issues(1).read(home, number).title, range(1, 65))
    assert list(read) == titles
    assert sum(request.kind == "token" for request in hub.requests) == 1

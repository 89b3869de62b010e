"""A repository's visibility and name come from GitHub's API, whatever an old payload says."""

import json

import pytest

from edgetriage.store.tables.issues import RepositoryRow
from tests.running_service import wait_for
from tests.samples import resized
from tests.site import listed
from tests.steering import filed


def row_of(service, repo):
    return next(iter(service.rows(RepositoryRow, github_id=repo.id)), None)


def missed(service, act):
    """Does something whose event fails to arrive, and returns that delivery."""
    service.settle()
    with service.hub.webhooks.dropped():
        act()
    return service.hub.webhooks.deliveries[-1]


def redeliver(service, delivery):
    service.hub.webhooks.redeliver(delivery)
    service.hub.webhooks.flush()


def test_an_old_payload_neither_shows_a_repository_nor_gives_it_its_old_name(service, repo):
    old = missed(service, lambda: repo.open_issue("It crashes", resized()))
    repo.set_private(True)
    repo.rename("acme/hushed")
    service.settle()
    with service.hub.faults.holding("GET", "/acme/hushed$"):
        redeliver(service, old)
        assert (row_of(service, repo).private, row_of(service, repo).name) == (True, "acme/hushed")
    service.settle()
    assert (row_of(service, repo).private, row_of(service, repo).name) == (True, "acme/hushed")


def test_an_old_payload_of_an_unknown_repository_does_not_show_it(service):
    with service.hub.webhooks.dropped():
        repo = service.add_repository()
        old = missed(service, lambda: repo.open_issue("It crashes", resized()))
        repo.set_private(True)
    redeliver(service, old)
    assert row_of(service, repo).private
    service.settle()
    assert row_of(service, repo).private


def test_any_event_hides_at_once_and_only_the_api_shows_again(service, repo):
    pull = repo.open_issue("A change", pull_request=True)
    missed(service, lambda: repo.set_private(True))
    assert not row_of(service, repo).private
    with service.hub.faults.holding("GET", f"{repo.full_name}$"):
        pull.comment("An event that starts no job for an issue.")
        service.hub.webhooks.flush()
        assert row_of(service, repo).private
    service.settle()
    repo.set_private(False)
    service.settle()
    assert not row_of(service, repo).private


def test_a_deleted_repository_is_erased_and_an_unreadable_one_is_hidden(service):
    deleted, unreadable = service.add_repository(), service.add_repository()
    filed(service, deleted, resized())
    for repo, action in ((deleted, "deleted"), (unreadable, "edited")):
        service.hub.world.repositories.remove(repo)
        repo.send("repository", action, "maya")
    service.settle()
    assert (row_of(service, deleted), row_of(service, unreadable).private) == (None, True)


def test_a_rename_is_followed_when_another_repository_takes_the_old_name(service, repo):
    service.settle()
    old_name = repo.full_name
    renaming = missed(service, lambda: repo.rename("acme/moved-on"))
    service.add_repository(old_name, private=True)
    redeliver(service, renaming)
    service.settle()
    assert (row_of(service, repo).name, row_of(service, repo).private) == ("acme/moved-on", False)


def test_private_on_the_command_line_holds_while_the_service_watches(service, repo):
    def backfill(option):
        (service.directory / "issues.json").write_text(json.dumps([listed("How?", number=99)]))
        return service.run("backfill", repo.full_name, "--file", "issues.json", option)

    service.settle()
    assert "It is private" in backfill("--private")[1]
    repo.set_private(False)
    filed(service, repo, resized())
    assert row_of(service, repo).private
    assert "It will be public" in backfill("--public")[1]
    filed(service, repo, resized())
    assert not row_of(service, repo).private

    repo.set_private(True)
    service.settle()
    status, output = backfill("--public")
    assert (status, "does not show it as public" in output) == (2, True)


def test_a_back_filled_repository_that_a_token_can_no_longer_see_is_hidden(start):
    service = start(serve=False, app=False)
    repo = service.add_repository(installation=None)
    assert "It is public" in service.run("backfill", repo.full_name)[1]
    repo.private = True
    service.serve()
    wait_for(lambda: row_of(service, repo).private, explain=service.logs)


@pytest.mark.parametrize("app", [True, False])
def test_the_allow_list_and_the_settings_follow_a_rename(start, app):
    toml = """
        repositories = ["acme/early", "acme/late"]
        repository."acme/early".mode = "shadow"
        repository."acme/late".mode = "shadow"
    """
    service = start(serve=False, app=app, toml=toml)
    installation = 1 if app else None
    early, late = (
        service.add_repository(f"acme/{name}", installation=installation)
        for name in ("early", "late")
    )
    early.rename("acme/before-the-start")
    service.hub.webhooks.deliveries.clear()
    service.serve()
    wait_for(lambda: row_of(service, early) and row_of(service, late), explain=service.logs)
    late.rename("acme/while-it-runs")
    for repo in (early, late):
        issue = filed(service, repo, resized())
        assert service.stored(repo, issue).class_id == "static-input-resized"
        assert issue.bot_comments == []
        assert service.run("backfill", repo.full_name)[0] == 0
    assert "is not in EDGETRIAGE_REPOSITORIES" in service.run("backfill", "acme/unlisted")[1]

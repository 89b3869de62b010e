"""Behaviour of GitHub that is easy to overlook."""

from tests import samples
from tests.steering import answers, filed, give


def test_a_hidden_comment_is_no_evidence(service, repo):
    issue = filed(service, repo, samples.FEATURE_REQUEST)
    issue.comment(samples.resized(), deliver=False).hide()
    give(service, issue, "That was another project's log.", "reporter")
    assert answers(issue) == []


def test_hiding_our_answer_counts_as_deleting_it(service, repo):
    issue = filed(service, repo, samples.resized())
    issue.bot_comments[0].hide()
    give(service, issue, samples.missing_operator(), "reporter")
    assert len(answers(issue)) == 1


def test_a_custom_role_built_on_triage_has_its_rights(service, repo):
    repo.roles |= {"cal": "issue-wrangler", "rex": "reader-plus"}
    repo.triage_roles = ("triage", "issue-wrangler")
    issue = filed(service, repo, samples.resized())
    assert [give(service, issue, "/triage wrong", who).reactions for who in ("rex", "cal")] == [
        ["-1"],
        ["+1"],
    ]


def test_a_410_that_does_not_mean_deleted_erases_nothing(start):
    service = start(job_attempts=1)
    repo = service.add_repository()
    issue = filed(service, repo, samples.resized())
    repo.has_issues = False
    give(service, issue, "Hello?", "reporter")
    repo.has_issues = True
    [version] = {request.headers["x-github-api-version"] for request in service.hub.api_requests()}
    service.hub.retired_versions.add(version)
    give(service, issue, "Hello again?", "reporter")
    assert service.stored(repo, issue).class_id == "static-input-resized"


def test_two_deleted_accounts_are_not_one_person(service, repo):
    issue = filed(service, repo, samples.FEATURE_REQUEST, author="ghost")
    give(service, issue, samples.resized(), "ghost")
    assert answers(issue) == []

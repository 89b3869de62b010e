"""Where the Action and the service both run, an issue gets each answer and reply once."""

import pytest

from tests import samples
from tests.running_service import Service
from tests.steering import NO_KERNEL, answers, filed, give, replies

pytestmark = pytest.mark.slow

ACTION = "github-actions[bot]"


@pytest.fixture
def service(workflow, tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service"), workflow.hub, app=False) as running:
        workflow.repo.roles["triage-bot"] = "write"
        running.serve()
        yield running


def authors(issue):
    return [comment.author for comment in issue.bot_comments]


def test_the_action_yields_where_the_service_has_written(workflow, service, repo):
    issue = filed(service, repo, samples.resized())
    for text, author in (("/triage similar", "maya"), (samples.missing_operator(), "reporter")):
        workflow.settle()
        give(service, issue, text, author)
    workflow.settle()
    assert (len(answers(issue)), len(replies(issue)), ACTION in authors(issue)) == (2, 1, False)
    assert any("service answers on this issue" in run.log for run in workflow.runs)


def test_the_service_repeats_nothing_and_takes_over_from_the_next_failure(workflow, service, repo):
    with service.hub.faults.holding("GET", "/issues/1$") as gate:
        issue = repo.open_issue("It crashes", samples.resized())
        assert gate.reached.wait(120)
        give(workflow, issue, "/triage explain")
    service.settle()
    assert authors(issue) == [ACTION, ACTION]
    give(service, issue, samples.missing_operator(), "reporter")
    workflow.settle()
    assert authors(issue) == [ACTION, ACTION, "triage-bot"]
    assert NO_KERNEL in answers(issue)[1]


def test_when_both_have_answered_at_once_the_action_takes_its_own_back(workflow, service, repo):
    with service.hub.faults.holding("POST", "/comments$") as gate:
        issue = repo.open_issue("It crashes", samples.resized())
        assert gate.reached.wait(120)
        workflow.settle()
    service.settle()
    assert len(answers(issue)) == 2
    give(workflow, issue, "Thanks.", "reporter")
    service.settle()
    assert authors(issue) == ["triage-bot"]


def test_a_strangers_copy_of_an_answer_silences_nobody(workflow, repo):
    [answer] = filed(workflow, repo, samples.resized()).bot_comments
    issue = repo.open_issue("It crashes", samples.resized())
    issue.comment(answer.body, "stranger")
    workflow.settle()
    assert len(answers(issue)) == 1

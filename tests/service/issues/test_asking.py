"""The per-repository settings that bear on commands, and asking once for what a report lacks."""

import pytest

from tests import samples
from tests.fake import FakeGitHub
from tests.running_service import Service
from tests.steering import NO_KERNEL, RESIZED, answers, filed, give

TOML = f"""
[defaults]
ask_for_missing = true
switched_off = ["{NO_KERNEL}"]
skip_labels = ["Tracking"]
labels = {{ {RESIZED} = ["dynamic shapes"] }}

[repository."acme/shy"]
ask_for_missing = false
silent = ["{RESIZED}"]

[repository."acme/executorch"]
packs = ["tvm"]
"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with FakeGitHub() as hub, Service(tmp_path_factory.mktemp("asking"), hub, toml=TOML) as running:
        running.serve()
        yield running


def test_asks_once_for_what_a_bug_report_lacks(service, repo):
    issue = filed(service, repo, "Loading the model fails on Android.")
    [question] = answers(issue)
    assert "adb logcat" in question
    assert "pip show executorch" in question
    give(service, issue, "It still fails. I use executorch==1.0.1", "reporter")
    [question] = answers(issue)
    assert "pip show executorch" not in question
    give(service, issue, samples.UNKNOWN_ERROR, "reporter")
    assert answers(issue) == [question]
    give(service, issue, samples.resized(), "reporter")
    assert RESIZED in answers(issue)[1]


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Rust", samples.FEATURE_REQUEST),
        ("[Feature request] A clearer error", "The error is hard to read."),
        ("Crash", samples.UNKNOWN_ERROR + "executorch==1.0.1"),
        ("Crash", samples.missing_operator()),
    ],
)
def test_does_not_ask_of_a_request_a_whole_report_or_a_class_switched_off(
    service, repo, title, body
):
    assert answers(filed(service, repo, body, title)) == []


def test_does_not_ask_after_another_answer(service, repo):
    issue = filed(service, repo, samples.resized())
    issue.edit(body="It crashes.")
    service.settle()
    [answer] = answers(issue)
    assert "no longer applies" in answer


def test_a_class_that_is_switched_off_is_neither_counted_nor_set(service, repo):
    issue = filed(service, repo, samples.missing_operator())
    assert service.stored(repo, issue).class_id is None
    assert "switched off" in give(service, issue, f"/triage class {NO_KERNEL}").reply
    assert answers(issue) == []


def test_a_silent_class_is_posted_and_labelled_on_command(service):
    shy = service.add_repository("acme/shy")
    assert answers(filed(service, shy, "The app crashes.")) == []
    issue = filed(service, shy, samples.resized())
    assert "set not to comment" in give(service, issue, "/triage diagnose").reply
    assert (answers(issue), issue.labels) == ([], [])
    give(service, issue, f"/triage class {RESIZED}")
    assert (len(answers(issue)), issue.labels) == (1, ["dynamic shapes"])


def test_a_withdrawal_takes_our_label_off_and_leaves_a_persons(service, repo):
    ours = filed(service, repo, samples.resized())
    theirs = repo.open_issue("Crash", "", deliver=False)
    theirs.label("dynamic shapes", by="maya")
    give(service, theirs, samples.resized(), "reporter")
    for issue in (ours, theirs):
        give(service, issue, "/triage wrong")
    assert (ours.labels, theirs.labels) == ([], ["dynamic shapes"])
    give(service, ours, f"/triage class {RESIZED}")
    assert ours.labels == ["dynamic shapes"]


def test_a_skipped_label_keeps_the_bot_out_until_it_is_asked(service, repo):
    issue = repo.open_issue("Crash", "", deliver=False)
    issue.label("tracking")
    give(service, issue, samples.resized(), "reporter")
    assert answers(issue) == []
    give(service, issue, "/triage diagnose")
    assert len(answers(issue)) == 1


def test_the_chosen_packs_bound_the_commands_too(service):
    issue = filed(service, service.add_repository("acme/executorch"), samples.resized())
    assert service.stored(issue.repository, issue).class_id is None
    assert "No class is called" in give(service, issue, f"/triage class {RESIZED}").reply
    assert "cannot ask for `pte`" in give(service, issue, "/triage ask pte").reply

"""The reader in the Action, where each run starts with nothing kept."""

import shutil

import pytest

from edgetriage.config.settings import load_settings
from edgetriage.reader.endpoint import endpoint_of
from tests import samples
from tests.fake.model import HOLD, model  # noqa: F401
from tests.steering import answers, filed, give

pytestmark = pytest.mark.slow


@pytest.fixture
def reader(model, workflow, tmp_path, monkeypatch):  # noqa: F811
    for name, value in {"URL": model.url, "MODEL": "stand-in", "PATH": tmp_path / "kept"}.items():
        monkeypatch.setenv(f"EDGETRIAGE_READER_{name}", str(value))
    monkeypatch.setenv("EDGETRIAGE_READER_EXAM", endpoint_of(load_settings()).id)
    run = workflow.run

    def on_a_new_runner(*event):
        shutil.rmtree(tmp_path / "kept", ignore_errors=True)
        return run(*event)

    workflow.run = on_a_new_runner
    return model


def test_its_comment_outlasts_later_runs_without_another_call(workflow, repo, reader):
    issue = filed(workflow, repo, samples.LIKELY)
    assert ["language model" in answer for answer in answers(issue)] == [True]
    reader.says(500)
    give(workflow, issue, "I will try that.", "reporter")
    assert (len(workflow.hub.writes()), len(reader.calls), reader.exam_calls) == (1, 1, 0)


def test_a_bystander_neither_asks_about_a_draft_nor_undoes_an_objection(workflow, repo, reader):
    reader.says(HOLD)
    give(workflow, filed(workflow, repo, samples.LIKELY), "Same here.", "stranger")
    assert len(reader.calls) == 1
    issue = filed(workflow, repo, samples.resized())
    give(workflow, issue, "Same here.", "stranger")
    assert (answers(issue), "not the complaint" in workflow.runs[-1].summary) == ([], True)
    give(workflow, issue, "/triage diagnose")
    assert len(answers(issue)) == 1


def test_it_picks_nothing_once_a_maintainer_has_answered(workflow, repo, reader):
    issue = filed(workflow, repo, "My app closes when it loads the model. Why?")
    reader.says({"choice": "question:crash-log"})
    give(workflow, issue, "I will look into it.", "maya")
    give(workflow, issue, "It is a Pixel.", "reporter")
    assert (answers(issue), len(reader.calls)) == ([], 1)


def test_a_pass_for_another_model_does_not_count(workflow, repo, reader, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_READER_MODEL", "another")
    issue = filed(workflow, repo, samples.LIKELY)
    assert (answers(issue), reader.calls, reader.exam_calls) == ([], [], 0)
    assert "edgetriage doctor reader" in workflow.runs[-1].summary

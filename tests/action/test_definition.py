"""action.yml, with its script run by bash as a runner would."""

from pathlib import Path

import yaml

from edgetriage.demo.fake import shapes
from tests import samples
from tests.steering import RESIZED, answers

ROOT = Path(__file__).parents[2]


def test_no_value_is_pasted_into_a_script_and_the_report_reaches_no_step(definition):
    assert not [step for step in definition["runs"]["steps"] if "${{" in step.get("run", "")]
    assert "github.event" not in yaml.dump(definition)


def test_the_manual_shows_the_example_workflow_and_every_input(definition):
    manual = (ROOT / "docs" / "action.md").read_text()
    assert (ROOT / "deploy" / "workflow.yml").read_text().partition("\n")[2] in manual
    assert [name for name in definition["inputs"] if f"| `{name}` |" not in manual] == []


def test_the_script_answers_an_issue_and_runs_nothing_in_it(workflow, repo):
    hostile = "$(touch canary) `touch canary` '; touch canary\n::error::forged\n"
    issue = repo.open_issue(hostile, hostile + samples.resized())
    [event] = workflow.pending()
    settings = f'# $(touch canary)\n[defaults]\nlabels = {{ {RESIZED} = ["it\'s shapes"] }}'
    done = workflow.run_script(event.event, event.payload, settings=settings)
    assert (done.status, done.log) == (0, f"Issue 1: {RESIZED}. Wrote: labels, a new comment.\n")
    assert (len(answers(issue)), issue.labels) == (1, ["it's shapes"])
    written = {path.name for path in workflow.directory.iterdir()}
    assert written == {"edgetriage", "edgetriage.toml", "event.json", "summary.md"}


def test_a_run_by_hand_in_shadow_mode_shows_the_comment_in_the_summary(workflow, repo):
    issue = repo.open_issue("Crash", samples.resized(16, 640))
    issue.close()
    payload = {"repository": shapes.repository(repo), "inputs": {"issue": "1"}}
    done = workflow.run_script(
        "workflow_dispatch", payload, mode="shadow", issue="1", since="2020-01-31"
    )
    assert done.status == 0, done.log
    assert [
        text for text in ("Shadow mode", "the issue is closed", "640") if text not in done.summary
    ] == []
    assert workflow.hub.writes() == []

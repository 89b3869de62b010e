"""Tells the workflow's reader what the bot did, or in shadow mode what it would have done."""

import os
from pathlib import Path

from edgetriage.action.run import ActionRun
from edgetriage.comment.marker import text_below_marker
from edgetriage.comment.render import render
from edgetriage.errors import ExternalError
from edgetriage.github.writes import (
    AddExistingLabel,
    AddLabels,
    Create,
    Delete,
    Edit,
    RemoveOwnLabels,
)

_DESCRIPTIONS = {
    Create: "a new comment",
    Edit: "an edit of its comment",
    Delete: "the removal of a doubled comment",
    AddLabels: "labels",
    AddExistingLabel: "a label, if the repository has it",
    RemoveOwnLabels: "the removal of its labels",
}


def log_line(run: ActionRun) -> str:
    """Sums the run up without the reporter's text: the runner obeys commands in its log."""
    decision, findings = run.decision, run.decision.triage.diagnosis.findings
    classes = ", ".join(finding.id for finding in findings) or "no known failure"
    done = ", ".join(_DESCRIPTIONS[type(write)] for write in decision.plan) or "nothing"
    verb = "Shadow mode; it would write" if decision.in_shadow else "Wrote"
    why = f" ({decision.silence})" if decision.silence else ""
    left_out = "".join(f" Left out a change of labels: {error}." for _, error in run.left_out)
    return f"Issue {run.issue.number}: {classes}. {verb}: {done}{why}.{left_out}"


def summary(run: ActionRun) -> str:
    writes = [
        (_DESCRIPTIONS[type(write)], text_below_marker(getattr(write, "body", "")), write)
        for write in run.decision.plan
    ]
    comment = run.decision.triage.text
    return render(
        "action_summary.md",
        run=run,
        decision=run.decision,
        writes=writes,
        unposted=None if any(text == comment for _, text, _ in writes) else comment,
        diagnosis=run.decision.triage.diagnosis,
    )


def write_summary(text: str) -> None:
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with Path(path).open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{text}\n")
    except OSError as error:
        raise ExternalError(f"cannot write the job summary to {path}: {error.strerror}") from None

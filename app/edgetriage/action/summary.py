"""Tells the workflow's reader what the bot did, or in shadow mode what it would have done."""

import os
from pathlib import Path

from edgetriage.action.run import ActionRun
from edgetriage.comment.plan import (
    AddExistingLabel,
    AddLabels,
    Create,
    Delete,
    Edit,
    RemoveOwnLabels,
)
from edgetriage.comment.render import render
from edgetriage.errors import ExternalError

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
    plan, findings = run.decision.plan, run.decision.triage.diagnosis.findings
    classes = ", ".join(finding.id for finding in findings) or "no known failure"
    done = ", ".join(_DESCRIPTIONS[type(write)] for write in plan.writes) or "nothing"
    verb = "Shadow mode; it would write" if run.decision.conditions.shadow else "Wrote"
    why = f" ({plan.silence})" if plan.silence else ""
    return f"Issue {run.issue.number}: {classes}. {verb}: {done}{why}."


def summary(run: ActionRun) -> str:
    writes = [
        (_DESCRIPTIONS[type(write)], getattr(write, "body", "").partition("\n")[2], write)
        for write in run.decision.plan.writes
    ]
    comment = run.decision.triage.comment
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

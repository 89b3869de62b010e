"""Tells the workflow's reader what the bot did, or in shadow mode what it would have done."""

import os
from pathlib import Path

from edgetriage.action.run import Decision
from edgetriage.comment.plan import AddLabels, Create, Delete, Edit, RemoveOwnLabels, Write
from edgetriage.comment.render import render
from edgetriage.errors import ExternalError


def log_line(decision: Decision) -> str:
    """None of the reporter's text, since the runner obeys commands that it finds in the log."""
    classes = ", ".join(one.id for one in decision.triage.diagnosis.findings) or "no known failure"
    done = ", ".join(map(_deed, decision.plan.writes)) or "nothing"
    verb = "Shadow mode; it would write" if decision.in_shadow else "Wrote"
    why = f" ({decision.plan.silence})" if decision.plan.silence else ""
    return f"Issue {decision.issue.number}: {classes}. {verb}: {done}{why}."


def summary(decision: Decision) -> str:
    writes = [
        (
            _deed(write),
            write.body.partition("\n")[2] if isinstance(write, Create | Edit) else "",
            write,
        )
        for write in decision.plan.writes
    ]
    comment = decision.triage.comment
    return render(
        "action_summary.md",
        decision=decision,
        writes=writes,
        unposted=None if any(text == comment for _, text, _ in writes) else comment,
        diagnosis=decision.triage.diagnosis,
    )


def write_summary(text: str) -> None:
    if not (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with Path(path).open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{text}\n")
    except OSError as error:
        raise ExternalError(f"cannot write the job summary to {path}: {error.strerror}") from None


def _deed(write: Write) -> str:
    return {
        Create: "a new comment",
        Edit: "an edit of its comment",
        Delete: "the removal of a doubled comment",
        AddLabels: "labels",
        RemoveOwnLabels: "the removal of its labels",
    }[type(write)]

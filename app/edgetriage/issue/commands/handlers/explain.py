"""`/triage explain`."""

from edgetriage.comment.quoting import without_backlinks
from edgetriage.comment.render import render
from edgetriage.issue.commands.values import Command, CommandRequest, Effect, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides

_MOST_SOURCES = 2


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    diagnosis = facts.diagnosis(overrides)
    findings = []
    for finding in diagnosis.counted:
        sources = facts.knowledge.failures[finding.id].sources[:_MOST_SOURCES]
        findings.append((finding, [without_backlinks(url) for url in sources]))
    return Effect(reply=render("commands/explain.md", diagnosis=diagnosis, findings=findings))


COMMAND = Command(
    "explain",
    "Shows the lines that matched, the classes that lost and why, and the runtime's age.",
    Role.TRIAGE,
    act,
)

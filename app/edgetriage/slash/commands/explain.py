"""`/triage explain`."""

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.quoting import without_backlinks
from edgetriage.comment.render import render
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Effect, Role

_MOST_SOURCES = 2


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    diagnosis = context.triage(overrides).diagnosis
    findings = []
    for finding in (*diagnosis.findings, *diagnosis.silent):
        sources = context.knowledge.failures[finding.id].sources[:_MOST_SOURCES]
        findings.append((finding, [without_backlinks(url) for url in sources]))
    return Effect(reply=render("commands/explain.md", diagnosis=diagnosis, findings=findings))


COMMAND = Command(
    "explain",
    "Shows the lines that matched, the classes that lost and why, and the runtime's age.",
    Role.TRIAGE,
    act,
)

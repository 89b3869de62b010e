"""`/triage similar`."""

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.render import render
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Effect, Role


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    diagnosis = context.triage(overrides).diagnosis
    issues = context.find_similar(diagnosis) if context.find_similar else ()
    has_clues = bool(diagnosis.findings or diagnosis.silent or diagnosis.signatures)
    return Effect(reply=render("commands/similar.md", issues=issues, has_clues=has_clues))


COMMAND = Command(
    "similar",
    "Lists earlier issues with the same class or error, then those with similar words.",
    Role.TRIAGE,
    act,
    needs_service=True,
)

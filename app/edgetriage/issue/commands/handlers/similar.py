"""`/triage similar`."""

from edgetriage.issue.commands.values import Command, CommandRequest, Effect, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    return Effect(wants_similar=True)


COMMAND = Command(
    "similar",
    "Lists earlier issues with the same class or error, then those with similar words.",
    Role.TRIAGE,
    act,
    needs_service=True,
)

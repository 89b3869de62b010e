"""`/triage mute`."""

from dataclasses import replace

from edgetriage.issue.commands.values import Command, CommandRequest, Effect, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides


def mute(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> IssueOverrides:
    by_maintainer = overrides.muted_by_maintainer or request.by_maintainer
    return replace(overrides, muted=True, muted_by_maintainer=by_maintainer)


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    return Effect(mute(request, overrides, facts))


COMMAND = Command(
    "mute", "Stops the bot on this issue.", Role.REPORTER, act, replay=mute, reads_the_report=False
)

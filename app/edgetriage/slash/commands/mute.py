"""`/triage mute`."""

from dataclasses import replace

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Effect, Role


def mute(
    request: CommandRequest, overrides: IssueOverrides, context: CommandContext
) -> IssueOverrides:
    by_maintainer = overrides.muted_by_maintainer or request.by_maintainer
    return replace(overrides, muted=True, muted_by_maintainer=by_maintainer)


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    return Effect(mute(request, overrides, context))


COMMAND = Command("mute", "Stops the bot on this issue.", Role.REPORTER, act, replay=mute)

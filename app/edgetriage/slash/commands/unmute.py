"""`/triage unmute`."""

from dataclasses import replace

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Effect, NotAllowed, Role


def unmute(
    request: CommandRequest, overrides: IssueOverrides, context: CommandContext
) -> IssueOverrides:
    if overrides.muted_by_maintainer and not request.by_maintainer:
        raise NotAllowed("A maintainer muted the bot, so only a maintainer can unmute it.")
    return replace(overrides, muted=False, muted_by_maintainer=False)


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    return Effect(unmute(request, overrides, context))


COMMAND = Command(
    "unmute",
    "Resumes the bot. A reporter cannot undo a maintainer's mute.",
    Role.REPORTER,
    act,
    replay=unmute,
)

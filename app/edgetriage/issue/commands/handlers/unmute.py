"""`/triage unmute`."""

from dataclasses import replace

from edgetriage.issue.commands.values import Command, CommandRequest, Effect, NotAllowed, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides


def unmute(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> IssueOverrides:
    if overrides.muted_by_maintainer and not request.by_maintainer:
        raise NotAllowed("A maintainer muted the bot, so only a maintainer can unmute it.")
    return replace(overrides, muted=False, muted_by_maintainer=False)


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    return Effect(unmute(request, overrides, facts))


COMMAND = Command(
    "unmute",
    "Resumes the bot. A reporter cannot undo a maintainer's mute.",
    Role.REPORTER,
    act,
    replay=unmute,
    reads_the_report=False,
)

"""`/triage mute` and `/triage unmute`."""

from dataclasses import replace

from edgetriage.issue.commands.values import Command, CommandRequest, Effect, NotAllowed, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides


def set_muted(request: CommandRequest, overrides: IssueOverrides, _: IssueFacts) -> IssueOverrides:
    if request.invocation.name == "mute":
        by_maintainer = overrides.muted_by_maintainer or request.by_maintainer
        return replace(overrides, muted=True, muted_by_maintainer=by_maintainer)
    if overrides.muted_by_maintainer and not request.by_maintainer:
        raise NotAllowed("A maintainer muted the bot, so only a maintainer can unmute it.")
    return replace(overrides, muted=False, muted_by_maintainer=False)


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    return Effect(set_muted(request, overrides, facts))


MUTE = Command(
    "mute",
    "Stops the bot on this issue.",
    Role.REPORTER,
    act,
    replay=set_muted,
    reads_the_report=False,
)
UNMUTE = replace(
    MUTE, name="unmute", help="Resumes the bot. A reporter cannot undo a maintainer's mute."
)

"""`/triage unmute`."""

from dataclasses import replace

from edgetriage.comment.overrides import Controls
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Command, Effect, NotAllowed, Request, Role


def unmute(request: Request, controls: Controls, scene: Scene) -> Controls:
    if controls.muted_by_maintainer and not request.by_maintainer:
        raise NotAllowed("A maintainer muted the bot, so only a maintainer can unmute it.")
    return replace(controls, muted=False, muted_by_maintainer=False)


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    return Effect(unmute(request, controls, scene))


COMMAND = Command(
    "unmute",
    "Resumes the bot. A reporter cannot undo a maintainer's mute.",
    Role.REPORTER,
    act,
    replay=unmute,
)

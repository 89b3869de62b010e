"""`/triage mute`."""

from dataclasses import replace

from edgetriage.comment.overrides import Controls
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Command, Effect, Request, Role


def mute(request: Request, controls: Controls, scene: Scene) -> Controls:
    by_maintainer = controls.muted_by_maintainer or request.by_maintainer
    return replace(controls, muted=True, muted_by_maintainer=by_maintainer)


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    return Effect(mute(request, controls, scene))


COMMAND = Command("mute", "Stops the bot on this issue.", Role.REPORTER, act, replay=mute)

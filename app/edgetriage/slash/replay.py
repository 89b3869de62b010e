"""Restores what people decided from a thread alone: in the Action, and after a transfer."""

from collections.abc import Sequence
from contextlib import suppress

from edgetriage.comment.overrides import Controls
from edgetriage.slash.authorise import authorise
from edgetriage.slash.commands import COMMANDS
from edgetriage.slash.commands.wrong import withdraw
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Declined, NotAllowed, Request


def replay(requests: Sequence[Request], controls: Controls, scene: Scene) -> Controls:
    """The lasting effect of commands that have had their response."""
    for request in requests:
        command = COMMANDS.get(request.invocation.name)
        if command and command.replay:
            with suppress(NotAllowed, Declined):
                authorise(request, command)
                controls = command.replay(request, controls, scene)
    # An answer that says it was withdrawn is a record of its own, should the command be deleted.
    for answer in scene.answers:
        if answer.is_withdrawn:
            controls = withdraw(answer.marker.subject, controls)
    return controls

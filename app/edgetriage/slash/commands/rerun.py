"""`/triage rerun [VERSION]`."""

from dataclasses import replace

from edgetriage.comment.overrides import Controls
from edgetriage.comment.plan import NOTE
from edgetriage.comment.quoting import code_span
from edgetriage.knowledge.templating import as_version
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Command, Declined, Effect, Request, Role


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    if scene.chosen.rerun == "off":
        raise Declined("Re-runs are switched off for this repository.")
    if request.argument and as_version(request.argument) is None:
        raise Declined(f"{code_span(request.argument)} is not a release number such as `1.0.1`.")
    # An earlier result that was called wrong must not keep this one out of the thread.
    return Effect(replace(controls, withdrawn=controls.withdrawn - {NOTE}), wants_rerun=True)


COMMAND = Command(
    "rerun",
    "Runs the reporter's script in a sandbox, and adds the result to the diagnosis.",
    Role.WRITE,
    act,
    argument="[VERSION]",
    needs_service=True,
)

"""`/triage class ID`."""

from dataclasses import replace

from edgetriage.comment.overrides import Controls
from edgetriage.comment.quoting import code_span
from edgetriage.slash.classes import found_by_the_bot, known_class
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Command, Declined, Effect, Request, Role, Verdict


def set_class(request: Request, controls: Controls, scene: Scene) -> Controls:
    if not request.argument:
        raise Declined(
            "Name the class: `/triage class ID`. `edgetriage knowledge list` shows them."
        )
    chosen = known_class(request.argument, scene)
    if chosen in scene.chosen.switched_off:
        raise Declined(f"{code_span(chosen)} is switched off for this repository.")
    return replace(
        controls,
        set_class=chosen,
        set_in_comment=request.comment.id,
        withdrawn=controls.withdrawn - {chosen},
    )


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    after = set_class(request, controls, scene)
    chosen, found = known_class(request.argument, scene), found_by_the_bot(scene)
    verdicts = [Verdict(chosen, "confirmed" if chosen in found else "missed")]
    current = scene.triage(controls).diagnosis
    shown = [one.id for one in (*current.findings, *current.silent) if not one.superseded]
    # To pick one of several findings does not say that the others are wrong.
    replaced = [] if chosen in shown else shown[:1]
    verdicts += [Verdict(one, "withdrawn" if one in found else None) for one in replaced]
    after = replace(after, withdrawn=after.withdrawn | set(replaced), asked=True)
    return Effect(after, verdicts=tuple(verdicts))


COMMAND = Command(
    "class",
    "Sets or confirms the class, and shows its advice.",
    Role.TRIAGE,
    act,
    argument="ID",
    replay=set_class,
)

"""`/triage diagnose`."""

from dataclasses import replace

from edgetriage.comment.overrides import Controls
from edgetriage.comment.plan import subject_of
from edgetriage.comment.quoting import code_span
from edgetriage.comment.render import render
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Command, Effect, Request, Role


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    triage, asked = scene.triage(controls), replace(controls, asked=True)
    if triage.comment is None:
        packs = [pack.settings.title for pack in scene.knowledge.packs.values()]
        reply = render("commands/no_answer.md", diagnosis=triage.diagnosis, packs=packs)
        return Effect(asked, reply)
    subject = subject_of(triage.diagnosis)
    # An edit notifies nobody, and there may be nothing to edit.
    for answer in reversed(scene.answers):
        if answer.marker.subject == subject:
            link = f"[My answer](#issuecomment-{answer.id}) ({code_span(subject)})"
            return Effect(asked, f"I read the thread again. {link} is up to date.")
    return Effect(asked)


COMMAND = Command(
    "diagnose", "Reads the thread again and answers, or says why it cannot.", Role.TRIAGE, act
)

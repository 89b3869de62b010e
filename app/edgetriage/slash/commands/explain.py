"""`/triage explain`."""

from edgetriage.comment.overrides import Controls
from edgetriage.comment.quoting import without_backlinks
from edgetriage.comment.render import render
from edgetriage.slash.context import Scene
from edgetriage.slash.values import Command, Effect, Request, Role

_MOST_SOURCES = 2


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    diagnosis = scene.triage(controls).diagnosis
    findings = [
        (
            one,
            [
                without_backlinks(url)
                for url in scene.knowledge.failures[one.id].sources[:_MOST_SOURCES]
            ],
        )
        for one in (*diagnosis.findings, *diagnosis.silent)
    ]
    return Effect(reply=render("commands/explain.md", diagnosis=diagnosis, findings=findings))


COMMAND = Command(
    "explain",
    "Shows the lines that matched, the classes that lost and why, and the runtime's age.",
    Role.TRIAGE,
    act,
)

"""`/triage similar`."""

from urllib.parse import quote

from edgetriage.comment.overrides import Controls
from edgetriage.comment.quoting import without_backlinks
from edgetriage.comment.render import render
from edgetriage.slash.context import Scene, SimilarIssue
from edgetriage.slash.values import Command, Effect, Request, Role


def act(request: Request, controls: Controls, scene: Scene) -> Effect:
    diagnosis = scene.triage(controls).diagnosis
    issues = scene.find_similar(diagnosis) if scene.find_similar else ()
    has_clues = bool(diagnosis.findings or diagnosis.silent or diagnosis.signatures)
    linked = [(one, _link(one)) for one in issues]
    return Effect(reply=render("commands/similar.md", issues=linked, has_clues=has_clues))


def _link(issue: SimilarIssue) -> str | None:
    """Only github.com has a kind of link that leaves no note on the other issue."""
    if not issue.url.startswith("https://github.com/"):
        return None
    return without_backlinks(f"https://github.com/{quote(issue.repository)}/issues/{issue.number}")


COMMAND = Command(
    "similar",
    "Lists earlier issues with the same class or error, closed ones first.",
    Role.TRIAGE,
    act,
    needs_service=True,
)

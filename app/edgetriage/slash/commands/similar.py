"""`/triage similar`."""

from urllib.parse import quote

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.quoting import without_backlinks
from edgetriage.comment.render import render
from edgetriage.slash.context import CommandContext, SimilarIssue
from edgetriage.slash.values import Command, CommandRequest, Effect, Role


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    diagnosis = context.triage(overrides).diagnosis
    issues = context.find_similar(diagnosis) if context.find_similar else ()
    has_clues = bool(diagnosis.findings or diagnosis.silent or diagnosis.signatures)
    linked = [(issue, _link(issue)) for issue in issues]
    return Effect(reply=render("commands/similar.md", issues=linked, has_clues=has_clues))


def _link(issue: SimilarIssue) -> str | None:
    """A link that leaves no note on the other issue. Only github.com has such links."""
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

"""Runs one command. It writes nothing: the caller stores and posts the result."""

from edgetriage.comment.quoting import code_span, recorded_values
from edgetriage.issue.commands.authorise import authorise
from edgetriage.issue.commands.handlers import COMMANDS
from edgetriage.issue.commands.parse import nearest_command
from edgetriage.issue.commands.values import CommandRequest, CommandResult, Declined, NotAllowed
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides


def run_command(
    request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts
) -> CommandResult:
    command = COMMANDS.get(request.invocation.name)
    if command is None:
        return CommandResult(request, "mistyped", reason=_hint(request))
    try:
        authorise(request, command)
        if command.needs_service and not facts.has_service:
            raise Declined(
                f"`/triage {command.name}` needs the edgetriage service, "
                "and this repository runs the GitHub Action."
            )
        with recorded_values() as values:
            effect = command.act(request, overrides, facts)
        return CommandResult(request, "done", effect, quoted=tuple(values))
    except NotAllowed as error:
        return CommandResult(request, "refused", reason=str(error))
    except Declined as error:
        return CommandResult(request, "declined", reason=str(error))


def _hint(request: CommandRequest) -> str:
    nearest = nearest_command(request.invocation.name)
    advice = f"Did you mean `{nearest.usage}`?" if nearest else "`/triage help` lists them."
    # Only a maintainer's typo is quoted, so that outsiders cannot put words into our comments.
    typed = code_span(request.invocation.name) if request.by_maintainer else "that"
    return f"No command is called {typed}. {advice}"

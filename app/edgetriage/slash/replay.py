"""Restores what people decided from a thread alone: in the Action, and after a transfer."""

from collections.abc import Sequence
from contextlib import suppress

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.slash.authorise import authorise
from edgetriage.slash.commands import COMMANDS
from edgetriage.slash.commands.wrong import withdraw
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import CommandRequest, Declined, NotAllowed


def replay(
    requests: Sequence[CommandRequest], overrides: IssueOverrides, context: CommandContext
) -> IssueOverrides:
    """The lasting effect of commands that have had their response."""
    for request in requests:
        command = COMMANDS.get(request.invocation.name)
        if command and command.replay:
            with suppress(NotAllowed, Declined):
                authorise(request, command)
                overrides = command.replay(request, overrides, context)
    # An answer that says it was withdrawn is a record of its own, should the command be deleted.
    for answer in context.answers:
        if answer.is_withdrawn:
            overrides = withdraw(answer.marker.subject, overrides)
    return overrides

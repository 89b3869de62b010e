"""Applies slash-commands to an issue's state."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.issue.state import IssueState
from edgetriage.slash.act import run_command
from edgetriage.slash.authorise import authorise
from edgetriage.slash.commands import COMMANDS
from edgetriage.slash.commands.wrong import withdraw
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import CommandRequest, CommandResult, Declined, NotAllowed


def apply_commands(
    state: IssueState,
    context: CommandContext,
    old: Sequence[CommandRequest],
    new: Sequence[CommandRequest],
) -> tuple[IssueState, list[CommandResult]]:
    """Restores the lasting effect of the `old` commands, then runs the `new` ones in order.

    An old command has had its response, but is not part of `state`: the Action has no store, and
    a transferred issue starts afresh in its new repository.
    """
    overrides, results = state.overrides, []
    if old or not context.has_service:
        overrides = _replay(old, overrides, context)
    for request in new:
        results.append(run_command(request, overrides, context))
        overrides = results[-1].effect.overrides or overrides
    return replace(state, overrides=overrides), results


def _replay(
    requests: Sequence[CommandRequest], overrides: IssueOverrides, context: CommandContext
) -> IssueOverrides:
    for request in requests:
        command = COMMANDS.get(request.invocation.name)
        if command and command.replay:
            with suppress(NotAllowed, Declined):
                authorise(request, command)
                overrides = command.replay(request, overrides, context)
    # The command may have been deleted, but the answer still says that it was withdrawn.
    for answer in context.answers:
        if answer.is_withdrawn:
            overrides = withdraw(answer.marker.subject, overrides)
    return overrides

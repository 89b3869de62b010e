"""Applies slash-commands to an issue's state."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from edgetriage.issue.commands.act import run_command
from edgetriage.issue.commands.authorise import authorise
from edgetriage.issue.commands.handlers import COMMANDS
from edgetriage.issue.commands.handlers.wrong import withdraw
from edgetriage.issue.commands.values import CommandRequest, CommandResult, Declined, NotAllowed
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides, IssueState


def apply_commands(
    state: IssueState,
    facts: IssueFacts,
    old: Sequence[CommandRequest],
    new: Sequence[CommandRequest],
) -> tuple[IssueState, list[CommandResult]]:
    """Restores the lasting effect of the `old` commands, then runs the `new` ones in order.

    An old command has had its response, but is not part of `state`: the Action has no store, and
    a transferred issue starts afresh in its new repository. A new one whose result depends on a
    file that is still on its way gets none yet, and neither do those after it.
    """
    overrides, results = state.overrides, []
    if old or not facts.has_service:
        overrides = _replay(old, overrides, facts)
    for request in new:
        result = run_command(request, overrides, facts)
        if facts.is_downloading and _depends_on_the_files(result, facts):
            break
        results.append(result)
        overrides = result.effect.overrides or overrides
    return replace(state, overrides=overrides), results


def _depends_on_the_files(result: CommandResult, facts: IssueFacts) -> bool:
    """A verdict on an answer that is in the thread is the same whatever a further file shows."""
    judged = {verdict.class_id for verdict in result.effect.verdicts}
    return (
        result.outcome in ("done", "declined")
        and COMMANDS[result.request.invocation.name].reads_the_report
        and not (judged and judged <= {answer.marker.subject for answer in facts.answers})
    )


def _replay(
    requests: Sequence[CommandRequest], overrides: IssueOverrides, facts: IssueFacts
) -> IssueOverrides:
    for request in requests:
        command = COMMANDS.get(request.invocation.name)
        if command and command.replay:
            with suppress(NotAllowed, Declined):
                authorise(request, command)
                overrides = command.replay(request, overrides, facts)
    # The command may have been deleted, but the answer still says that it was withdrawn.
    for answer in facts.answers:
        if answer.is_withdrawn:
            overrides = withdraw(answer.marker.subject, overrides)
    return overrides

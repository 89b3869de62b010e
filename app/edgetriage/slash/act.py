"""Runs commands in order. It writes nothing: the caller stores and posts what comes of them."""

from collections.abc import Iterable

from edgetriage.comment.overrides import Controls
from edgetriage.comment.quoting import code_span
from edgetriage.slash.authorise import authorise
from edgetriage.slash.commands import COMMANDS
from edgetriage.slash.context import Scene
from edgetriage.slash.parse import nearest_command
from edgetriage.slash.values import Declined, NotAllowed, Request, Result


def run_commands(
    requests: Iterable[Request], controls: Controls, scene: Scene
) -> tuple[Controls, list[Result]]:
    results = []
    for request in requests:
        results.append(_run(request, controls, scene))
        controls = results[-1].effect.controls or controls
    return controls, results


def _run(request: Request, controls: Controls, scene: Scene) -> Result:
    command = COMMANDS.get(request.invocation.name)
    if command is None:
        return Result(request, "mistyped", reason=_hint(request))
    try:
        authorise(request, command)
        if command.needs_service and not scene.has_service:
            raise Declined(
                f"`/triage {command.name}` needs the edgetriage service, "
                "and this repository runs the GitHub Action."
            )
        return Result(request, "done", command.act(request, controls, scene))
    except NotAllowed as error:
        return Result(request, "refused", reason=str(error))
    except Declined as error:
        return Result(request, "declined", reason=str(error))


def _hint(request: Request) -> str:
    nearest = nearest_command(request.invocation.name)
    advice = f"Did you mean `{nearest.usage}`?" if nearest else "`/triage help` lists them."
    # The bot repeats nothing that just anyone has typed.
    typed = code_span(request.invocation.name) if request.by_maintainer else "that"
    return f"No command is called {typed}. {advice}"

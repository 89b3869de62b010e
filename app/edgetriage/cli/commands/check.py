"""`edgetriage check`."""

import json
import shlex
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from edgetriage.errors import InputError
from edgetriage.limits import MB

if TYPE_CHECKING:
    from edgetriage.evidence.rerun import Rerun
    from edgetriage.knowledge.model import Knowledge

app = typer.Typer(add_completion=False)
_OWN_OPTIONS = ("--on", "--mount", "--seconds", "--memory", "--format")


class CheckFormat(StrEnum):
    markdown = "markdown"
    json = "json"


@app.command(context_settings={"allow_interspersed_args": False, "ignore_unknown_options": True})
def check(
    script: Annotated[
        Path, typer.Argument(help="An ExecuTorch or TVM script, or a file of tests.")
    ],
    arguments: Annotated[
        list[str] | None, typer.Argument(help="The script's own. Options of check go before it.")
    ] = None,
    on: Annotated[
        str | None,
        typer.Option(help="A release or build. Default: this environment's, or else the newest."),
    ] = None,
    mount: Annotated[
        list[Path] | None,
        typer.Option(help="A further file or folder that the script may read. Repeatable."),
    ] = None,
    seconds: Annotated[int, typer.Option(min=1, help="The time limit on each release.")] = 900,
    memory: Annotated[int, typer.Option(min=1, help="The memory limit, in GB.")] = 8,
    format: Annotated[
        CheckFormat, typer.Option(help="markdown is a report to paste into an issue.")
    ] = CheckFormat.markdown,
) -> None:
    """Run your own script in the sandbox, and get a report. A fault exits with 1."""
    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.cli.progress import notes
    from edgetriage.evidence.rerun import FAILURES
    from edgetriage.sandbox import Limits
    from edgetriage.sandbox.own_script import check_script, local_modules

    arguments = arguments or []
    _refuse_misplaced_options(script, arguments)
    size, knowledge = memory * 1024 * MB, configured_knowledge()
    result = check_script(
        script,
        arguments,
        knowledge,
        on=on,
        mounts=mount or (),
        limits=Limits(seconds, seconds, size, disk_bytes=size // 2, output_bytes=16 * MB),
        progress=lambda step: notes().print(f"{step}..."),
    )
    report = _report(result, knowledge, shlex.join(["python", script.name, *arguments]))
    as_json = {"rerun": result.to_json(), "report": report}
    typer.echo(json.dumps(as_json, indent=2) if format is CheckFormat.json else report)
    if result.outcome in FAILURES and (local := local_modules(script)):
        attach = "If you file this, attach these too, which the script imports"
        notes().print(f"{attach}: {', '.join(local)}")
    raise typer.Exit(1 if result.outcome in FAILURES else 0 if result.verdict else 2)


def _refuse_misplaced_options(script: Path, arguments: list[str]) -> None:
    for option in {word.partition("=")[0] for word in arguments}.intersection(_OWN_OPTIONS):
        if script.is_file() and option.encode() not in script.read_bytes():
            raise InputError(f"put {option} before {script}: what follows it goes to the script")


def _report(result: "Rerun", knowledge: "Knowledge", command: str) -> str:
    from edgetriage.comment.render import report_of_check
    from edgetriage.pipeline import diagnose
    from edgetriage.report.masking import mask
    from edgetriage.report.thread import Thread

    pasted = Thread(body=f"```python\n{result.snippet}\n```")
    diagnosis = diagnose(pasted, knowledge=knowledge, rerun=result).diagnosis
    return report_of_check(diagnosis, knowledge, mask(command))

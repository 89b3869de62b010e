"""edgetriage doctor"""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import Annotated

import typer

from edgetriage.cli.checkup.result import CheckResult, fault
from edgetriage.errors import ExternalError, InputError

app = typer.Typer(add_completion=False)

_COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


class Part(StrEnum):
    GITHUB = "github"
    DATABASE = "database"
    KNOWLEDGE = "knowledge"
    PICTURES = "pictures"
    READER = "reader"
    SANDBOX = "sandbox"


@app.command()
def doctor(
    parts: Annotated[
        list[Part] | None, typer.Argument(help="Check only these. Default: all.")
    ] = None,
) -> None:
    """Check credentials, permissions, database and sandbox, and say how to fix each fault."""
    from edgetriage.cli.checkup.database import check_database
    from edgetriage.cli.checkup.github import check_github
    from edgetriage.cli.checkup.local import check_knowledge, check_pictures, check_sandbox
    from edgetriage.cli.checkup.reader import check_reader
    from edgetriage.config.settings import load_settings

    settings = load_settings()
    checks: dict[Part, Callable[[], Iterator[CheckResult]]] = {
        Part.GITHUB: lambda: check_github(settings),
        Part.DATABASE: lambda: check_database(settings),
        Part.KNOWLEDGE: lambda: check_knowledge(settings),
        Part.PICTURES: check_pictures,
        Part.READER: lambda: check_reader(settings),
        Part.SANDBOX: lambda: check_sandbox(required=bool(parts)),
    }
    faults = 0
    for part in dict.fromkeys(parts or Part):
        typer.secho(part, bold=True)
        for result in _results(checks[part]):
            level = typer.style(f"{result.level:<5}", fg=_COLOURS[result.level])
            typer.echo(f"  {level}  {result.finding}")
            if result.remedy:
                typer.echo(f"         {result.remedy}")
            faults += result.level == "fault"
    if faults:
        raise ExternalError(f"{faults} {'fault' if faults == 1 else 'faults'} to fix")


def _results(check: Callable[[], Iterator[CheckResult]]) -> Iterator[CheckResult]:
    """Run a check and report its error as a fault, so that the other checks still run."""
    try:
        yield from check()
    except (InputError, ExternalError) as error:
        yield fault(str(error))

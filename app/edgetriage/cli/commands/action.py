"""`edgetriage action`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def action(
    settings: Annotated[
        Path | None, typer.Option(exists=True, help="A file in place of edgetriage.toml.")
    ] = None,
    issue: Annotated[
        int | None, typer.Option(min=1, help="The issue's number, when the event names none.")
    ] = None,
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], help="Issues filed from this day on are no backlog."),
    ] = None,
    login: Annotated[
        str | None, typer.Option(help="Who the token writes as, if it is another App's.")
    ] = None,
) -> None:
    """Handle one event inside GitHub Actions, with no server and no database."""
    from edgetriage.action.main import run_action

    typer.echo(run_action(settings, issue, since, login))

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
        typer.Option(formats=["%Y-%m-%d"], help="Treat issues filed since this day as new."),
    ] = None,
    login: Annotated[
        str | None, typer.Option(help="The token's login, if it belongs to another App.")
    ] = None,
) -> None:
    """Handle one event inside GitHub Actions, with no server and no database."""
    from edgetriage.action.main import run_action

    typer.echo(run_action(settings, issue, since, login))

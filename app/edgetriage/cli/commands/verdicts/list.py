"""`edgetriage verdicts list`."""

from contextlib import closing

import typer

app = typer.Typer(add_completion=False)


@app.command()
def list_verdicts() -> None:
    """Show each class's precision in the field, and which classes are trusted or silent."""
    from edgetriage.config.settings import load_settings
    from edgetriage.store.migrate import open_database
    from edgetriage.store.verdicts import field_records

    database = open_database(load_settings().database_url, must_exist=True)
    with closing(database), database.read() as session:
        records = field_records(session)
    if not records:
        typer.echo("No verdicts yet. They come from `/triage class` and `/triage wrong`.")
        return
    width = max(map(len, records))
    typer.secho(f"{'class':<{width}}  confirmed  withdrawn  missed  precision", bold=True)
    for record in records.values():
        precision = "-" if record.precision is None else f"{record.precision:.2f}"
        flag = f"  {record.edited} edited" if record.edited else ""
        flag += f"  silenced in {', '.join(record.silenced_in)}" if record.silenced_in else ""
        flag += f"  trusted in {', '.join(record.trusted_in)}" if record.trusted_in else ""
        counts = f"{record.confirmed:>11}{record.withdrawn:>11}{record.missed:>8}"
        typer.echo(f"{record.class_id:<{width}}{counts}{precision:>11}{flag}")

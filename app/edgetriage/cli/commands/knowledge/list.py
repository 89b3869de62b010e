"""`edgetriage knowledge list`."""

import json
from typing import Annotated

import typer

from edgetriage.cli.options import Format

app = typer.Typer(add_completion=False)


@app.command()
def list_classes(
    project: Annotated[str | None, typer.Option(help="Only this pack.")] = None,
    format: Format = Format.text,
) -> None:
    """List the failure classes."""
    from edgetriage.cli.packs import configured_knowledge

    rows = [
        {
            "id": one.id,
            "project": pack.name,
            "area": one.area,
            "kind": one.kind,
            "title": one.title,
            "drilled": one.drilled,
        }
        for pack in configured_knowledge(project).packs.values()
        for one in sorted(pack.failures.values(), key=lambda one: (one.area, one.id))
        if project or pack.name not in one.also_in
    ]
    if format is Format.json:
        typer.echo(json.dumps(rows, indent=2))
        return
    width = max((len(str(row["id"])) for row in rows), default=0)
    heading = ""
    for row in rows:
        if (group := f"{row['project']}: {row['area']}") != heading:
            typer.secho(f"\n{group}" if heading else group, bold=True)
            heading = group
        typer.echo(f"{'*' if row['drilled'] else ' '} {row['id']:<{width}}  {row['title']}")
    if drilled := sum(bool(row["drilled"]) for row in rows):
        typer.echo(
            f"\n* Drilled: the advice is proved with the real tools ({drilled} of {len(rows)})."
        )

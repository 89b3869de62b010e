"""`edgetriage knowledge check`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def check(
    targets: Annotated[
        list[str] | None,
        typer.Argument(
            help="Class ids, or failure files to try beside the loaded ones. Default: all."
        ),
    ] = None,
    project: Annotated[
        str | None, typer.Option(help="The pack to check, or to put new files in.")
    ] = None,
) -> None:
    """Test failure files: their form, their templates, and each example against the whole pack."""
    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.curation.check import faults_of, warnings_of
    from edgetriage.knowledge.load import with_failure_file

    knowledge = configured_knowledge()
    ids = []
    for target in targets or ():
        if Path(target).suffix or Path(target).name != target:
            knowledge, id = with_failure_file(knowledge, Path(target), project)
            ids.append(id)
        else:
            ids.append(knowledge.failure(target).id)
    ids = ids or list((knowledge.only([project]) if project else knowledge).failures)
    count = 0
    for id in ids:
        for fault in faults_of(id, knowledge):
            count += 1
            typer.echo(f"{knowledge.pack_of(id).files[id]}: {fault}")
        for warning in warnings_of(id, knowledge):
            typer.echo(f"{knowledge.pack_of(id).files[id]}: warning: {warning}")
    examples = [knowledge.failures[id].examples for id in ids]
    total = sum(len(one.match) + len(one.no_match) for one in examples)
    typer.echo(f"classes: {len(ids)}, examples: {total}, faults: {count}")
    if count:
        raise typer.Exit(1)

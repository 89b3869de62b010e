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
    update_snapshots: Annotated[
        bool,
        typer.Option("--update-snapshots", help="Write each example's answer to snapshots/."),
    ] = False,
) -> None:
    """Test failure files: their form, their templates, and each example against the whole pack."""
    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.curation.check import check_failure
    from edgetriage.curation.names import snippet_faults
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
        result = check_failure(id, knowledge, update_snapshot=update_snapshots)
        for fault in result.faults:
            count += 1
            typer.echo(f"{knowledge.pack_of(id).files[id]}: {fault}")
        for warning in result.warnings:
            typer.echo(f"{knowledge.pack_of(id).files[id]}: warning: {warning}")
    for pack in () if targets else knowledge.packs.values():
        for name in pack.snippets if project in (None, pack.name) else ():
            for fault in snippet_faults(name, pack):
                count += 1
                typer.echo(f"{pack.directory / 'snippets' / name}: it {fault}")
    examples = [knowledge.failures[id].examples for id in ids]
    total = sum(len(one.match) + len(one.ask) + len(one.no_match) for one in examples)
    typer.echo(f"classes: {len(ids)}, examples: {total}, faults: {count}")
    if count:
        raise typer.Exit(1)

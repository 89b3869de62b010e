from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def index(
    clone: Annotated[Path, typer.Argument(help="A git clone with its tags. It may be bare.")],
    pack: Annotated[
        Path | None,
        typer.Option(help="The folder of a pack with a releases.yaml. Default: executorch."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Write the index to this file, and not into the pack.")
    ] = None,
    wheel: Annotated[
        list[Path] | None,
        typer.Option(help="The wheel of a release that the clone has no tag for. Repeatable."),
    ] = None,
) -> None:
    """Index the messages, status codes and kernels of every release in a clone."""
    from rich.console import Console
    from rich.progress import track

    from edgetriage.errors import InputError
    from edgetriage.knowledge.load import SHIPPED
    from edgetriage.knowledge.releases import INDEX_FILE, RECIPE_FILE
    from edgetriage.knowledge.releases.build.clone import Clone
    from edgetriage.knowledge.releases.build.recipe import load_recipe
    from edgetriage.knowledge.releases.build.scan import scan_clone
    from edgetriage.knowledge.releases.build.wheel import Wheel
    from edgetriage.knowledge.releases.build.writer import write_index

    pack = pack or SHIPPED / "executorch"
    output = output or pack / INDEX_FILE
    recipe = load_recipe(pack / RECIPE_FILE)
    if wheel and recipe.wheel is None:
        raise InputError(f"{pack / RECIPE_FILE} has no `wheel` key, which --wheel needs")
    wheels = [Wheel(path, recipe.wheel) for path in wheel or () if recipe.wheel]
    console = Console(stderr=True)
    scan = scan_clone(
        Clone(clone),
        recipe,
        wheels,
        lambda releases: track(releases, "Reading releases", console=console),
    )
    for path in sorted(scan.absent):
        typer.echo(f"Not indexed, because the clone lacks it: {path}", err=True)
    write_index(scan, recipe, output)
    typer.echo(
        f"Wrote {output}: {len(scan.releases)} releases ({scan.releases[0]} to "
        f"{scan.releases[-1]}), {len(scan.positions):,} messages, "
        f"{len(scan.statuses)} status codes, {len(scan.kernels)} operators."
    )

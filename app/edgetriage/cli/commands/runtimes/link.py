from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def link(
    name: Annotated[
        str, typer.Argument(help="A word for a build, such as my-fix, or the release's number.")
    ],
    python: Annotated[Path, typer.Argument(help="The Python of the environment that has it.")],
) -> None:
    """Use an environment that has ExecuTorch already. Scripts can read all of its packages."""
    from edgetriage.sandbox.runtimes.install import link_runtime

    runtime = link_runtime(name, python, lambda doing: typer.echo(f"{doing}...", err=True))
    typer.echo(f"{name} is executorch {runtime.release} with torch {runtime.torch}, in {python}")

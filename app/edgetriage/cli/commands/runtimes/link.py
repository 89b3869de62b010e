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
    """Use an environment that has ExecuTorch or TVM. Scripts can read all of its packages."""
    from edgetriage.sandbox.projects import RUNTIME_KINDS
    from edgetriage.sandbox.runtimes.install import link_runtime

    runtime = link_runtime(
        RUNTIME_KINDS, name, python, lambda doing: typer.echo(f"{doing}...", err=True)
    )
    typer.echo(f"{name} is {runtime}, in {python}")

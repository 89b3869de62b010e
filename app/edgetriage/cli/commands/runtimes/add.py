import sys
from typing import Annotated

import typer

from edgetriage.errors import ExternalError

app = typer.Typer(add_completion=False)


@app.command()
def add(
    version: Annotated[
        str,
        typer.Argument(
            help="An ExecuTorch release such as 1.5.1, nightly, or one of TVM such as tvm-0.27.0."
        ),
    ],
    models: Annotated[
        bool, typer.Option("--models", help="Also install torchvision, timm and transformers.")
    ] = False,
    backends: Annotated[
        str, typer.Option(help="Also install these, with commas: coreml, tosa, openvino, ethos-u.")
    ] = "",
    installer: Annotated[
        str | None, typer.Option(help="micromamba, uv or pip. Default: the first that is here.")
    ] = None,
    torch_index: Annotated[
        str | None,
        typer.Option(help="An index or a folder with the CPU wheel of torch, or the nightlies."),
    ] = None,
) -> None:
    """Install a release, with the CPU build of torch that matches it (about 1.5 GB)."""
    if sys.platform != "linux":
        raise ExternalError(
            "re-runs need Linux, so nothing was installed: on Windows run edgetriage inside WSL 2, "
            "and on macOS in a Linux virtual machine. `diagnose` works here without a runtime."
        )
    from edgetriage.sandbox.projects import RUNTIME_KINDS
    from edgetriage.sandbox.runtimes.install import add_runtime

    runtime = add_runtime(
        RUNTIME_KINDS,
        version,
        installer=installer,
        torch_index=torch_index,
        models=models,
        backends=backends.lower().replace(",", " ").split(),
        progress=lambda doing: typer.echo(f"{doing}...", err=True),
    )
    typer.echo(f"{runtime} is in {runtime.location}")

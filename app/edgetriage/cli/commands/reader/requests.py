"""`edgetriage reader requests`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def requests(
    cases: Annotated[Path, typer.Argument(help="A folder of .toml cases, or one file.")],
    folder: Annotated[Path, typer.Argument(help="Where to write NAME.request.md for each.")],
) -> None:
    """Write what the reader would be asked about each case to a file. Nothing is sent."""
    from edgetriage.cli.reader_cases import asked_cases
    from edgetriage.reader.files import write_request

    every = list(asked_cases(cases))
    prompts = {case.name: case.request.prompt for case in every if case.request}
    for name, prompt in prompts.items():
        write_request(folder, name, prompt)
    typer.echo(
        f"Wrote {len(prompts)} requests for {len(every)} cases to {folder}. Put each reply beside "
        "its request as NAME.reply.json, and run `edgetriage reader replies`."
    )

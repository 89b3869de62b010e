"""`edgetriage knowledge new`."""

from pathlib import Path
from typing import Annotated

import typer

from edgetriage.errors import InputError

app = typer.Typer(add_completion=False)


@app.command()
def new(
    class_id: Annotated[str, typer.Argument(metavar="ID", help="Such as tokenizer-file-empty.")],
    line: Annotated[
        str, typer.Option(help="A log line to draft the pattern and example from.")
    ] = "",
    directory: Annotated[Path, typer.Option(help="Where to write ID.yaml.")] = Path(),
) -> None:
    """Draft a failure file. It counts once it is moved into a pack's failures/ folder."""
    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.curation.draft import draft_failure
    from edgetriage.knowledge.model import UNFINISHED
    from edgetriage.knowledge.validation import CLASS_ID

    if not CLASS_ID.fullmatch(class_id):
        raise InputError(f"{class_id} is no id: use lower-case words joined by hyphens")
    if class_id in configured_knowledge().failures:
        raise InputError(f"the class {class_id} exists already")
    path = directory / f"{class_id}.yaml"
    try:
        directory.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(draft_failure(class_id, line))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    typer.echo(
        f"Wrote {path}. Replace each {UNFINISHED}, then run: edgetriage knowledge check {path}"
    )

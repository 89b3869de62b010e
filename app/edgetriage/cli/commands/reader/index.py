"""`edgetriage reader index`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def index(
    clone: Annotated[Path, typer.Argument(help="A git clone with its tags. It may be bare.")],
    project: Annotated[str, typer.Option(help="The pack whose docs these are.")] = "executorch",
) -> None:
    """Index the docs of every release in a clone, so that the reader can choose a link."""
    from rich.console import Console

    from edgetriage.cli.packs import configured_knowledge
    from edgetriage.config.settings import load_settings
    from edgetriage.knowledge.releases.build.clone import Clone
    from edgetriage.reader.docs.build import build_index
    from edgetriage.reader.endpoint import folder_of

    pack = configured_knowledge(project).packs[project]
    with Console(stderr=True).status("Reading the docs of each release"):
        file, releases, sections = build_index(Clone(clone), pack, folder_of(load_settings()))
    typer.echo(
        f"Wrote {file}: {sections:,} sections in {len(releases)} releases "
        f"({releases[0]} to {releases[-1]})."
    )

"""`edgetriage verdicts resume`."""

from contextlib import closing
from typing import Annotated

import typer

from edgetriage.errors import InputError

app = typer.Typer(add_completion=False)


@app.command()
def resume(class_id: Annotated[str, typer.Argument(metavar="CLASS")]) -> None:
    """Let a class that has silenced itself comment again, once it has been corrected."""
    from edgetriage.config.settings import load_settings
    from edgetriage.store.migrate import open_database
    from edgetriage.store.verdicts import resume_class

    database = open_database(load_settings().database_url, must_exist=True)
    with closing(database), database.write() as session:
        repositories = resume_class(session, class_id)
    if not repositories:
        raise InputError(f"{class_id} is not silenced; `edgetriage verdicts list` shows which are")
    typer.echo(f"{class_id} comments again in {', '.join(repositories)}.")

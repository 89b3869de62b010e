"""edgetriage jobs retry"""

from contextlib import closing
from typing import Annotated

import typer

from edgetriage.errors import InputError

app = typer.Typer(add_completion=False)


@app.command()
def retry(
    ids: Annotated[
        list[int] | None,
        typer.Argument(min=1, max=2**63 - 1, help="The jobs to retry. Without any: all parked."),
    ] = None,
) -> None:
    """Put parked jobs back on their queue."""
    from edgetriage.config.logs import configure_logging
    from edgetriage.config.settings import load_settings
    from edgetriage.service.queue.jobs import Jobs
    from edgetriage.store.migrate import open_database

    settings = load_settings()
    configure_logging(settings)
    with closing(open_database(settings.database_url, must_exist=True)) as database:
        jobs = Jobs(database)
        with database.write() as session:
            retried = jobs.retry_parked(session, ids or None)
            for job_id in sorted(set(ids or ()) - set(retried)):
                raise InputError(f"job {job_id} is not parked: see `edgetriage jobs list`")
    typer.echo(f"Queued again: {', '.join(map(str, retried))}" if retried else "No job is parked.")

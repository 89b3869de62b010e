"""edgetriage jobs list"""

from contextlib import closing

import typer

app = typer.Typer(add_completion=False)


@app.command()
def list_jobs() -> None:
    """Show each queue, and every parked job with its error."""
    from edgetriage.config.settings import load_settings
    from edgetriage.service.queue.health import parked_jobs, queue_health
    from edgetriage.store.migrate import open_database
    from edgetriage.store.threads import find_repository

    settings = load_settings()
    database = open_database(settings.database_url, must_exist=True)
    with closing(database), database.read() as session:
        typer.echo("queue     workers  waiting  running  parked  oldest")
        for queue in queue_health(session, settings):
            typer.echo(
                f"{queue.name:<9}{queue.workers:>8}{queue.waiting:>9}{queue.running:>9}"
                f"{queue.parked:>8}{queue.oldest_seconds:>6.0f} s"
            )
        for job in parked_jobs(session):
            repository = find_repository(session, job.arguments.get("repository", 0))
            about = f"{repository.name}#{job.arguments.get('number')}" if repository else job.key
            typer.echo(f"\njob {job.id} ({job.kind} {about}".rstrip(), nl=False)
            typer.echo(f") was parked at {job.finished_at:%Y-%m-%d %H:%M} UTC:\n  {job.error}")

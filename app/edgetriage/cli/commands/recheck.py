"""`edgetriage recheck`."""

from contextlib import closing
from typing import Annotated

import typer

from edgetriage.errors import ExternalError

app = typer.Typer(add_completion=False)


@app.command()
def recheck(
    release: Annotated[
        str | None, typer.Argument(help="An added release or build. Default: the newest release.")
    ] = None,
) -> None:
    """Run the stored scripts of open issues on a release, and list those that now pass."""
    from edgetriage.cli.progress import notes, with_progress
    from edgetriage.config.settings import load_settings
    from edgetriage.config.startup import checked_knowledge
    from edgetriage.sandbox import why_unavailable
    from edgetriage.sandbox.runtimes.catalogue import added, named
    from edgetriage.service.reruns.recheck import recheck as run_scripts
    from edgetriage.store.migrate import open_database
    from edgetriage.store.reruns import open_issues_that_fail

    runtimes = added()
    if reason := why_unavailable(runtimes):
        raise ExternalError(reason)
    releases = [each for each in runtimes if not each.build] or runtimes
    runtime = named(runtimes, release) if release else releases[-1]
    settings, passed = load_settings(), 0
    with closing(open_database(settings.database_url, must_exist=True)) as database:
        with database.read() as session:
            issue_ids = open_issues_that_fail(session)
        runs = run_scripts(database, settings, checked_knowledge(settings), runtime, issue_ids)
        total = len(issue_ids)
        for report, run in with_progress(notes(), runs, total, lambda n, _: f"{n} of {total}"):
            if run and run.outcome == "not-reproduced":
                passed += 1
                told = "the script runs" + (f", and {run.matches}" if run.matches else "")
                typer.echo(f"{report.repository}#{report.number}: {told}. {run.reason}".strip())
    typer.echo(f"Of {total} open issues whose script failed, {passed} pass on {runtime.name}.")

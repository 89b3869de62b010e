"""`edgetriage recheck`."""

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from edgetriage.errors import ExternalError

app = typer.Typer(add_completion=False)


@app.command()
def recheck(
    release: Annotated[
        str | None,
        typer.Argument(help="An added release or build. Default: each project's newest."),
    ] = None,
) -> None:
    """Run the stored scripts of open issues on a release, and list those that now pass."""
    from edgetriage.cli.progress import notes, with_progress
    from edgetriage.config.settings import load_settings
    from edgetriage.config.startup import checked_knowledge
    from edgetriage.sandbox import why_unavailable
    from edgetriage.sandbox.projects import RUNTIME_KINDS
    from edgetriage.sandbox.runtimes.catalogue import added, named, newest
    from edgetriage.service.reruns.recheck import recheck as run_scripts
    from edgetriage.store.migrate import open_database
    from edgetriage.store.reruns import LOWERED, open_issues_that_fail

    runtimes = added(*RUNTIME_KINDS)
    if reason := why_unavailable(runtimes):
        raise ExternalError(reason)
    latest = [newest(own) for kind in RUNTIME_KINDS if (own := added(kind))]
    settings = load_settings()
    knowledge = checked_knowledge(settings)
    with closing(open_database(settings.database_url, must_exist=True)) as database:
        for runtime in [named(runtimes, release)] if release else latest:
            with database.read() as session:
                issue_ids = open_issues_that_fail(session, runtime.kind.title)
            runs = run_scripts(database, settings, knowledge, runtime, issue_ids)
            total, passed = len(issue_ids), 0
            counted = partial("{} of {total}".format, total=total)
            for report, run, outcome in with_progress(notes(), runs, total, counted):
                if run and outcome in ("not-reproduced", LOWERED):
                    passed += outcome != LOWERED
                    told = "the script runs" + (f", and {run.matches}" if run.matches else "")
                    told = "the script lowers, and was not run" if outcome == LOWERED else told
                    typer.echo(f"{report.repository}#{report.number}: {told}. {run.reason}".strip())
            name = runtime.full_name
            typer.echo(f"Of {total} open issues whose script failed, {passed} pass on {name}.")

"""Runs a back-fill with a progress display, then summarises what the bot would have said."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime

import typer
from rich.console import Console

from edgetriage.backfill.intake import IntakeResult
from edgetriage.backfill.offline import store_listed
from edgetriage.backfill.online import GitHubBackfill
from edgetriage.cli.progress import notes, with_progress
from edgetriage.config.packs import pack_chooser
from edgetriage.config.settings import Settings
from edgetriage.config.startup import checked_knowledge, github_of
from edgetriage.errors import InputError
from edgetriage.github.client import GitHub
from edgetriage.github.errors import Transient
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.gh_json import read_gh_list
from edgetriage.report.issue import Issue
from edgetriage.store.backfills import answered_outcomes, is_private, label_agreement
from edgetriage.store.database import UNAVAILABLE, Database
from edgetriage.store.diagnoses import classes_outside
from edgetriage.store.migrate import open_database
from edgetriage.store.queries.classes import class_counts
from edgetriage.store.queries.scope import Scope
from edgetriage.store.queries.totals import totals
from edgetriage.store.repositories import find_named

_RESUME = "What was read is stored; the same command goes on from there."
_WHY_QUIET = {
    **dict.fromkeys(["diagnosed", "asked"], "a maintainer's issue, solved, closed or skipped"),
    "silent": "the class only counts",
    "withdrawn": "a maintainer withdrew the diagnosis",
    "unknown": "an unknown error",
    "nothing": "no error found",
}


def require_allowed(settings: Settings, name: str) -> None:
    """The allow-list may have the repository under a name from before a rename."""
    if settings.allows(name):
        return
    with closing(open_database(settings.database_url)) as database, database.read() as session:
        row = find_named(session, name)
        if row is None or not settings.allows(*row.names):
            raise InputError(f"{name} is not in EDGETRIAGE_REPOSITORIES")


def from_github(settings: Settings, name: str, since: datetime | None) -> None:
    console, knowledge = notes(), checked_knowledge(settings)
    github = github_of(settings)
    if github is None:
        console.print("Without EDGETRIAGE_GITHUB_TOKEN, GitHub allows only 60 requests an hour.")
        github = GitHub(None, settings.github_api_url, settings.github_timeout)
    with closing(github):
        backfill = GitHubBackfill(github, name, settings, console.print)
        name = backfill.repository.full_name
        with _open_store(settings, knowledge, console) as database:
            steps = backfill.run(database, knowledge, since)
            _summarise(database, name, since, _count_with_progress(console, steps, None))


def from_file(
    settings: Settings,
    name: str,
    since: datetime | None,
    source: str,
    data: bytes,
    *,
    public: bool | None,
) -> None:
    console, knowledge = notes(), checked_knowledge(settings)
    issues = [
        issue
        for issue in read_gh_list(source, data, name)
        if not since or issue.created_at >= since
    ]
    with _open_store(settings, knowledge, console) as database:
        with database.read() as session:
            names = row.names if (row := find_named(session, name)) else (name,)
        packs, chosen = pack_chooser(settings, knowledge)(*names), settings.for_repository(*names)
        steps = store_listed(database, name, issues, packs, chosen, public=public)
        _summarise(database, names[0], since, _count_with_progress(console, steps, len(issues)))
        if public and row and row.github_id and row.kept_private:
            typer.echo("It will be public once the service or a back-fill finds it so on GitHub.")


@contextmanager
def _open_store(settings: Settings, knowledge: Knowledge, console: Console) -> Iterator[Database]:
    with closing(open_database(settings.database_url)) as database:
        try:
            _require_stored_classes(database, knowledge)
            yield database
        except UNAVAILABLE as error:
            raise database.fault(error) from None
        except Transient as error:
            raise Transient(f"{error}. {_RESUME}") from None
        except KeyboardInterrupt:
            console.print(f"Stopped. {_RESUME}")
            raise


def _require_stored_classes(database: Database, knowledge: Knowledge) -> None:
    """Issues that are read without a class's file would lose that class."""
    with database.read() as session:
        missing = classes_outside(session, knowledge.failures)
    if missing:
        raise InputError(
            f"stored issues have classes that no loaded pack has: {', '.join(missing)}. "
            "Set EDGETRIAGE_KNOWLEDGE_PATH as it is set for the service. If they were removed on "
            "purpose, first let `edgetriage serve` diagnose the stored issues again"
        )


def _count_with_progress(
    console: Console, steps: Iterator[tuple[Issue, IntakeResult]], total: int | None
) -> Counter[IntakeResult]:
    def describe(done: int, step: tuple[Issue, IntakeResult]) -> str:
        return f"{done:,} issues read, up to #{step[0].number} of {step[0].created_at:%Y-%m-%d}"

    return Counter(result for _, result in with_progress(console, steps, total, describe))


def _summarise(
    database: Database, name: str, since: datetime | None, run: Counter[IntakeResult]
) -> None:
    scope = Scope(with_private=True, repository=name, since=since)
    with database.read() as session:
        total, classes = totals(session, scope), class_counts(session, scope)
        answered = Counter(answered_outcomes(session, *scope.issues()))
        agreement, private = label_agreement(session, *scope.issues()), is_private(session, name)
    skipped = f", {run['skipped']:,} skipped (filed by a bot, or gone)" if run["skipped"] else ""
    typer.echo(f"{name}: {run['stored']:,} stored, {run['unchanged']:,} unchanged{skipped}.")
    typer.echo(
        "It is private: only people who sign in see it."
        if private
        else "It is public: a public dashboard shows it."
    )
    if not total.issues:
        typer.echo(f"It has no issues{f' since {since:%Y-%m-%d}' if since else ''}.")
        return
    share = (
        f"{answered.total():,} of {total.issues:,} issues ({answered.total() / total.issues:.0%})"
    )
    typer.secho(f"\nThe bot would have answered {share}.", bold=True)
    rows = Counter({"with a diagnosis": answered.total() - answered["asked"]})
    rows["with a question"] = answered["asked"]
    for outcome, label in _WHY_QUIET.items():
        rows[f"quiet: {label}"] += total.outcomes[outcome] - answered[outcome]
    for label, issues in (+rows).items():
        typer.echo(f"{issues:>8,}  {label}")
    if compared := agreement[True] + agreement[False]:
        typer.echo(
            f"\nThe suggested label agrees with yours on {agreement[True]:,} of the {compared:,} "
            f"issues that have both ({agreement[True] / compared:.0%})."
        )
    if classes:
        typer.secho(f"\n{'issues':>8}  {'reporters':>9}  class", bold=True)
    for count in classes:
        typer.echo(f"{count.issues:>8,}  {count.reporters:>9,}  {count.id}")
    typer.echo("\nNothing was written to GitHub. `edgetriage serve` shows the dashboard.")

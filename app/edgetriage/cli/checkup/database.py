"""Whether the database can be used, and what it says of the workers. It is not migrated here."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy.orm import Session

from edgetriage.bot.health import queue_health
from edgetriage.bot.kinds import ISSUES
from edgetriage.cli.checkup.result import Result, fault, note, ok
from edgetriage.settings import Settings
from edgetriage.store.database import Database
from edgetriage.store.migrate import alembic_config


def check_database(settings: Settings) -> Iterator[Result]:
    with closing(Database(settings.database_url)) as database:
        if database.is_sqlite and not (file := Path(database.url.database or "")).exists():
            yield _missing_file(file.absolute())
            return
        try:
            with database.write() as session:
                results = list(_contents(session, database, settings))
        except sa.exc.DBAPIError as error:
            remedy = (
                "Check EDGETRIAGE_DATABASE_URL, and that this user may write in that folder."
                if database.is_sqlite
                else "Start the server, and check the user, password and name in "
                "EDGETRIAGE_DATABASE_URL."
            )
            results = [fault(str(database.fault(error)), remedy)]
    yield from results


def _missing_file(file: Path) -> Result:
    if file.parent.is_dir() and os.access(file.parent, os.W_OK):
        return ok(f"{file} will be made when the service first starts.")
    return fault(f"{file} cannot be made.", f"Make {file.parent}, and let this user write in it.")


def _contents(session: Session, database: Database, settings: Settings) -> Iterator[Result]:
    name = database.url.set(query={})
    may_create = sa.text(
        "SELECT current_setting('transaction_read_only') = 'off' "
        "AND has_database_privilege(current_database(), 'CREATE') "
        "AND has_schema_privilege(current_schema(), 'CREATE')"
    )
    if not database.is_sqlite and not session.scalar(may_create):
        yield fault(f"Tables cannot be made in {name}.", "Use the primary server, as its owner.")
        return
    scripts = ScriptDirectory.from_config(alembic_config(session.connection()))
    current = set(MigrationContext.configure(session.connection()).get_current_heads())
    if current - {script.revision for script in scripts.walk_revisions()}:
        yield fault(f"A newer edgetriage has migrated {name}.", "Upgrade, or restore a backup.")
    elif current != set(scripts.get_heads()):
        yield ok(f"{name} answers. Its tables will be brought up to date when the service starts.")
    else:
        yield ok(f"{name} answers, and its tables are up to date.")
        yield from _queues(session, settings)


def _queues(session: Session, settings: Settings) -> Iterator[Result]:
    for queue in queue_health(session, settings):
        if not queue.workers and (queue.waiting or queue.name == ISSUES.name):
            yield note(
                f"No worker serves the queue {queue.name}; {queue.waiting} waiting.",
                f"Start `edgetriage serve`, or `edgetriage worker --queue {queue.name}`.",
            )
        if queue.parked:
            yield note(
                f"Jobs that kept failing are parked in the queue {queue.name}: {queue.parked}.",
                "`edgetriage jobs list` says why, and `edgetriage jobs retry` runs them again.",
            )

"""Checks that the database can be used and that its queues have workers, without migrating it."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.cli.checkup.result import CheckResult, fault, note, ok
from edgetriage.config.settings import Settings
from edgetriage.errors import ExternalError
from edgetriage.service.queue.health import queue_health
from edgetriage.service.queue.kinds import ISSUES
from edgetriage.store import migrate
from edgetriage.store.database import Database

_MAY_CREATE_TABLES = sa.text(
    "SELECT current_setting('transaction_read_only') = 'off' "
    "AND has_database_privilege(current_database(), 'CREATE') "
    "AND has_schema_privilege(current_schema(), 'CREATE')"
)
_FIX_SQLITE = "Check EDGETRIAGE_DATABASE_URL, and that this user may write in that folder."
_FIX_POSTGRES = "Start the server; check the user, password and name in EDGETRIAGE_DATABASE_URL."


def check_database(settings: Settings) -> Iterator[CheckResult]:
    with closing(Database(settings.database_url)) as database:
        try:
            yield ok(f"{migrate.check_database(settings.database_url)}.")
        except ExternalError as error:
            yield fault(str(error), _FIX_SQLITE if database.is_sqlite else _FIX_POSTGRES)
            return
        if database.is_sqlite and not Path(database.url.database or "").exists():
            return
        with database.read() as session:
            if not database.is_sqlite and not session.scalar(_MAY_CREATE_TABLES):
                yield fault("Tables cannot be made in it.", "Use the primary server, as its owner.")
            # The queue tables do not exist until the database is migrated.
            with suppress(sa.exc.DBAPIError):
                yield from _check_queues(session, settings)


def _check_queues(session: Session, settings: Settings) -> Iterator[CheckResult]:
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

"""Has the reader sit its exam, and keeps the result in place of an earlier one."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

import sqlalchemy as sa

from edgetriage.cli.checkup.result import CheckResult, fault, note, ok
from edgetriage.config.settings import Settings
from edgetriage.config.startup import checked_knowledge
from edgetriage.errors import ExternalError
from edgetriage.store.base import now
from edgetriage.store.database import Database
from edgetriage.store.tables.reader import ReaderExamRow


def check_reader(settings: Settings) -> Iterator[CheckResult]:
    if not settings.reader_url:
        yield ok("No language model is used, and nothing is sent to one.")
        return
    from edgetriage.reader.docs.search import index_file
    from edgetriage.reader.local import LocalReader

    reader = LocalReader(settings)
    try:
        result = reader.sit_exam()
    except ExternalError as error:
        yield fault(f"{error}.", "Check reader_url, reader_model, reader_api_key, reader_timeout.")
        return
    _tell_the_service(
        settings, ReaderExamRow(endpoint=reader.endpoint.id, sat_at=now(), **asdict(result))
    )
    if not result.passed:
        yield fault(
            f"{reader.endpoint.model} failed the exam: {result.summary}.",
            "Its choices are not used. Set a more capable model, or unset reader_url.",
        )
        return
    yield ok(f"{reader.endpoint.model} passed the exam: {result.summary}.")
    yield ok(f'For the Action, add to its settings: reader_exam = "{reader.endpoint.id}"')
    for name, pack in checked_knowledge(settings).packs.items():
        if pack.settings.docs and not index_file(reader.folder, name).is_file():
            yield note(
                f"The docs of {pack.settings.title} have no index, so none is linked.",
                f"Run `edgetriage reader index CLONE --project {name}`.",
            )


def _tell_the_service(settings: Settings, exam: ReaderExamRow) -> None:
    """A database that is not made or migrated yet holds no result that this could outdate."""
    with closing(Database(settings.database_url)) as database:
        if not database.is_sqlite or Path(database.url.database or "").exists():
            with suppress(sa.exc.DBAPIError), database.write() as session:
                session.merge(exam)

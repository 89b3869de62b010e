"""Masks stored text again, once for each version of the masking rules.

It is no migration, because a released migration never changes, while this must keep in step with
both the rules and the tables. So it runs after the migrations, on the tables as they are today.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from edgetriage.report.masking import MASK, MASKING_VERSION, map_strings, mask, mask_post
from edgetriage.report.masking.values import looks_generated
from edgetriage.store.base import now
from edgetriage.store.tables.work import MarkRow

_WRITTEN_BY_PEOPLE = {
    "posts": ("text",),
    "issues": ("title",),
    "excerpts": ("source", "text"),
    "links": ("learned",),
}
_QUOTING_THEM = {
    "diagnoses": ("comment", "environment", "details"),
    "conversations": ("draft", "silence"),
    "findings": ("facts", "evidence"),
    "facts": ("value",),
    "considered": ("reason", "evidence"),
    "signatures": ("text", "source"),
    "commands": ("command", "reason"),
    "responses": ("reply",),
    "reruns": ("result", "rechecks"),
    "choices": ("draft", "text"),
    "reader_calls": ("prompt",),
    "jobs": ("error",),
}
_RUN = re.compile(r"[A-Za-z0-9]{8,}")
_BATCH = 200


def mask_again_if_outdated(connection: sa.Connection, tables: Mapping[str, sa.Table]) -> None:
    mark = f"masked by version {MASKING_VERSION}"
    if connection.scalar(sa.select(MarkRow.name).filter_by(name=mark)) is None:
        _mask_again(connection, tables)
        connection.execute(sa.insert(MarkRow).values(name=mark, at=now()))


def _mask_again(connection: sa.Connection, tables: Mapping[str, sa.Table]) -> None:
    found: set[str] = set()

    def mask_written(text: str) -> str:
        if (masked := mask_post(text)) != text:
            found.update(filter(looks_generated, {*_RUN.findall(text)} - {*_RUN.findall(masked)}))
        return masked

    def mask_quoted(text: str) -> str:
        # A quotation may hold a secret without the name that marks it as one.
        return _RUN.sub(lambda run: MASK if run[0] in found else run[0], mask(text))

    for table, columns in _WRITTEN_BY_PEOPLE.items():
        _rewrite(connection, tables[table], columns, mask_written)
    # Our own comments are posts too.
    _rewrite(connection, tables["posts"], ("text",), mask_quoted, only="by_bot")
    for table, columns in _QUOTING_THEM.items():
        _rewrite(connection, tables[table], columns, mask_quoted)


def _rewrite(
    connection: sa.Connection,
    table: sa.Table,
    columns: tuple[str, ...],
    change: Callable[[str], str],
    only: str | None = None,
) -> None:
    for row in _rows(connection, table, table.c[only] if only else sa.true()):
        new = {column: map_strings(change, row[column]) for column in columns}
        if changed := {column: value for column, value in new.items() if value != row[column]}:
            this_row = (column == row[column.name] for column in table.primary_key)
            connection.execute(table.update().where(*this_row).values(changed))


def _rows(
    connection: sa.Connection, table: sa.Table, condition: sa.ColumnElement[bool]
) -> Iterator[Any]:
    """Read in batches, so that a large store needs little memory."""
    key = list(table.primary_key)
    first = batch = table.select().where(condition).order_by(*key).limit(_BATCH)
    while rows := connection.execute(batch).mappings().all():
        yield from rows
        batch = first.where(sa.tuple_(*key) > tuple(rows[-1][column.name] for column in key))

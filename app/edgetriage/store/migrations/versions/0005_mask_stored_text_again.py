"""Mask stored text again, since masking now knows more forms of secret."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from edgetriage.report.masking import MASK, map_strings, mask, mask_post
from edgetriage.report.masking.values import looks_generated

revision = "0005"
down_revision = "0004"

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
    "reruns": ("result",),
    "jobs": ("error",),
}
_RUN = re.compile(r"[A-Za-z0-9]{8,}")
_BATCH = 200


def upgrade() -> None:
    found: set[str] = set()

    def mask_written(text: str) -> str:
        if (masked := mask_post(text)) != text:
            found.update(filter(looks_generated, {*_RUN.findall(text)} - {*_RUN.findall(masked)}))
        return masked

    def mask_quoted(text: str) -> str:
        # A quotation may hold a secret without the name that marks it as one.
        return _RUN.sub(lambda run: MASK if run[0] in found else run[0], mask(text))

    for table, columns in _WRITTEN_BY_PEOPLE.items():
        _rewrite(table, columns, mask_written)
    # Our own comments are posts too.
    _rewrite("posts", ("text",), mask_quoted, only="by_bot")
    for table, columns in _QUOTING_THEM.items():
        _rewrite(table, columns, mask_quoted)


def _rewrite(
    name: str, columns: tuple[str, ...], change: Callable[[str], str], only: str | None = None
) -> None:
    connection = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=connection)
    for row in _rows(table, table.c[only] if only else sa.true()):
        new = {column: map_strings(change, row[column]) for column in columns}
        if changed := {column: value for column, value in new.items() if value != row[column]}:
            this_row = (column == row[column.name] for column in table.primary_key)
            connection.execute(table.update().where(*this_row).values(changed))


def _rows(table: sa.Table, condition: sa.ColumnElement[bool]) -> Iterator[Any]:
    """Read in batches, so that a large store needs little memory."""
    key = list(table.primary_key)
    first = batch = table.select().where(condition).order_by(*key).limit(_BATCH)
    while rows := op.get_bind().execute(batch).mappings().all():
        yield from rows
        batch = first.where(sa.tuple_(*key) > tuple(rows[-1][column.name] for column in key))

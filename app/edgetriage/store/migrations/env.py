"""Run by Alembic, on the connection and in the transaction that `store.migrate` opened."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import False_, True_

from edgetriage.store.base import AnyText, BigInt, UtcTime
from edgetriage.store.migrate import all_tables


def _plain_type(kind: str, item: Any, _: Any) -> str | Literal[False]:
    """Keeps our column types out of drafted migrations, which must outlive them."""
    if kind == "type" and isinstance(item, AnyText | UtcTime):
        return f"sa.{type(item.impl).__name__}()"
    # Drafts are made on SQLite, which would spell this default as a number.
    if kind == "server_default" and isinstance(getattr(item, "arg", None), False_ | True_):
        return f"sa.{item.arg}()"
    return "BIG" if item is BigInt else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=all_tables(),
    render_as_batch=True,
    render_item=_plain_type,
)
context.run_migrations()

"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from edgetriage.errors import ExternalError, InputError
from edgetriage.store.base import Base

# The database is away, full or busy. Anything else is a fault of the statement.
UNAVAILABLE = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)

_BUSY_SECONDS = 30
_CHECKPOINT_MILLISECONDS = 100
_DRIVERS = {"postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}


class Database:
    def __init__(self, url: str) -> None:
        self.url = _parse(url)
        self.is_sqlite = self.url.drivername == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgres_engine(self.url)

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Opens a transaction. Keep it short and off the network: SQLite has a single writer."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            if self.is_sqlite:
                session.execute(sa.text("BEGIN IMMEDIATE"))
            yield session

    def empty_write_ahead_log(self) -> None:
        """Cuts SQLite's log to nothing, because it keeps the pages that held erased text.

        Writers wait while this waits for readers, so it gives up quickly. Call it again and again.
        """
        if self.is_sqlite:
            with self.engine.connect() as connection:
                connection.exec_driver_sql(f"PRAGMA busy_timeout={_CHECKPOINT_MILLISECONDS}")
                try:
                    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
                finally:
                    connection.exec_driver_sql(f"PRAGMA busy_timeout={_BUSY_SECONDS * 1000}")

    def fault(self, error: Exception) -> ExternalError:
        """One line about a database error, without the password or the statement's values."""
        cause = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
        return ExternalError(f"cannot use the database {self.url.set(query={})}: {cause}")

    def close(self) -> None:
        self.engine.dispose()


def insert(session: Session, table: type[Base]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    is_sqlite = session.get_bind().dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


def _parse(text: str) -> sa.URL:
    advice = "EDGETRIAGE_DATABASE_URL must be sqlite:///FILE or postgresql://USER@HOST/NAME"
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise InputError(advice) from None
    url = url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))
    in_a_file = url.drivername == "sqlite" and url.database not in (None, "", ":memory:")
    if not in_a_file and url.drivername != "postgresql+psycopg":
        raise InputError(advice)
    return url


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    engine = sa.create_engine(
        url,
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": "IMMEDIATE"},
        pool_size=16,
        max_overflow=-1,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        _use_write_ahead_log(connection)
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA secure_delete=ON")

    return engine


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # When two processes switch a new file at once, one fails without waiting for the lock.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _postgres_engine(url: sa.URL) -> sa.Engine:
    defaults = {"connect_timeout": "5", "tcp_user_timeout": "10000", "client_encoding": "utf8"}
    engine = sa.create_engine(
        url.update_query_dict({key: defaults[key] for key in defaults.keys() - url.query.keys()}),
        pool_size=8,
        max_overflow=12,
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # A worker that stalls inside a transaction must not keep its locks from the others.
        connection.execute("SET idle_in_transaction_session_timeout = '30s'")
        connection.commit()

    return engine

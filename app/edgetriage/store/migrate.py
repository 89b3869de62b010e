"""Brings a database up to date, safely even when several processes start together."""

import importlib
import os
import pkgutil
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from edgetriage.errors import ExternalError, InputError
from edgetriage.store import tables
from edgetriage.store.base import Base
from edgetriage.store.database import Database
from edgetriage.store.remasking import mask_again_if_outdated

_MIGRATION_LOCK = int.from_bytes(b"edgetri")


def open_database(url: str, *, must_exist: bool = False) -> Database:
    """Connects and migrates. A fault is one line that names the database."""
    database = Database(url)
    if must_exist and database.is_sqlite and not Path(database.url.database or "").exists():
        raise InputError(f"there is no database at {database.url}: set EDGETRIAGE_DATABASE_URL")
    try:
        _upgrade(database)
    except sa.exc.DBAPIError as error:
        database.close()
        raise database.fault(error) from None
    return database


def check_database(url: str) -> str:
    """Says how the database stands without changing it, or raises one line about its fault."""
    database = Database(url)
    if database.is_sqlite and not (path := Path(database.url.database or "")).exists():
        if not os.access(path.parent, os.W_OK):
            raise ExternalError(f"cannot create {path}: its directory is missing or read-only")
        return f"{database.url} will be created at the first start"
    try:
        with closing(database), database.engine.connect() as connection:
            is_current = _is_current(connection)
    except sa.exc.DBAPIError as error:
        raise database.fault(error) from None
    state = "is up to date" if is_current else "will be migrated at the next start"
    return f"{database.url.set(query={})} {state}"


def all_tables() -> sa.MetaData:
    for module in pkgutil.iter_modules(tables.__path__):
        importlib.import_module(f"{tables.__name__}.{module.name}")
    return Base.metadata


def alembic_config(connection: sa.Connection) -> Config:
    config = Config(attributes={"connection": connection})
    location = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", location.replace("%", "%%"))
    return config


def _upgrade(database: Database) -> None:
    with database.engine.connect() as connection:
        if database.is_sqlite:
            # Altering a table copies and drops it, which would cascade to its children.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        if not _is_current(connection):
            command.upgrade(alembic_config(connection), "heads")
        mask_again_if_outdated(connection, all_tables().tables)
        connection.commit()
        connection.invalidate()


def _is_current(connection: sa.Connection) -> bool:
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    applied = set(MigrationContext.configure(connection).get_current_heads())
    if applied - {script.revision for script in scripts.walk_revisions()}:
        raise InputError(
            "the database was migrated by a newer edgetriage: upgrade this one, or restore a backup"
        )
    return applied == set(scripts.get_heads())

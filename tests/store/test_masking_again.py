"""What an earlier release stored in clear is masked when the store is opened."""

from contextlib import closing
from datetime import datetime
from pathlib import Path

import sqlalchemy as sa
from alembic import command

from edgetriage.store import remasking
from edgetriage.store.database import Database
from edgetriage.store.migrate import alembic_config, open_database

SECRET = "q7Zk3XvB1mN8"
LINE = f"keytool -storepass {SECRET} failed"
EVIDENCE = [{"source": "body", "post": 0, "line": 1, "text": LINE}]
# Each table's reporter's text, in the order of the foreign keys. A fact holds the value alone.
ROWS = {
    "repositories": {},
    "issues": {"title": LINE},
    "posts": {"text": LINE},
    "excerpts": {"source": f"password={SECRET}.log", "text": LINE},
    "links": {"learned": {"excerpts": [{"text": LINE}], "programs": {LINE: {}}}},
    "diagnoses": {"comment": f"`{SECRET}`", "environment": {"a": LINE}, "details": {"a": EVIDENCE}},
    "conversations": {"draft": LINE},
    "findings": {"facts": {"name": SECRET}, "evidence": EVIDENCE},
    "facts": {"value": SECRET},
    "considered": {"evidence": EVIDENCE},
    "signatures": {"text": LINE, "source": LINE},
    "commands": {"command": LINE, "reason": LINE},
    "responses": {"reply": LINE},
    "reruns": {"result": {"evidence": LINE}},
    "jobs": {"error": LINE},
}
FILLERS = {int: 1, str: "x", bool: False, datetime: datetime(2026, 1, 1)}


def filler(column):
    return {} if isinstance(column.type, sa.JSON) else FILLERS[column.type.python_type]


def write_as_schema_0004(url):
    with closing(Database(url)) as database, database.engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0004")
        tables = sa.MetaData()
        tables.reflect(connection)
        for name, values in ROWS.items():
            table = tables.tables[name]
            row = {one.name: filler(one) for one in table.c if not one.nullable} | values
            # More posts than a batch holds, all but the first of them ours.
            more = range(2, 450) if name == "posts" else ()
            ours = [row | {"number": n, "by_bot": True, "text": f"`{SECRET}`"} for n in more]
            connection.execute(table.insert(), [row, *ours])


def test_no_table_keeps_a_secret_and_the_rest_of_the_text_stays(database_url):
    write_as_schema_0004(database_url)
    with closing(open_database(database_url)) as database, database.engine.connect() as connection:
        for name in ROWS:
            rows = connection.exec_driver_sql(f"SELECT * FROM {name}").all()
            assert rows, name
            assert SECRET not in str([tuple(row) for row in rows]), name
        title = connection.exec_driver_sql("SELECT title FROM issues").scalar()
        assert title == "keytool -storepass [masked] failed"
    if database.is_sqlite:
        path = Path(database.url.database)
        assert not any(SECRET.encode() in f.read_bytes() for f in path.parent.glob(f"{path.name}*"))


def test_a_store_is_masked_again_once_for_each_version_of_the_rules(database_url, monkeypatch):
    def title_on_opening():
        with closing(open_database(database_url)) as database, database.engine.begin() as store:
            title = store.exec_driver_sql("SELECT title FROM issues").scalar()
            store.exec_driver_sql(f"UPDATE issues SET title = '{LINE}'")
            return title

    write_as_schema_0004(database_url)
    assert [SECRET in title_on_opening() for _ in range(2)] == [False, True]
    monkeypatch.setattr(remasking, "MASKING_VERSION", remasking.MASKING_VERSION + 1)
    assert [SECRET in title_on_opening() for _ in range(2)] == [False, True]

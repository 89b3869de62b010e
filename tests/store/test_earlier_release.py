"""A store that each earlier release wrote, with waiting jobs, a mute and a withdrawal."""

import gzip
import itertools
import json
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from edgetriage.comment.marker import WITHDRAWN
from edgetriage.store.migrate import all_tables, open_database
from edgetriage.store.tables.commands import CommandRow, VerdictRow
from edgetriage.store.tables.issues import ConversationRow
from edgetriage.store.tables.work import JobRow
from tests.running_service import start  # noqa: F401
from tests.steering import NO_KERNEL, answers, replies

DATA = Path(__file__).parents[1] / "data"


def restore(service, url, release):
    """Loads the store, and puts the threads that go with it on the stand-in."""
    file = DATA / f"store-{release}" / f"{url.partition(':')[0]}.json.gz"
    saved = json.loads(gzip.decompress(file.read_bytes()))
    if service.database.is_sqlite:
        with closing(sqlite3.connect(service.database.url.database)) as connection:
            connection.executescript(saved["sql"])
    else:
        with psycopg.connect(url) as connection:
            connection.execute(saved["sql"])
    repo, world = service.add_repository("acme/executorch"), service.hub.world
    for thread in saved["threads"]:
        world.ids = iter([thread["id"], *(post["id"] for post in thread["comments"])])
        issue = repo.open_issue(thread["title"], thread["body"], thread["author"], deliver=False)
        for post in thread["comments"]:
            comment = issue.comment(post["body"], post["author"], deliver=False)
            comment.through_api = post["through_api"]
            comment.reactions = [tuple(reaction) for reaction in post["reactions"]]
        for made, post in zip([issue, *issue.comments], [thread, *thread["comments"]], strict=True):
            made.created_at = datetime.fromisoformat(post["created_at"])
            made.updated_at = datetime.fromisoformat(post["updated_at"])
    world.ids = itertools.count(3_100_000_000)
    return repo


@pytest.mark.parametrize("release", ["73f44e8", "905e80c"])
def test_everything_is_there_and_nothing_is_said_again(start, database_url, release):  # noqa: F811
    service = start(serve=False, database_url=database_url, retention_days=3650)
    repo = restore(service, database_url, release)
    old_tables = sa.MetaData()
    old_tables.reflect(service.database.engine, only=lambda name, _: name in all_tables().tables)

    def old_columns():
        with service.database.engine.connect() as connection:
            tables = old_tables.tables.items()
            return {name: sorted(map(str, connection.execute(t.select()))) for name, t in tables}

    before = old_columns()
    assert (len(before["issues"]), len(before["commands"])) == (4, 3)
    open_database(database_url).close()
    after = old_columns()
    [masked_again] = [mark for mark in after["marks"] if "masked by version" in mark]
    after["marks"].remove(masked_again)
    assert after == before
    assert len(service.rows(JobRow, kind="issue", state="waiting")) == 4

    service.serve()
    service.settle()
    answered, muted, withdrawn, unknown, waiting = repo.issues
    assert {job.state for job in service.rows(JobRow, kind="issue")} == {"done"}
    assert [write.path for write in service.hub.writes() if write.method == "POST"] == []
    # The log line alone is only likely, which retracts no answer that was posted.
    assert (
        "640" in service.rows(ConversationRow, issue_id=service.stored(repo, waiting).id)[0].draft
    )
    assert "old_size: 16" in answers(answered)[0]
    assert (len(answers(answered)), answers(muted), answers(withdrawn)) == (1, [], [WITHDRAWN])
    outcomes = [service.stored(repo, issue).outcome for issue in (answered, muted, unknown)]
    assert outcomes == ["diagnosed", "diagnosed", "unknown"]
    assert len(service.rows(ConversationRow, muted_by_maintainer=True)) == 1
    assert [(row.class_id, row.verdict) for row in service.rows(VerdictRow)] == [(NO_KERNEL, "withdrawn")]  # fmt: skip
    assert len(service.rows(CommandRow)) == 3

    assert "old_size: 16" in replies(answered)[0]
    answered.edit("Removed.")
    service.settle()
    assert [comment for comment in answered.bot_comments if "old_size" in comment.body] == []

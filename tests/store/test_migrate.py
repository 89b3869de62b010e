import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from edgetriage.errors import ExternalError, InputError
from edgetriage.store import migrate
from edgetriage.store.choices import choices_of, waiting
from edgetriage.store.database import Database
from edgetriage.store.migrate import alembic_config, all_tables, check_database, open_database
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.unseen import unseen_posts
from tests.running_service import free_port


def test_the_migrations_build_exactly_the_declared_tables(database_url):
    assert "will be" in check_database(database_url)
    with closing(open_database(database_url)) as database, database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []
    assert check_database(database_url).endswith("is up to date")


def test_no_migration_uses_code_that_a_later_release_may_change():
    scripts = list(Path(migrate.__file__).parent.glob("migrations/versions/*.py"))
    assert scripts
    assert [one.name for one in scripts if "from edgetriage" in one.read_text()] == []


def test_a_queued_post_and_an_unanswered_reply_outlast_the_upgrade(database_url):
    at = datetime(2026, 1, 1)
    post = {"issue_id": 1, "author": "ana", "by_bot": False, "by_maintainer": False, "text": ""}
    flags = dict.fromkeys(("muted", "comment_deleted", "asked", "backlog"), False)
    rows = {
        "repositories": [{"id": 1, "name": "o/r", "private": False}],
        "issues": [
            {"id": 1, "repository_id": 1, "number": 1, "title": "", "author": "ana", "url": ""}
            | {"is_open": True, "labels": [], "outcome": "nothing", "created_at": at}
            | {"updated_at": at, "done_at": at.replace(day=3)}
        ],
        "posts": [post | {"number": day, "created_at": at.replace(day=day)} for day in (2, 4)],
        "conversations": [
            {"issue_id": 1, "withdrawn": [], "answers": {}, "last_look": {}, **flags}
            | {"draft": "Try this.", "draft_digest": "d", "draft_subject": "ant"}
        ],
        "reviews": [
            {"issue_id": 1, "action": "post", "argument": "d", "actor": "maya", "chosen_at": at}
        ],
    }
    with closing(Database(database_url)) as database, database.engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0004")
        for name, values in rows.items():
            table = sa.Table(name, sa.MetaData(), autoload_with=connection)
            connection.execute(table.insert(), values)
    with closing(open_database(database_url)) as database, database.read() as session:
        [choice] = waiting(choices_of(session, [1]), "post")
        assert (choice.command, choice.argument, choice.draft) == ("post ant", "d", "Try this.")
        assert [post.number for post in unseen_posts(session, [1])] == [4]


def test_processes_that_start_together_all_succeed(database_url):
    script = (
        "import sys\n"
        "from edgetriage.service.queue.jobs import Jobs\n"
        "from edgetriage.store.migrate import open_database\n"
        "print(flush=True); input(); Jobs(open_database(sys.argv[1]))"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    group = [
        subprocess.Popen([sys.executable, "-c", script, database_url], **pipes) for _ in "1234"
    ]
    for process in group:
        process.stdout.readline()
    for process in group:
        process.stdin.write(b"\n")
        process.stdin.flush()
    for process in group:
        _, errors = process.communicate(timeout=300)
        assert process.returncode == 0, errors.decode()


def test_a_database_from_a_newer_release_is_refused(database_url):
    with closing(open_database(database_url)) as database, database.write() as session:
        session.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer edgetriage"):
        open_database(database_url)


def test_any_text_and_large_ids_can_be_stored(database_url):
    with closing(open_database(database_url)) as database:
        with database.write() as session:
            session.add(RepositoryRow(github_id=2**40, name="a\0b\ud800c", private=False))
        with database.read() as session:
            row = session.scalars(sa.select(RepositoryRow)).one()
    assert (row.github_id, row.name) == (2**40, "a\ufffdb?c")


@pytest.mark.parametrize("url", ["nonsense", "mysql://db/x", "sqlite://", "sqlite:///:memory:"])
def test_an_unusable_url_is_bad_input(url):
    with pytest.raises(InputError, match="EDGETRIAGE_DATABASE_URL must be"):
        open_database(url)


@pytest.mark.parametrize("use", [open_database, check_database])
def test_a_database_that_cannot_be_used_is_one_line_without_the_password(use, tmp_path):
    (tmp_path / "notes.db").write_text("These are notes. " * 100)
    for url in (
        f"postgresql://me:hunter2@127.0.0.1:{free_port()}/x",
        f"sqlite:///{tmp_path}/missing/x.db",
        f"sqlite:///{tmp_path}/notes.db",
    ):
        with pytest.raises(ExternalError, match=r"\Acannot .*\Z") as caught:
            use(url)
        assert "hunter2" not in str(caught.value)

import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from edgetriage.errors import ExternalError, InputError
from edgetriage.store.migrate import all_tables, check_database, open_database
from edgetriage.store.tables.issues import RepositoryRow
from tests.running_service import free_port


def test_the_migrations_build_exactly_the_declared_tables(database_url):
    assert "will be" in check_database(database_url)
    with closing(open_database(database_url)) as database, database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), all_tables()) == []
    assert check_database(database_url).endswith("is up to date")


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

"""A throw-away PostgreSQL cluster on loopback."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.parts import require
from tests.running_service import free_port


def find_programs():
    """The directory of initdb, which Debian keeps off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else []
    found += sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return found[0].parent if found else None


class Postgres:
    def __init__(self):
        self.programs = find_programs()
        self.port = free_port()
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root, and pytest's directories are closed to other users.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._directory = Path(tempfile.mkdtemp(prefix="edgetriage-postgres-"))
        self._data = self._directory / "data"

    def __enter__(self):
        if self._user:
            shutil.chown(self._directory, self._user)
        self._run("initdb", "-U", "edgetriage", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._directory)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -c unix_socket_directories='' -N 200"
        self._run("pg_ctl", "start", "-t", "300", "-l", self._directory / "log", "-o", options)

    def crash(self):
        """Stops without a checkpoint, so that the next start has to recover."""
        self._run("pg_ctl", "stop", "-t", "300", "-m", "immediate")

    def new_database(self):
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://edgetriage@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, "-D", self._data, *arguments],
            user=self._user,
            cwd=self._directory,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module")
def postgres():
    require(find_programs(), "install the PostgreSQL server (apt install postgresql)")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/service.db"
    return request.getfixturevalue("postgres").new_database()

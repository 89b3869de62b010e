"""Runs the real service, as real processes, against the stand-in for GitHub.

A directory's conftest.py imports the fixtures. `service` is shared by a module's tests, each of which gets a `repo` of its own. `start` makes a
service for one test, with its own settings.
"""

import io
import itertools
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout, suppress
from unittest.mock import patch

import httpx
import pytest
import sqlalchemy as sa
from prometheus_client.parser import text_string_to_metric_families

from edgetriage.cli.main import run
from edgetriage.service.queue.health import is_idle
from edgetriage.service.queue.jobs import issue_key
from edgetriage.store.database import UNAVAILABLE, Database
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.store.tables.work import JobRow
from tests.fake import FakeGitHub
from tests.forking import ForkedCommand

ROLES = {"maya": "admin", "wren": "write", "tri": "triage"}
QUICK = {
    "dashboard_token": "dashboard-token-for-tests",
    "recovery_interval": 86_400,
    "retry_delay": 0.1,
    "worker_timeout": 4,
    "writes_per_minute": 100_000,
    "writes_per_hour": 1_000_000,
}

_names = itertools.count(1)

PATIENCE = int(os.environ.get("TEST_PATIENCE", "180"))
"""Seconds to wait for the service. Lower it to see failures sooner."""


def wait_for(condition, seconds=PATIENCE, explain=lambda: ""):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s\n{explain()}"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Process:
    """Runs a command. Only a `fresh` one imports the package itself, as a user's does."""

    def __init__(self, arguments, directory, environment, *, fresh=False):
        arguments = [str(argument) for argument in arguments]
        self.log_file = directory / f"{arguments[0]}-{next(_names)}.log"
        with self.log_file.open("wb") as log:
            if not fresh:
                self.popen = ForkedCommand(arguments, directory, environment, self.log_file)
                return
            self.popen = subprocess.Popen(
                [sys.executable, "-m", "edgetriage", *arguments],
                cwd=directory,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def log(self):
        return self.log_file.read_text()

    def records(self):
        return [json.loads(line) for line in self.log().splitlines()]

    def wait_until_up(self):
        sign = "listening on" if "serve" in self.popen.args else "serves the queues"
        wait_for(lambda: sign in self.log() or self.popen.poll() is not None, explain=self.log)
        assert self.popen.poll() is None, self.log()
        return self

    def signal(self, number):
        self.popen.send_signal(number)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self):
        """Sends SIGTERM and gives the exit status."""
        self.signal(signal.SIGTERM)
        return self.popen.wait(180)


class Service:
    """Settings are keyword arguments in lower case; None unsets one. Nothing runs until `serve`."""

    def __init__(self, directory, hub, *, toml=None, app=True, **settings):
        self.directory, self.hub, self.processes = directory, hub, []
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = {"database_url": f"sqlite:///{directory}/service.db", **QUICK, **settings}
        self.database = Database(self.settings["database_url"])
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        self._github_settings = hub.environment(directory, app=app)
        if toml is not None:
            (directory / "edgetriage.toml").write_text(toml)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
        self.http.close()
        self.database.close()

    def environment(self, **changes):
        ours = {f"EDGETRIAGE_{key.upper()}": it for key, it in (self.settings | changes).items()}
        merged = {**os.environ, **self._github_settings, **ours}
        return {name: str(value) for name, value in merged.items() if value is not None}

    def spawn(self, *arguments, fresh=False, **settings):
        environment = self.environment(**settings)
        self.processes.append(Process(arguments, self.directory, environment, fresh=fresh))
        return self.processes[-1]

    def serve(self, *arguments, **settings):
        self.server = self.spawn("serve", "--port", self.port, *arguments, **settings)
        self.server.wait_until_up()
        self.hub.webhooks.url = f"{self.url}/webhook"
        return self.server

    def allow_sign_in(self):
        """Lets people sign in with GitHub, once it serves."""
        oauth = self.hub.oauth
        self.settings |= {
            "oauth_client_id": oauth.client_id,
            "oauth_client_secret": oauth.client_secret,
        }
        oauth.callback_urls.append(f"{self.url}/login/github/callback")

    def worker(self, *arguments, **settings):
        return self.spawn("worker", *arguments, **settings).wait_until_up()

    def run(self, *arguments, **settings):
        """Runs any other command with the service's settings, and gives its status and output."""
        if arguments[0] in ("serve", "worker"):  # These take over signals and logging.
            process = self.spawn(*arguments, **settings)
            return process.popen.wait(300), process.log()
        with (
            patch.dict(os.environ, self.environment(**settings), clear=True),
            chdir(self.directory),
            redirect_stdout(io.StringIO()) as output,
            redirect_stderr(output),
        ):
            return run([str(argument) for argument in arguments]), output.getvalue()

    def add_repository(self, name=None, **options):
        name = name or f"owner{next(_names)}/executorch"
        return self.hub.add_repository(name, **{"roles": ROLES, **options})

    def post(self, event, payload, guid=None, **headers):
        """Sends a signed delivery by hand."""
        body = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        signed = self.hub.webhooks.headers(event, body, guid)
        return self.http.post("/webhook", content=body, headers=signed | headers)

    def settle(self, seconds=PATIENCE):
        """Waits until every delivery is sent and every job is done or parked."""

        def is_quiet():
            self.hub.webhooks.flush()
            sent = len(self.hub.webhooks.deliveries)
            with suppress(*UNAVAILABLE), self.database.read() as session:
                if is_idle(session):
                    self.hub.webhooks.flush()
                    return sent == len(self.hub.webhooks.deliveries)
            return False

        wait_for(is_quiet, seconds, lambda: self.logs()[-6000:])

    def logs(self):
        return "".join(process.log() for process in self.processes)

    def rows(self, table, **where):
        with self.database.read() as session:
            return session.scalars(sa.select(table).filter_by(**where)).all()

    def process_running(self, repo, issue):
        """The process that holds the issue's job, or None."""
        for job in self.rows(JobRow, key=issue_key(repo.id, issue.number), state="running"):
            # A new worker can take a job before it has logged its name.
            named = (one for one in self.processes if f"worker {job.worker} serves" in one.log())
            return next(named, None)
        return None

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.http.get("/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        wanted = (f"edgetriage_{name}", labels)
        return next((one.value for one in samples if (one.name, one.labels) == wanted), None)

    def stored(self, repo, issue):
        """The issue's row, or None."""
        for repository in self.rows(RepositoryRow, github_id=repo.id):
            for row in self.rows(IssueRow, repository_id=repository.id, number=issue.number):
                return row
        return None

    def everything_stored(self):
        """All that any table of the store holds, on SQLite the queue's too, as text."""
        tables = sa.MetaData()
        with self.database.engine.connect() as connection:
            tables.reflect(connection)
            rows = (
                row for one in tables.tables.values() for row in connection.execute(one.select())
            )
            # A row's own repr cuts long values short.
            return "\n".join(str(value) for row in rows for value in row)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with FakeGitHub() as hub, Service(tmp_path_factory.mktemp("service"), hub) as running:
        running.serve()
        yield running


@pytest.fixture
def repo(service):
    yield service.add_repository()
    service.hub.faults.clear()


@pytest.fixture
def start(tmp_path_factory):
    """`start(toml=..., app=False, mode="shadow")` gives a running Service with its own GitHub."""
    with ExitStack() as stack:

        def make(*, serve=True, **options):
            hub = stack.enter_context(FakeGitHub())
            made = stack.enter_context(Service(tmp_path_factory.mktemp("service"), hub, **options))
            if serve:
                made.serve()
            return made

        yield make

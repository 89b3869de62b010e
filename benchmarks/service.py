"""The service under load, as real processes against the stand-in for GitHub.

python -m benchmarks.service
"""

import json
import multiprocessing
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from edgetriage.store.tables.work import DeliveryRow, JobRow
from tests.fake import FakeGitHub
from tests.postgres import Postgres, find_programs
from tests.running_service import Service, wait_for
from tests.samples import resized

GITHUB_DEADLINE = 10.0
BURST, CONNECTIONS = 2000, 32
IDLE_TRIALS = 10
FLOOD, TRICKLING, NEIGHBOUR_TRIALS = 300, 8, 5
DRAINED, INSTALLATIONS, SLOTS, LATENCY = 96, 12, 2, 0.3

# The harness quickens these for tests. Here they are as shipped.
SHIPPED = dict.fromkeys(["worker_timeout", "retry_delay", "writes_per_minute", "writes_per_hour"])

NewDatabase = Callable[[Path], str]
Request = tuple[bytes, dict[str, str]]


@contextmanager
def _service(new_database: NewDatabase, **settings: object) -> Iterator[Service]:
    with tempfile.TemporaryDirectory() as name, FakeGitHub() as hub:
        url = new_database(Path(name))
        with Service(Path(name), hub, database_url=url, **settings) as service:
            yield service


def _report(what: str, value: float, relation: str, target: float) -> bool:
    met = {"<": value < target, "<=": value <= target, ">=": value >= target}[relation]
    print(f"  {what}: {value:.3g} (target {relation} {target:g}) {'met' if met else 'MISSED'}")
    return met


def _send_all(port: int, requests: list[Request]) -> list[tuple[int, float]]:
    """Runs in a process of its own, so that the stand-in's work does not slow its clock."""

    def send(share: list[Request]) -> list[tuple[int, float]]:
        results = []
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
            for body, headers in share:
                started = time.perf_counter()
                connection.request("POST", "/webhook", body, headers)
                response = connection.getresponse()
                response.read()
                results.append((response.status, time.perf_counter() - started))
        return results

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        shares = pool.map(send, [requests[first::CONNECTIONS] for first in range(CONNECTIONS)])
        return [result for share in shares for result in share]


def burst(new_database: NewDatabase) -> bool:
    """The pace of writes is lifted, so that the worker is as busy as it can be."""
    with _service(new_database, worker_timeout=None) as service:
        service.serve()
        hub, repo = service.hub, service.add_repository()
        repo.open_issue("Warm up", resized())
        service.settle()
        with hub.webhooks.dropped():
            for number in range(BURST):
                repo.open_issue("It crashes", resized(16, 17 + number))
        bodies = [json.dumps(one.payload).encode() for one in hub.webhooks.deliveries[-BURST:]]
        requests = [(body, hub.webhooks.headers("issues", body)) for body in bodies]
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            results = pool.submit(_send_all, service.port, requests).result()
        service.server.kill()

        sent = {headers["X-GitHub-Delivery"] for _, headers in requests}
        kept = {row.guid for row in service.rows(DeliveryRow)}
        kept &= {job.delivery for job in service.rows(JobRow)}
        lost = len(sent - kept) + sum(status != 202 for status, _ in results)
        times = [seconds for _, seconds in results]
        print(
            f"  burst of {BURST} over {CONNECTIONS} connections: median "
            f"{statistics.median(times):.3f} s, slowest {max(times):.3f} s, "
            f"{len(hub.writes()) - 1} comments meanwhile"
        )
        return all(
            [
                _report("refused, or lost to a SIGKILL just after", lost, "<=", 0),
                _report(
                    "slowest answer / GitHub's deadline", max(times) / GITHUB_DEADLINE, "<", 0.1
                ),
            ]
        )


def idle(new_database: NewDatabase) -> bool:
    """The first trial is the first issue that the process sees."""
    with _service(new_database, **SHIPPED) as service:
        service.serve()
        hub, repo = service.hub, service.add_repository()
        waits, costs = [], []
        for _ in range(IDLE_TRIALS):
            time.sleep(1)
            service.settle()
            before, started = len(hub.api_requests()), time.perf_counter()
            issue = repo.open_issue("It crashes", resized())
            wait_for(lambda issue=issue: issue.bot_comments)
            waits.append(time.perf_counter() - started)
            service.settle()
            costs.append(len(hub.api_requests()) - before)
    print(f"  idle, {IDLE_TRIALS} issues: median {statistics.median(waits):.3f} s to the comment")
    return all(
        [
            _report("slowest comment / 1 s", max(waits), "<", 1),
            _report("most GitHub requests for a new issue", max(costs), "<=", 5),
        ]
    )


def _median_seconds(trial: Callable[[], Callable[[], object]]) -> float:
    """A trial starts something, and returns a test for whether it is done."""
    waits = []
    for _ in range(NEIGHBOUR_TRIALS):
        time.sleep(1.5)  # Writes are paced at one a second.
        started = time.perf_counter()
        wait_for(trial(), 300)
        waits.append(time.perf_counter() - started)
    return statistics.median(waits)


def neighbours(new_database: NewDatabase) -> bool:
    """How long an issue or a command takes beside three kinds of slow work, and without."""
    over = threading.Event()

    def trickle() -> Iterator[bytes]:
        while not over.wait(0.1):
            yield b"x"

    with _service(new_database, **SHIPPED) as service:
        service.serve()
        hub, repo = service.hub, service.add_repository(installation=1)
        # A class that is withdrawn this often goes silent, so the commands get a repository too.
        other = service.add_repository("acme/commands", installation=1)
        answered = [other.open_issue("It crashes", resized()) for _ in range(2 * NEIGHBOUR_TRIALS)]
        service.settle()

        def issue() -> Callable[[], object]:
            new = repo.open_issue("It crashes", resized())
            return lambda: new.bot_comments

        def command() -> Callable[[], object]:
            comment = answered.pop().comment("/triage wrong", "maya")
            return lambda: comment.reactions

        idle_issue, idle_command = _median_seconds(issue), _median_seconds(command)
        hub.faults.inject("502-before", path="^/user-attachments/.*failing", times=10**6)
        for waiting in answered:
            waiting.comment(hub.attach("failing.log", b"E: it failed"))
        ratios = {"a command while its attachment fails": _median_seconds(command) / idle_command}
        for _ in range(TRICKLING):
            repo.open_issue("Slow", hub.attach("slow.log", trickle))
        ratios[f"an issue behind {TRICKLING} slow downloads"] = _median_seconds(issue) / idle_issue
        over.set()
        neighbour = service.add_repository(installation=2)
        for number in range(FLOOD):
            neighbour.open_issue("It crashes", resized(16, 17 + number))
        ratios[f"an issue behind a neighbour's {FLOOD}"] = _median_seconds(issue) / idle_issue
    print(f"  on an idle service: an issue {idle_issue:.3f} s, a command {idle_command:.3f} s")
    met = [_report(f"{what} / idle", ratio, "<=", 5) for what, ratio in ratios.items()]
    return all(met)


def _drain_seconds(new_database: NewDatabase, workers: int) -> float:
    with _service(new_database, **SHIPPED, worker_slots=SLOTS) as service:
        service.serve("--queue", "chores")
        for worker in [service.spawn("worker", "--queue", "issues") for _ in range(workers)]:
            worker.wait_until_up()
        repos = [service.add_repository(installation=1 + one) for one in range(INSTALLATIONS)]
        for repo in repos:
            repo.open_issue("Warm up", resized())
        service.settle()
        service.hub.faults.latency = LATENCY
        started = time.perf_counter()
        issues = [
            repos[number % INSTALLATIONS].open_issue("It crashes", resized())
            for number in range(DRAINED)
        ]
        wait_for(lambda: all(issue.bot_comments for issue in issues), 900)
        return time.perf_counter() - started


def scaling(new_database: NewDatabase) -> bool:
    one, four = (_drain_seconds(new_database, workers) for workers in (1, 4))
    print(
        f"  {DRAINED} issues of {INSTALLATIONS} installations, {LATENCY} s a request, {SLOTS} slots"
        f" a worker: 1 worker {one:.1f} s, 4 workers {four:.1f} s"
    )
    return _report("speed of 4 workers / 1", one / four, ">=", 3)


def main() -> bool:
    databases: dict[str, NewDatabase] = {"SQLite": lambda folder: f"sqlite:///{folder}/service.db"}
    results = []
    with ExitStack() as stack:
        if find_programs():
            cluster = stack.enter_context(Postgres())
            databases["PostgreSQL"] = lambda _: cluster.new_database()
        else:
            print("PostgreSQL is not installed, so it is not measured.")
        for name, new_database in databases.items():
            print(name)
            results += [measure(new_database) for measure in (burst, idle, neighbours, scaling)]
    return all(results)


if __name__ == "__main__":
    raise SystemExit(0 if main() else 1)

"""Every page with 3,000 and with 30,000 stored issues: `python -m benchmarks.dashboard [URL]`.

The packs' examples go through the real back-fill once, and their rows are then copied under new
dates and authors. One issue in four gets an unknown error, so that the list of those grows too.
All sizes span two years. With the URL of a PostgreSQL server, its databases are made there.
"""

import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import sqlalchemy as sa
from fastapi.testclient import TestClient

from edgetriage.backfill.offline import store_listed
from edgetriage.config.repository import RepositorySettings
from edgetriage.config.settings import Settings
from edgetriage.report.gh_json import read_gh_list
from edgetriage.service.context import Service, open_service
from edgetriage.store.base import Base, now
from edgetriage.store.database import Database
from edgetriage.web.app import create_app

USUAL, LARGE, TINY = 3_000, 30_000, 12
TARGET = 10
ROUNDS = 9
NAME = "bench/executorch"
CLASS = "operator-not-registered"
COPIED = ("issues", "diagnoses", "posts", "findings", "facts", "considered", "signatures")
PAGES = (
    "/",
    "/?period=12w&platform=android",
    "/?version=1.1",
    f"/classes/{CLASS}",
    "/unknown",
    "/unknown/error-0",
    "/inbox",
    "/inbox?sort=activity&reason=replied",
    "/releases",
    "/reruns",
    "/issues",
    "/issues?sort=activity",
    "/issues?state=waiting",
    f"/issues/{NAME}/1",
    "/search?q=operator",
    "/search?q=E+ExecuTorch:+Missing+operator:+[3]+aten::rand.out",
    "/try",
    "/queue",
    "/api/overview",
    "/api/classes",
    "/api/unknown",
    "/api/releases?from=1.0&to=1.1",
    "/api/issues",
    "/api/inbox",
)
Rows = dict[str, list[dict[str, Any]]]


@contextmanager
def new_service(server: str | None, name: str) -> Iterator[Service]:
    with ExitStack() as stack:
        if server:
            admin = stack.enter_context(closing(Database(server)))
            link = stack.enter_context(admin.engine.connect())
            link.execution_options(isolation_level="AUTOCOMMIT")
            link.exec_driver_sql(f"CREATE DATABASE edgetriage_bench_{name}")
            stack.callback(link.exec_driver_sql, f"DROP DATABASE edgetriage_bench_{name} (FORCE)")
            url = admin.url.set(database=f"edgetriage_bench_{name}").render_as_string(False)
        else:
            url = f"sqlite:///{Path(stack.enter_context(TemporaryDirectory())) / name}.db"
        settings = Settings.model_construct(database_url=url, dashboard_public=True)
        yield stack.enter_context(closing(open_service(settings)))


def diagnosed_examples(service: Service) -> list[Rows]:
    """The rows of one issue for each example, those of CLASS first."""
    knowledge = service.knowledge_for(NAME)
    failures = sorted(knowledge.failures.values(), key=lambda failure: failure.id != CLASS)
    texts = [
        (failure.title, example.text)
        for failure in failures
        for example in failure.examples.match[:3]
    ]
    entries = [
        {"number": number, "title": title, "body": text, "author": None, "createdAt": "2025-01-01"}
        for number, (title, text) in enumerate([*texts, ("A question", "How?")], start=1)
    ]
    issues = read_gh_list("examples", json.dumps(entries).encode(), NAME)
    list(store_listed(service.database, NAME, issues, knowledge, RepositorySettings(), public=True))
    found: dict[int, Rows] = defaultdict(lambda: defaultdict(list))
    with service.database.read() as session:
        for table in COPIED:
            for row in session.execute(Base.metadata.tables[table].select()).mappings():
                found[row["id" if table == "issues" else "issue_id"]][table].append(dict(row))
    return [found[issue_id] for issue_id in sorted(found)]


def fill(service: Service, examples: list[Rows], size: int) -> None:
    dice, start = random.Random(1), now()
    rows: Rows = defaultdict(list)
    for number in range(1, size + 1):
        kind = number % 4
        example = (examples[-1], dice.choice(examples[:3]), *dice.choices(examples, k=2))[kind]
        filed = start - timedelta(days=730 * (1 - number / size))
        for table in COPIED[1:]:
            rows[table] += [row | {"issue_id": number} for row in example[table]]
        issue = example["issues"][0] | {"id": number, "number": number, "created_at": filed}
        issue |= {
            "author": f"person-{dice.randrange(size // 2)}",
            "is_open": dice.random() < 0.3,
            "answered_at": filed + timedelta(seconds=dice.randrange(9)) if kind else None,
            "maintainer_answered_at": filed + timedelta(dice.random() * 9) if kind != 1 else None,
            "version": f"1.{dice.randrange(5)}.{dice.randrange(2)}",
            "platform": dice.choice(("android", "ios", "linux", None)),
            "backend": dice.choice(("xnnpack", "vulkan", "qnn", None)),
        }
        issue |= {"updated_at": filed, "maintainer_last_at": issue["maintainer_answered_at"]}
        rows["issues"].append(issue | ({} if kind else {"outcome": "unknown"}))
        if kind == 0:
            error = 0 if number % 20 == 4 else dice.randrange(size // 8)
            rows["signatures"].append(
                {"issue_id": number, "fingerprint": f"error-{error}", "position": 0, "post": 0}
                | {"text": f"RuntimeError: fault {error}", "kind": "exception", "explained": False}
                | {"source": "body", "line": 1, "permalink": None, "module": None}
            )
        if number % 20 == 1:
            rows["verdicts"].append(
                {"issue_id": number, "class_id": CLASS, "verdict": "confirmed", "actor": "someone"}
                | {"comment_id": number, "given_at": filed}
            )
    with service.database.write() as session:
        repository = {"id": 1, "name": NAME, "private": False}
        for table, values in {"repositories": [repository], "issues": [], **rows}.items():
            session.execute(Base.metadata.tables[table].insert(), values)
        if not service.database.is_sqlite:  # as its autovacuum would within a minute
            session.execute(sa.text("ANALYZE"))


class Site:
    def __init__(self, service: Service, client: TestClient) -> None:
        self._client, self._queries = client, 0
        sa.event.listen(service.database.engine, "before_cursor_execute", self._count)

    def _count(self, *_: object) -> None:
        self._queries += 1

    def visit(self, path: str) -> tuple[float, int]:
        """Seconds and queries."""
        self._queries, started = 0, time.perf_counter()
        self._client.get(path).raise_for_status()
        return time.perf_counter() - started, self._queries


def main(server: str | None = None) -> bool:
    with new_service(server, "examples") as service:
        examples = diagnosed_examples(service)
    with ExitStack() as stack:
        sites = {}
        for size in (TINY, USUAL, LARGE):
            service = stack.enter_context(new_service(server, str(size)))
            fill(service, examples, size)
            sites[size] = Site(service, stack.enter_context(TestClient(create_app(service))))
        print(f"{'PostgreSQL' if server else 'SQLite'}, the quickest of {ROUNDS} turns each")
        print(f"{'page':36}{USUAL:>9,}{LARGE:>10,}  ratio  target  queries at {TINY} and {LARGE:,}")
        return all([measure(sites, path) for path in PAGES])  # noqa: C419


def measure(sites: dict[int, Site], path: str) -> bool:
    turns = [{size: site.visit(path) for size, site in sites.items()} for _ in range(ROUNDS)]
    usual, large = (min(turn[size][0] for turn in turns) for size in (USUAL, LARGE))
    # No list is full at the tiny size, so a query for each row would show as a difference.
    few, many = turns[-1][TINY][1], turns[-1][LARGE][1]
    met = large / usual <= TARGET and many <= few
    print(
        f"{path:36}{usual * 1000:6.0f} ms{large * 1000:7.0f} ms{large / usual:7.1f}{TARGET:8}"
        f"{few:9}{many:4}{'' if met else '  MISSED'}"
    )
    return met


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:2]) else 1)

"""The dashboard in this process, on issues that went through the back-fill from a file."""

import itertools
import json
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient
from pydantic import SecretStr

from edgetriage.backfill.offline import store_listed
from edgetriage.config.settings import Settings
from edgetriage.report.gh_json import read_gh_list
from edgetriage.service.context import open_service
from edgetriage.store.base import now
from edgetriage.web.app import create_app

TOKEN = "a token for tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}
BROWSER = {"Accept": "text/html"}
NAME = "acme/executorch"

_numbers = itertools.count(1)


def listed(body, title="It fails", author="ana", days=1, answered_hours=None, **fields):
    """An issue as `gh issue list` prints it."""
    filed = now().replace(microsecond=0) - timedelta(days=days)
    issue = {"number": next(_numbers), "title": title, "body": body, "author": {"login": author}}
    if answered_hours is not None:
        at = (filed + timedelta(hours=answered_hours)).isoformat()
        answer = {"author": {"login": "maya"}, "authorAssociation": "MEMBER", "body": "Looking."}
        issue["comments"] = [answer | {"createdAt": at}]
    return issue | {"createdAt": filed.isoformat(), "state": "OPEN"} | fields


class Site:
    def __init__(self, service, http):
        self.service, self.http = service, http

    def add(self, *entries, name=NAME, public=True):
        issues = read_gh_list("a test", json.dumps(entries).encode(), name)
        knowledge, chosen = (
            self.service.knowledge_for(name),
            self.service.settings.for_repository(name),
        )
        list(store_listed(self.service.database, name, issues, knowledge, chosen, public=public))

    def api(self, path, **parameters):
        return (
            self.http.get(f"/api{path}", params=parameters, headers=BEARER)
            .raise_for_status()
            .json()
        )

    def page(self, path, **parameters):
        return self.http.get(path, params=parameters, headers=BEARER | BROWSER)


@pytest.fixture
def open_site(tmp_path):
    with ExitStack() as stack:

        def make(database_url=f"sqlite:///{tmp_path}/site.db", token=TOKEN, **settings):
            secret = token and SecretStr(token)
            chosen = Settings(database_url=database_url, dashboard_token=secret, **settings)
            service = stack.enter_context(closing(open_service(chosen)))
            client = TestClient(create_app(service), follow_redirects=False)
            return Site(service, stack.enter_context(client))

        yield make


@pytest.fixture
def site(open_site, database_url):
    """On SQLite, and on PostgreSQL."""
    return open_site(database_url)

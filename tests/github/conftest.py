from contextlib import closing

import pytest

from edgetriage.github.auth import AppKey
from edgetriage.github.client import GitHub
from edgetriage.report.issue import Repository
from tests.fake import hub  # noqa: F401


@pytest.fixture
def repo(hub):  # noqa: F811
    return hub.add_repository("acme/runtime", roles={"maya": "admin"})


@pytest.fixture
def home(repo):
    """The repository as a webhook would have described it."""
    return Repository(repo.id, repo.full_name, repo.private)


@pytest.fixture
def github(hub):  # noqa: F811
    with closing(GitHub(AppKey(hub.app_id, hub.private_key), hub.api_url)) as client:
        yield client


@pytest.fixture
def api(github, repo):
    return github.issues(repo.installation)


@pytest.fixture
def filed(repo):
    return repo.open_issue("It crashes", "A log")


@pytest.fixture
def issue(api, home, filed):
    return api.read(home, filed.number)

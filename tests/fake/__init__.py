"""The stand-in for GitHub, as a fixture to import."""

import pytest

from tests.fake.github import FakeGitHub


@pytest.fixture
def hub():
    with FakeGitHub() as fake:
        yield fake

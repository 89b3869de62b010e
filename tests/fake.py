"""The stand-in for GitHub, as a fixture to import."""

import pytest

from edgetriage.demo.fake import FakeGitHub


@pytest.fixture
def hub():
    with FakeGitHub() as fake:
        yield fake

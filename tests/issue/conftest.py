from functools import partial

import pytest

from tests.issue.threads import MemoryIssue, toy


@pytest.fixture(scope="session")
def filed(tmp_path_factory):
    """Makes an issue from its body, under the toy pack."""
    return partial(MemoryIssue, toy(tmp_path_factory.mktemp("packs")))

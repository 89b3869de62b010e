from contextlib import ExitStack, nullcontext
from functools import cache

import pytest

from edgetriage.sandbox import Limits, rerunner
from edgetriage.sandbox.session import open_session


@pytest.fixture(scope="session")
def session_on():
    """Gives one sandbox for each runtime to all tests, so that torch is imported once."""
    limits = Limits(seconds=3600, output_bytes=2**26)
    with ExitStack() as stack:
        yield cache(
            lambda runtime: stack.enter_context(
                open_session(runtime, limits, "xnnpack_partitioner")
            )
        )


@pytest.fixture
def shared_sandboxes(session_on, monkeypatch):
    """Makes whole re-runs use those sandboxes."""
    monkeypatch.setattr(
        rerunner, "open_session", lambda runtime, *_: nullcontext(session_on(runtime))
    )

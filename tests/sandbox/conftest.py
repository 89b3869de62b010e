from contextlib import ExitStack, nullcontext
from functools import cache

import pytest

from edgetriage.comment.render import render
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.sandbox import Limits, rerun, trials
from edgetriage.sandbox.projects import PROJECTS, RUNTIME_KINDS
from edgetriage.sandbox.runtimes.catalogue import installed, named
from edgetriage.sandbox.session import open_session
from tests.sandbox.scripts import report


def one_sandbox_per_runtime():
    """Lets tests share sandboxes, so that torch is imported once. An open one costs CPU time."""
    limits = Limits(seconds=3600, output_bytes=2**26)
    with ExitStack() as stack:

        @cache
        def session_for(runtime):
            guest = PROJECTS[runtime.kind.name].guest
            session = stack.enter_context(open_session(guest, runtime, limits, "xnnpack onnx"))
            session.allow = lambda _: None  # One test's search must not cut the time of the rest.
            return session

        yield session_for


session_on = pytest.fixture(one_sandbox_per_runtime, scope="package", name="session_on")


@pytest.fixture
def shared_sandboxes(session_on, monkeypatch):
    """Makes whole re-runs use those sandboxes."""
    monkeypatch.setattr(
        trials, "open_session", lambda _, runtime, *__: nullcontext(session_on(runtime))
    )


@pytest.fixture
def rerun_on(shared_sandboxes):
    """Re-runs a report on the releases given. Returns the result and its words."""

    def run(script, log="", prose="My ExecuTorch model fails.", releases=("1.5.1",), **options):
        thread = report(script, log, prose)
        runtimes = installed(*RUNTIME_KINDS)
        options.setdefault("runtimes", [named(runtimes, release) for release in releases])
        result = rerun(thread, diagnose(thread).diagnosis, shipped_knowledge(), **options)
        return result, str(render("rerun.md", rerun=result))

    return run

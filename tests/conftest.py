import os
from pathlib import Path

import pytest

from edgetriage.cli.main import run

SHARED = Path(__file__).parents[2] / "shared"

# Real reports and logs are not ours to ship; they are checked only where they lie beside us.
collect_ignore = [] if SHARED.is_dir() else ["shared"]


def pytest_terminal_summary(terminalreporter):
    if collect_ignore:
        terminalreporter.write_line(
            f"Left out: tests/shared/, which needs real reports in {SHARED}."
        )


@pytest.fixture(scope="session")
def shared():
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def _own_settings_and_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("EDGETRIAGE_") and not name.startswith("EDGETRIAGE_RUNTIMES"):
                patch.delenv(name)
        # Else each of the many processes that tests start would compile the package again.
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process, and gives its status, stdout and stderr."""

    def invoke(*arguments):
        status = run([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return invoke


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that starts a service of its own is slow. The others share one."""
    for item in items:
        if "start" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")

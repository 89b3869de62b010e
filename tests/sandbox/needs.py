"""The real parts that the sandbox's tests run on."""

from functools import cache

from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import SandboxUnavailable
from edgetriage.sandbox.isolation.process import check_isolation
from edgetriage.sandbox.runtimes import added, installed
from tests.parts import require


@cache
def _isolation_problem():
    try:
        check_isolation(Interpreter.current())
    except SandboxUnavailable as error:
        return str(error)
    return None


def require_isolation():
    require(_isolation_problem() is None, f"bubblewrap: {_isolation_problem()}")


def require_current_release():
    require_isolation()
    require("1.5.1" in [runtime.release for runtime in installed()], "pip install '.[sandbox]'")


def require_added_release():
    require_isolation()
    require("1.5.1" in [runtime.name for runtime in added()], "edgetriage runtimes add 1.5.1")


def require_old_release():
    require_current_release()
    require(
        "0.6.0" in [runtime.release for runtime in installed()], "edgetriage runtimes add 0.6.0"
    )


def require_model_libraries(*releases):
    require_isolation()
    have = {runtime.release for runtime in installed() if len(runtime.model_libraries()) == 3}
    for release in releases:
        require(release in have, f"edgetriage runtimes add {release} --models")

"""The real parts that the sandbox's tests run on."""

from functools import cache

import pytest

from edgetriage.sandbox.executorch.project import EXECUTORCH
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import SandboxUnavailable
from edgetriage.sandbox.isolation.process import check_isolation
from edgetriage.sandbox.runtimes import catalogue
from edgetriage.sandbox.tvm.project import TVM
from tests.parts import require


def installed():
    return catalogue.installed(EXECUTORCH.runtime)


def added():
    return catalogue.added(EXECUTORCH.runtime)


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


def require_tvm(*releases):
    require_isolation()
    have = {runtime.release: runtime for runtime in catalogue.added(TVM.runtime)}
    for release in releases:
        require(release in have and have[release].torch, f"edgetriage runtimes add tvm-{release}")
    return [have[release] for release in releases]


def weekly_except(some, names):
    """The names as parameters, of which CI runs only some."""
    assert set(some) <= set(names)
    return [pytest.param(name, marks=[] if name in some else pytest.mark.weekly) for name in names]


def require_backend(name, release="1.5.1"):
    require_isolation()
    having = [one for one in added() if one.release == release and name in one.backends()]
    require(having, f"edgetriage runtimes add {release} --backends {name}")
    return having[0]

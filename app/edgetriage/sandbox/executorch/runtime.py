"""Builds the environment for an ExecuTorch release, with the CPU torch that matches it."""

from collections.abc import Sequence
from functools import partial

from packaging.requirements import Requirement
from packaging.version import Version

from edgetriage.errors import ExternalError
from edgetriage.sandbox.executorch.api import imports_for
from edgetriage.sandbox.executorch.backends import BACKENDS, Backend
from edgetriage.sandbox.runtimes.catalogue import Extra, RuntimeKind
from edgetriage.sandbox.runtimes.environment import Environment, distribution_in
from edgetriage.sandbox.runtimes.torch_packages import install_torch

# The torch that a release was built with, for those whose wheels do not say.
_UNDECLARED_TORCH = {(1, 3): "2.12", (1, 4): "2.13", (1, 5): "2.13"}
# These serve only the project's own tests, and Core ML's palettization.
_UNWANTED = {"scikit-learn", "hypothesis"}
# Older releases call their own `flatc` by name.
_SET_UP = """
import os, sys, torch
os.environ["PATH"] = os.pathsep.join(site + "/executorch/data/bin" for site in sys.path)
"""
# A wheel may import beside another torch than its own, and then fail at its first call.
_CHECK = f"""{_SET_UP}
from executorch.exir import to_edge
from executorch.extension.pybindings.portable_lib import _load_for_executorch_from_buffer as load
model, x = torch.nn.Linear(4, 2), torch.ones(3, 4)
program = to_edge(torch.export.export(model, (x,))).to_executorch().buffer
torch.testing.assert_close(load(program).forward([x])[0], model(x))
"""
_BACKEND_CHECK = """
from executorch.exir import to_edge_transform_and_lower
{imports}
exported = torch.export.export(torch.nn.Linear(4, 2), (torch.ones(3, 4),))
to_edge_transform_and_lower(exported, partitioner=[{partitioner}]).to_executorch()
"""


def torch_series(release: Version, requirements: Sequence[Requirement]) -> str:
    """The torch series that the wheel was built with. A newer one may fail to load it."""
    for requirement in requirements:
        for clause in requirement.specifier if requirement.name == "torch" else ():
            if clause.operator in ("==", ">=", "~="):
                lowest = Version(clause.version.removesuffix(".*"))
                return f"{lowest.major}.{lowest.minor}"
    if series := _UNDECLARED_TORCH.get((release.major, release.minor)):
        return series
    raise ExternalError(f"executorch {release} does not say which torch it needs")


def _build(environment: Environment, release: Version | None) -> None:
    if release is None:
        wheels = environment.tool.install_from_index("--pre", "executorch", "torch", "torchao")
        environment.run("Installing the nightly executorch and torch", wheels)
        _finish(environment)
        return
    wheel = ["--no-deps", "--only-binary", ":all:", f"executorch=={release}"]
    environment.install(f"executorch {release}", *wheel)
    series = torch_series(release, environment.declared_by("executorch"))
    install_torch(environment, series, partial(_finish, environment))


def _finish(environment: Environment) -> None:
    wanted = environment.needs_of(["executorch", "torch"])
    others = [str(one) for one in wanted if one.name not in _UNWANTED]
    wheel = distribution_in(environment.interpreter, ["executorch"])
    if wheel and Version(wheel.version).major == 0:
        others.append("setuptools<80")  # They import pkg_resources without requiring it.
    environment.install("the other requirements", "pytest", *others)
    environment.check(_CHECK, "the runtime")


def _add_backend(backend: Backend, environment: Environment) -> None:
    """Takes the release's own pin for a package where it has one, and else the backend's."""
    pins = {
        one.name.replace("_", "-"): f"{one.name}{one.specifier}"
        for one in environment.declared_by("executorch")
        if any(clause.operator == "==" for clause in one.specifier)
    }
    environment.add(backend.title, [pins.get(Requirement(p).name, p) for p in backend.packages])
    imports = "\n".join(imports_for(backend.partitioner))
    code = _BACKEND_CHECK.format(imports=imports, partitioner=backend.partitioner)
    environment.check(_SET_UP + code, backend.title)


RUNTIME = RuntimeKind(
    name="executorch",
    title="ExecuTorch",
    prefix="",
    distributions=("executorch",),
    needs="torch",
    oldest=Version("0.4.0"),
    usual="1.5.1 --models",
    check=_CHECK,
    build=_build,
    last_minor_of_0=7,
    backends={
        backend.name: Extra(backend.modules, partial(_add_backend, backend))
        for backend in BACKENDS
        if backend.packages
    },
)

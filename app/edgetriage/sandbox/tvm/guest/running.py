"""Applies passes to a module, builds it, and calls the result, as the script did or plainly."""

import platform
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

import numpy
import tvm

from .sources import Inputs, flattened

# The hooks replace these two.
_BUILD_RELAX, _BUILD_TIR = tvm.relax.build, tvm.tirx.build


@dataclass(frozen=True)
class Context:
    """The `PassContext` and the `Target` that were current."""

    settings: dict[str, Any] = field(default_factory=dict)
    target: Any = None

    @staticmethod
    def current() -> "Context":
        now = tvm.transform.PassContext.current()
        names = ("opt_level", "required_pass", "disabled_pass", "config")
        settings = {name: getattr(now, name) for name in names}
        settings["config"] = dict(settings["config"].items())
        return Context(settings, tvm.target.Target.current(allow_none=True))

    @contextmanager
    def entered(self, instruments: Sequence[Any] = ()) -> Iterator[None]:
        passes = tvm.transform.PassContext(**self.settings, instruments=list(instruments))
        with passes, self.target if self.target is not None else nullcontext():
            yield


@dataclass(frozen=True)
class Scheduling:
    """Stands for all that a `Schedule` has done, as one pass that gives its result."""

    module: Any
    info = SimpleNamespace(name="Schedule")

    def __call__(self, _: Any) -> Any:
        return self.module


@dataclass(frozen=True)
class AppliedPass:
    transform: Any
    context: Context
    line: int
    making: dict[str, Any] | None
    """The call of TVM's that made it. None for a pass of the script's own."""

    @property
    def name(self) -> str:
        return str(self.transform.info.name)

    @property
    def is_for_a_gpu(self) -> bool:
        if isinstance(self.transform, Scheduling):
            return "thread_binding" in self.transform.module.script()
        return is_a_gpu(self.context.target) or self.name == "BindTarget"

    def of(self, module: Any, instruments: Sequence[Any] = ()) -> Any:
        with self.context.entered(instruments):
            return self.transform(module)


@dataclass(frozen=True)
class Build:
    target: Any = "llvm"
    options: dict[str, Any] = field(default_factory=dict)
    context: Context = field(default_factory=Context)

    def of(self, module: Any, instruments: Sequence[Any] = ()) -> Any:
        build = _BUILD_RELAX if has_relax(module) else _BUILD_TIR
        with self.context.entered(instruments):
            return build(module, self.target, **self.options)


def has_relax(module: Any) -> bool:
    return any(isinstance(function, tvm.relax.Function) for function in module.functions.values())


def is_a_gpu(target: Any) -> bool:
    return target is not None and "gpu" in target.keys


def why_foreign(target: Any) -> str:
    """The name of a target whose code cannot run here, or nothing."""
    triple = str(target.attrs.get("mtriple", ""))
    if target.kind.name != "llvm":
        return str(target.kind.name)
    is_native = (
        triple.startswith(platform.machine()) and "linux" in triple and "android" not in triple
    )
    return "" if is_native or not triple else triple


def weights_of(module: Any, function: str) -> list[Any]:
    """The weights that an importer has attached to a function, which follow its inputs."""
    attributes = module[function].attrs
    return list(attributes["params"]) if attributes and "params" in attributes else []


def call(built: Any, module: Any, function: str, inputs: Inputs) -> list[Any]:
    """A TIR function returns nothing, so its outputs are all its buffers."""
    arguments = [
        tvm.runtime.tensor(value) if isinstance(value, numpy.ndarray) else value for value in inputs
    ]
    if has_relax(module):
        return flattened(tvm.relax.VirtualMachine(runnable(built), tvm.cpu())[function](*arguments))
    built[function](*arguments)
    return flattened(arguments)


def runnable(built: Any) -> Any:
    """For a module with no kernel, the machine would otherwise ask for a C compiler."""
    return built.mod if isinstance(built, tvm.runtime.Executable) else built

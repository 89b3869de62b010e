"""Records the calls that a script makes on the runtime itself, with their inputs and outputs."""

import functools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib

from edgetriage.sandbox.guest.compare import Values
from edgetriage.sandbox.guest.progress import Progress

from .calls import fits
from .execute import values_of
from .lowering import Case, Program

# `executorch.runtime` is built on these too.
_LOADERS = (
    "_load_for_executorch",
    "_load_for_executorch_from_buffer",
    "_load_for_executorch_from_bundled_program",
    "_load_program",
    "_load_program_from_buffer",
)
_MOST_KEPT_BYTES = 256 * 2**20
_MOST_CALLS = 500


@dataclass
class CallSeries:
    """The calls of one loaded method, in order, as its state carries over between them."""

    program: Program
    method: str
    cases: list[int] = field(default_factory=list)
    inputs: list[list[Any]] = field(default_factory=list)
    outputs: list[Values] = field(default_factory=list)


class OwnCalls:
    def __init__(self, progress: Progress, programs: Sequence[Program]) -> None:
        self.progress = progress
        self.series: list[CallSeries] = []
        self._programs = programs
        self._originals: dict[str, Any] = {}
        self._calls = self._bytes = 0

    def install(self) -> None:
        for name in _LOADERS:
            if original := getattr(portable_lib, name, None):
                self._originals[name] = original
                setattr(portable_lib, name, functools.partial(self._load, original))

    def stop(self) -> None:
        for name, original in self._originals.items():
            setattr(portable_lib, name, original)

    def attempt(
        self,
        work: Callable[[], Any],
        program: Program | None,
        method: str | None,
        inputs: list[Any] | None = None,
        earlier: tuple[list[Any], ...] = (),
    ) -> Any:
        """Does the work of loading a method or all of them, or of running one on the inputs."""
        cases = [
            Case(program.lowering, name, export.examples if inputs is None else inputs, earlier)
            for name, export in (program.lowering.exports.items() if program else ())
            if program and method in (None, name) and self._has_room()
        ]
        stage = "load" if inputs is None else "execute"
        misfit = inputs is not None and not all(fits(case.export, inputs) for case in cases)
        number = program.number if program else None
        try:
            with self.progress.step(stage, cases, program=number, misfit=misfit):
                return work()
        except Exception:
            if program:
                program.failed = True
            raise

    def keep(self, series: CallSeries | None, inputs: list[Any], outputs: Any) -> None:
        tensors = [item for item in (*inputs, *outputs) if isinstance(item, torch.Tensor)]
        if series is None or not self._has_room():
            self.progress.channel.send("unjudged")
            return
        if not series.inputs:
            self.series.append(series)
        series.cases.append(len(self.progress.cases) - 1)
        series.inputs.append(inputs)
        series.outputs.append(values_of(series.program.manager, series.method, outputs))
        self._calls += 1
        self._bytes += sum(tensor.numel() * tensor.element_size() for tensor in tensors)

    def _has_room(self) -> bool:
        return self._calls < _MOST_CALLS and self._bytes < _MOST_KEPT_BYTES

    def _load(self, loader: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        data = next(iter((*args, *kwargs.values())), None)
        with suppress(OSError, ValueError):
            data = Path(data).read_bytes() if isinstance(data, str | Path) else data
        known = (program for program in self._programs[::-1] if program.manager.buffer == data)
        program = next(known, None)
        return _Loaded(self, self.attempt(lambda: loader(*args, **kwargs), program, None), program)


class _Loaded:
    """Stands in for a loaded module, program or method, and passes everything on to it."""

    def __init__(
        self, calls: OwnCalls, real: Any, program: Program | None, method: str = "forward"
    ) -> None:
        self._calls, self._real, self._program, self._method = calls, real, program, method
        self._series: dict[str, CallSeries] = {}

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self._real, name)
        if name in ("execute", "plan_execute"):  # Their inputs were set where we do not look.
            self._calls.progress.channel.send("unjudged")
        if name in ("forward", "call"):
            return functools.partial(self._run, attribute, self._method)
        return attribute

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._run(self._real, self._method, *args, **kwargs)

    def load_method(self, name: str, *args: Any, **kwargs: Any) -> "_Loaded":
        load = functools.partial(self._real.load_method, name, *args, **kwargs)
        real = self._calls.attempt(load, self._program, name)
        return _Loaded(self._calls, real, self._program, name)

    def run_method(self, method_name: str, *args: Any, **kwargs: Any) -> Any:
        run = functools.partial(self._real.run_method, method_name)
        return self._run(run, method_name, *args, **kwargs)

    def _run(self, run: Callable[..., Any], method: str, *args: Any, **kwargs: Any) -> Any:
        given = args[0] if args else kwargs.get("inputs", ())
        inputs = [_with_strides(item) for item in _as_list(given)]
        program = self._program
        earlier = tuple(self._series[method].inputs) if method in self._series else ()
        call = functools.partial(run, *args, **kwargs)
        outputs = self._calls.attempt(call, program, method, inputs, earlier)
        if program is None:
            self._calls.keep(None, inputs, outputs)
        elif method in program.lowering.exports:  # The others return constants.
            series = self._series.setdefault(method, CallSeries(program, method))
            self._calls.keep(series, inputs, outputs)
        return outputs


def _as_list(inputs: Any) -> list[Any]:
    return list(inputs) if isinstance(inputs, list | tuple) else [inputs]


def _with_strides(item: Any) -> Any:
    """A copy that is laid out in memory as the original is, even if that has gaps."""
    if not isinstance(item, torch.Tensor):
        return item
    if item.is_contiguous() or 0 in item.stride():
        return item.detach().clone()
    return torch.empty_strided(item.shape, item.stride(), dtype=item.dtype).copy_(item.detach())

"""Loads a program on ExecuTorch's runtime, and makes inputs for it."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib
from torch.utils import _pytree as pytree

from edgetriage.sandbox.guest.compare import Values
from edgetriage.sandbox.pytorch.guest.models import copied
from edgetriage.sandbox.pytorch.guest.tensors import resized

try:
    from executorch.runtime import Runtime
except ImportError:  # Before 0.5.
    Runtime = None

# Kernels that an app links separately, and that the wheel registers only on import.
_KERNEL_MODULES = {
    "quantized_decomposed": "executorch.kernels.quantized",
    "llama": "executorch.extension.llm.custom_ops.custom_ops",
}

BACKENDS: dict[str, dict[str, str]] = {}
"""The `runner` and `dtype` of each delegate whose packages are installed, from the host."""
_MOST_WATCHED_ELEMENTS = 2**22
_SPARE_DISK_BYTES = 2**24


class LoadedMethod:
    """A method of a program that was loaded from a file, as an app loads it.

    The runtime frees a file's segments once a delegate has read them, which it cannot do with a
    buffer, so some faults show only this way.
    """

    def __init__(self, manager: Any, method: str) -> None:
        self._manager, self._name = manager, method
        for plan in manager.executorch_program.execution_plan:
            for namespace in {op.name.partition("::")[0] for op in plan.operators}:
                with suppress(Exception):
                    __import__(_KERNEL_MODULES[namespace])
        source = manager.buffer
        if has_room_for(manager):
            # It has no name, so that a crash leaves nothing behind.
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            self._file.write(manager.buffer)
            self._file.flush()
            source = f"/proc/self/fd/{self._file.fileno()}"
        if Runtime is None:
            loader = "_load_for_executorch" + "_from_buffer" * isinstance(source, bytes)
            self._program = getattr(portable_lib, loader)(source)
        else:
            self._program = Runtime.get().load_program(source)
            self._program.load_method(method)

    def run(self, inputs: list[Any]) -> Any:
        if Runtime is None:
            return self._program.run_method(self._name, inputs)
        return self._program.load_method(self._name).execute(inputs)

    def __call__(self, inputs: list[Any]) -> Values:
        values = values_of(self._manager, self._name, self.run(copied(inputs)))
        room = _MOST_WATCHED_ELEMENTS
        for name in changed_buffers(self._manager, self._name):
            with suppress(AttributeError, RuntimeError):  # Before 0.7 they cannot be read.
                buffer = self._program.load_method(self._name)._method.get_attribute(name)
                if (room := room - buffer.numel()) >= 0:
                    values["buffer", name] = buffer.clone()
        return values


class ReferenceModelMethod:
    """A method whose TOSA delegates run on Arm's reference model, and the rest in PyTorch."""

    def __init__(self, manager: Any, method: str) -> None:
        from executorch.backends.arm.test.runner_utils import TosaReferenceModelDispatch

        self._dispatch = TosaReferenceModelDispatch
        self._program = manager.exported_program(method)
        self._module = self._program.module()

    def __call__(self, inputs: list[Any]) -> Values:
        args, kwargs = pytree.tree_unflatten(copied(inputs), self._program.call_spec.in_spec)
        with self._dispatch(), torch.no_grad():
            outputs = copied(pytree.tree_leaves(self._module(*args, **kwargs)))
        return {("output", place): value for place, value in enumerate(outputs)}


def load(manager: Any, method: str) -> Callable[[list[Any]], Values]:
    kind = LoadedMethod if runs_on_the_runtime(manager) else ReferenceModelMethod
    return kind(manager, method)


def delegates_of(manager: Any) -> list[str]:
    plans = manager.executorch_program.execution_plan
    return sorted({delegate.id for plan in plans for delegate in plan.delegates})


def can_run(delegate: str) -> bool:
    runner = BACKENDS.get(delegate, {}).get("runner")
    # Before 0.5 the runtime does not list its backends, and has only XNNPACK.
    listed = getattr(portable_lib, "_get_registered_backend_names", lambda: ["XnnpackBackend"])
    return delegate in listed() if runner == "runtime" else runner == "reference-model"


def runs_on_the_runtime(manager: Any) -> bool:
    return "reference-model" not in _settings(manager, "runner")


def backend_dtypes(manager: Any) -> set[str]:
    """The types that its delegates may compute in, whatever the model's are."""
    return _settings(manager, "dtype")


def _settings(manager: Any, key: str) -> set[str]:
    return {BACKENDS[name][key] for name in delegates_of(manager) if name in BACKENDS}


def has_room_for(manager: Any) -> bool:
    return shutil.disk_usage(tempfile.gettempdir()).free > len(manager.buffer) + _SPARE_DISK_BYTES


def changed_buffers(manager: Any, method: str) -> list[str]:
    return sorted(manager.exported_program(method).graph_signature.buffers_to_mutate.values())


def values_of(manager: Any, method: str, returned: Any) -> Values:
    """Names what a method returned: the inputs that it changes come before its outputs."""
    signature, returned = manager.exported_program(method).graph_signature, copied(returned)
    own = sum("MUTATION" not in spec.kind.name for spec in signature.output_specs)
    extra, names = max(0, len(returned) - own), [str(name) for name in signature.user_inputs]
    values: Values = {("output", place): value for place, value in enumerate(returned[extra:])}
    if len(changed := signature.user_inputs_to_mutate.values()) == extra:
        for name, value in zip(changed, returned, strict=False):
            values["input", names.index(name)] = value
    return values


def inputs_for(examples: list[Any], call: list[dict[str, Any]]) -> list[Any]:
    """The example inputs, stretched or cut to a call's shapes so that their values stay valid."""
    return [
        resized(examples[min(place, len(examples) - 1)], wanted["shape"], wanted["dtype"])
        for place, wanted in enumerate(call)
    ]

"""Loads a program on ExecuTorch's runtime, and makes inputs for it."""

import math
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib

from .models import Values, copied

try:
    from executorch.runtime import Runtime
except ImportError:  # Before 0.5.
    Runtime = None

# Kernels that an app links separately, and that the wheel registers only on import.
_KERNEL_MODULES = {
    "quantized_decomposed": "executorch.kernels.quantized",
    "llama": "executorch.extension.llm.custom_ops.custom_ops",
}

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


def laid_out_like(example: Any, value: Any) -> Any:
    """The value in the memory format that a program exported with this example expects."""
    if not isinstance(value, torch.Tensor):
        return value
    if value.dim() == 4 and is_channels_last(example):
        return value.detach().contiguous(memory_format=torch.channels_last)
    return value.detach().clone(memory_format=torch.contiguous_format)


def is_channels_last(value: Any) -> bool:
    if not isinstance(value, torch.Tensor) or value.is_contiguous():
        return False
    return bool(value.is_contiguous(memory_format=torch.channels_last))


def resized(example: Any, shape: Sequence[int] | None, dtype: str | None = None) -> Any:
    if not isinstance(example, torch.Tensor):
        return example
    tensor = example.detach()
    if shape is not None and len(shape) == tensor.dim() and tensor.numel():
        for dimension, size in enumerate(shape):
            tensor = tensor.index_select(dimension, torch.arange(size) % tensor.shape[dimension])
    elif shape is not None:
        flat = tensor.flatten() if tensor.numel() else tensor.new_zeros(1)
        count = math.prod(shape)
        tensor = flat.repeat(-(-count // flat.numel()))[:count].reshape(shape)
    tensor = laid_out_like(example, tensor)
    return tensor.to(getattr(torch, dtype)) if dtype else tensor

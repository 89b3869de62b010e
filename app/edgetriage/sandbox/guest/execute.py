"""Loads a program on ExecuTorch's runtime, and makes inputs for it."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib

from .models import copied

try:
    from executorch.runtime import Runtime
except ImportError:  # Before 0.5.
    Runtime = None

# Kernels that an app links separately, and that the wheel registers only on import.
_KERNEL_MODULES = {
    "quantized_decomposed": "executorch.kernels.quantized",
    "llama": "executorch.extension.llm.custom_ops.custom_ops",
}


def load(manager: Any, method: str) -> Callable[[list[Any]], list[Any]]:
    for plan in manager.executorch_program.execution_plan:
        for namespace in {op.name.partition("::")[0] for op in plan.operators}:
            with suppress(Exception):
                __import__(_KERNEL_MODULES[namespace])
    # The runtime does not own what it was loaded from, so each closure holds on to its loader.
    if Runtime is None:
        module = portable_lib._load_for_executorch_from_buffer(manager.buffer)
        return lambda inputs: copied(module.run_method(method, copied(inputs)))
    program = Runtime.get().load_program(manager.buffer)
    program.load_method(method)
    return lambda inputs: copied(program.load_method(method).execute(copied(inputs)))


def inputs_for(examples: list[Any], call: list[dict[str, Any]]) -> list[Any]:
    """The example inputs, stretched or cut to a call's shapes so that their values stay valid."""
    return [
        _like(examples[min(place, len(examples) - 1)], wanted["shape"], wanted["dtype"])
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


def _like(example: Any, shape: list[int] | None, dtype: str | None) -> Any:
    if not isinstance(example, torch.Tensor):
        return example
    tensor = example.detach()
    if shape is not None and shape != list(tensor.shape):
        flat = tensor.flatten() if tensor.numel() else tensor.new_zeros(1)
        count = math.prod(shape)
        tensor = flat.repeat(-(-count // flat.numel()))[:count].reshape(shape)
    tensor = laid_out_like(example, tensor)
    return tensor.to(getattr(torch, dtype)) if dtype else tensor

"""Runs a program on ExecuTorch's runtime, and measures how far it is from eager PyTorch."""

import copy
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib
from torch.utils import _pytree as pytree

from .describe import example_inputs

try:
    from executorch.runtime import Runtime
except ImportError:  # Before 0.5.
    Runtime = None

# Kernels that an app links separately, and that the wheel registers only on import.
_KERNEL_MODULES = {
    "quantized_decomposed": "executorch.kernels.quantized",
    "llama": "executorch.extension.llm.custom_ops.custom_ops",
}


def load(manager: Any, method: str) -> Callable[[list[Any]], Any]:
    for plan in manager.executorch_program.execution_plan:
        for namespace in {op.name.partition("::")[0] for op in plan.operators}:
            with suppress(Exception):
                __import__(_KERNEL_MODULES[namespace])
    # The runtime does not own what it was loaded from, so each closure holds on to its loader.
    if Runtime is None:
        module = portable_lib._load_for_executorch_from_buffer(manager.buffer)
        return lambda inputs: module.run_method(method, inputs)
    program = Runtime.get().load_program(manager.buffer)
    program.load_method(method)
    return lambda inputs: program.load_method(method).execute(inputs)


def inputs_for(exported: Any, call: list[dict[str, Any]]) -> list[Any]:
    """The example inputs, stretched or cut to a call's shapes so that their values stay valid."""
    examples = example_inputs(exported)
    return [
        _like(examples[min(place, len(examples) - 1)], wanted["shape"], wanted["dtype"])
        for place, wanted in enumerate(call)
    ]


def copied(inputs: list[Any]) -> list[Any]:
    """Clones the inputs, because a model may write to them."""
    return [item.clone() if isinstance(item, torch.Tensor) else item for item in inputs]


def compare(model: Any, exported: Any, inputs: list[Any], outputs: Any) -> dict[str, Any]:
    with suppress(Exception):
        model = copy.deepcopy(model)
    with suppress(NotImplementedError):  # A module that was exported already refuses.
        model.eval()
    state = torch.get_rng_state()
    try:
        args, kwargs = pytree.tree_unflatten(
            inputs, pytree.tree_flatten(exported.example_inputs)[1]
        )
        with torch.no_grad():
            expected = pytree.tree_leaves(model(*args, **kwargs))
    except Exception:
        return {"skipped": "eager-failed"}
    if not torch.equal(state, torch.get_rng_state()):
        return {"skipped": "random"}
    # Inputs that the model changes come back before its own outputs.
    actual = list(outputs)[-len(expected) :]
    pairs = [pair for pair in zip(expected, actual, strict=False) if pair[0] is not None]
    if len(actual) != len(expected) or not pairs:
        return {"skipped": "unlike-outputs"}
    quantized = any("quantize" in str(node.target) for node in exported.graph.nodes)
    return {"quantized": quantized, "outputs": [_distance(*pair) for pair in pairs]}


def _distance(expected: Any, actual: Any) -> dict[str, Any]:
    expected, actual = torch.as_tensor(expected), torch.as_tensor(actual)
    facts = {"dtype": str(expected.dtype).removeprefix("torch."), "scale": 0.0}
    if expected.shape != actual.shape:
        return {**facts, "difference": None}
    if expected.numel() == 0:
        return {**facts, "difference": 0.0}
    wide = torch.complex128 if expected.is_complex() else torch.float64
    expected, actual = expected.to(wide), actual.to(wide)
    same = (expected == actual) | (expected.isnan() & actual.isnan())
    difference = (expected - actual).abs().masked_fill(same, 0).max().item()
    scale = expected.abs().nan_to_num(0, 0, 0).max().item()
    return {
        **facts,
        "scale": scale,
        "difference": difference if math.isfinite(difference) else None,
    }


def _like(example: Any, shape: list[int] | None, dtype: str | None) -> Any:
    if not isinstance(example, torch.Tensor):
        return example
    tensor = example.detach()
    if shape is not None and shape != list(tensor.shape):
        flat = tensor.flatten() if tensor.numel() else tensor.new_zeros(1)
        count = math.prod(shape)
        tensor = flat.repeat(-(-count // flat.numel()))[:count].reshape(shape)
    if not tensor.is_contiguous(memory_format=torch.channels_last):
        tensor = tensor.contiguous()
    return tensor.to(getattr(torch, dtype)) if dtype else tensor

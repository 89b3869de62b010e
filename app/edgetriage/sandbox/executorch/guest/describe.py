"""Turns torch's and ExecuTorch's objects into plain facts for the host."""

import inspect
from typing import Any

import torch
from torch.utils import _pytree as pytree

from edgetriage.sandbox.pytorch.guest.sizes import Ranges

from . import execute
from .lowering import Lowering, Program

_SMALL_SCALAR_TYPES = (0, 1, 2)  # Byte, Char and Short


def export(model: Any, args: Any, kwargs: Any) -> dict[str, Any]:
    """Each argument of `forward`, with its tensors replaced by their places among the inputs."""
    try:
        leaves, layout = pytree.tree_flatten((args, kwargs or {}))
        places, named_places = pytree.tree_unflatten(list(range(len(leaves))), layout)
        bound = inspect.signature(model.forward).bind(*places, **named_places)
        arguments = {name: _plain(value) for name, value in bound.arguments.items()}
        return {"arguments": arguments, "training": any(part.training for part in model.modules())}
    except Exception:  # The export is about to refuse the same thing, with a better message.
        return {"arguments": {}, "training": False}


def program(manager: Any, lowering: Lowering) -> dict[str, Any]:
    """The operators, delegates and memory of all its methods, and the main method's inputs."""
    plans = manager.executorch_program.execution_plan
    main = lowering.exports[main_method(lowering)]
    ranges = Ranges(main)
    operators = (f"{op.name}.{op.overload}".rstrip(".") for plan in plans for op in plan.operators)
    return {
        "operators": list(dict.fromkeys(operators)),
        "delegates": execute.delegates_of(manager),
        "not_run": [name for name in execute.delegates_of(manager) if not execute.can_run(name)],
        "planned_bytes": max(sum(plan.non_const_buffer_sizes[1:]) for plan in plans),
        "inputs": [
            _input(node, example, ranges)
            for node, example in zip(main.input_nodes, main.examples, strict=False)
        ],
    }


def main_method(lowering: Lowering) -> str:
    return "forward" if "forward" in lowering.exports else next(iter(lowering.exports))


def why_not_runnable(program: Program, method: str) -> str | None:
    """Why a method cannot be run on its example inputs without the script's help."""
    if getattr(program.manager, "_tensor_data", None):
        return "external-data"
    return "changed-interface" if _has_other_dtypes(program, method) else None


def why_not_comparable(program: Program, method: str) -> str | None:
    """Why the script's own calls of a method say nothing when repeated on the model."""
    configs = program.lowering.option("config")
    planners = [getattr(config, "memory_planning_pass", None) for config in configs]
    if any(getattr(planner, "share_mutable_buffers", False) for planner in planners):
        return "shared-state"
    return "changed-interface" if _has_other_dtypes(program, method) else None


def _has_other_dtypes(program: Program, method: str) -> bool:
    """Whether a pass has quantized an input or output, which the model takes or gives as floats."""

    exported = program.lowering.exports[method].program
    names = {*exported.graph_signature.user_inputs, *exported.graph_signature.user_outputs}
    values = (node.meta.get("val") for node in exported.graph.nodes if node.name in names)
    small = (torch.int8, torch.uint8, torch.int16)
    before = sum(getattr(value, "dtype", None) in small for value in values)
    plan = next(p for p in program.manager.executorch_program.execution_plan if p.name == method)
    types = (getattr(plan.values[at].val, "scalar_type", None) for at in plan.inputs + plan.outputs)
    return bool(sum(kind in _SMALL_SCALAR_TYPES for kind in types) > before)


def _input(node: Any, example: Any, ranges: Ranges) -> dict[str, Any]:
    if not isinstance(example, torch.Tensor):
        return {"name": node.name, "dtype": type(example).__name__, "shape": None, "dynamic": []}
    dynamic = ranges.axes(node)
    dtype = str(example.dtype).removeprefix("torch.")
    return {"name": node.name, "dtype": dtype, "shape": list(example.shape), "dynamic": dynamic}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {"named": {str(key): _plain(item) for key, item in value.items()}}
    if isinstance(value, (list, tuple)):
        return {"items": [_plain(item) for item in value], "is_list": isinstance(value, list)}
    return {"place": int(value)}

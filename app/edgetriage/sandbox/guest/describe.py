"""Turns torch's and ExecuTorch's objects into plain facts for the host."""

import inspect
from typing import Any

import torch
from torch.utils import _pytree as pytree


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


def program(manager: Any, method: str, exported: Any) -> dict[str, Any]:
    plan = next(plan for plan in manager.executorch_program.execution_plan if plan.name == method)
    names = {str(spec.arg.name) for spec in exported.graph_signature.input_specs if _is_user(spec)}
    nodes = [node for node in exported.graph.nodes if node.op == "placeholder"]
    nodes = [node for node in nodes if node.name in names]
    return {
        "operators": [f"{op.name}.{op.overload}".rstrip(".") for op in plan.operators],
        "delegates": sorted({delegate.id for delegate in plan.delegates}),
        "planned_bytes": sum(plan.non_const_buffer_sizes[1:]),
        "inputs": [
            _input(node, example, exported.range_constraints)
            for node, example in zip(nodes, example_inputs(exported), strict=False)
        ],
    }


def example_inputs(exported: Any) -> list[Any]:
    leaves: list[Any] = pytree.tree_leaves(exported.example_inputs or ())
    return leaves


def _is_user(spec: Any) -> bool:
    return bool(spec.kind.name == "USER_INPUT")


def _input(node: Any, example: Any, ranges: dict[Any, Any]) -> dict[str, Any]:
    if not isinstance(example, torch.Tensor):
        return {"name": node.name, "dtype": type(example).__name__, "shape": None, "dynamic": []}
    dynamic = []
    for dimension, size in enumerate(node.meta["val"].shape):
        if isinstance(size, torch.SymInt) and (limits := ranges.get(size.node.expr)):
            # With no maximum given, ExecuTorch takes the example's size as the bound.
            upper = int(limits.upper) if limits.upper < 2**62 else example.shape[dimension]
            axis = {"dimension": dimension, "symbol": str(size.node.expr)}
            dynamic.append({**axis, "lower": int(limits.lower), "upper": upper})
    dtype = str(example.dtype).removeprefix("torch.")
    return {"name": node.name, "dtype": dtype, "shape": list(example.shape), "dynamic": dynamic}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {"named": {str(key): _plain(item) for key, item in value.items()}}
    if isinstance(value, (list, tuple)):
        return {"items": [_plain(item) for item in value], "is_list": isinstance(value, list)}
    return {"place": int(value)}

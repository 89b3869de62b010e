"""Turns a cut into plain facts, from which the host names the culprit and writes a script."""

import math
import operator
import re
from contextlib import suppress
from typing import Any

import torch
from executorch import exir

from .cuts import Cut
from .execute import is_channels_last
from .lowering import Case
from .progress import SNIPPET

_MOST_VALUES = 16
_SCRIPT_FRAME = re.compile(rf'File "(?:[^"]*/)?{re.escape(SNIPPET)}", line (\d+)')
_PLAIN_CALLS = {
    getattr(operator, name): name for name in ("getitem", "add", "sub", "mul", "floordiv")
}
# The options of `EdgeCompileConfig` that scripts change.
_EDGE_OPTIONS = ("_check_ir_validity", "_skip_dim_order")


def origin(node: Any, case: Case) -> dict[str, Any]:
    """The operator, and the module and line of the script that it comes from."""
    paths = [path for path, _ in (node.meta.get("nn_module_stack") or {}).values()]
    # Strict export writes a path as the expression that reaches it.
    path = re.sub(r"^L\['self'\]\.?", "", paths[-1]) if paths else ""
    lines = _SCRIPT_FRAME.findall(node.meta.get("stack_trace") or "")
    line = int(lines[-1]) if lines else case.export.module_lines.get(path)
    return {"operator": str(node.target)[:200], "module": path[:200], "line": line or None}


def recipe(cut: Cut, case: Case) -> dict[str, Any]:
    """The cut's tensors and calls, and how it was lowered. Raises if it has something else."""
    tensors = [node for node, value in cut.sources.items() if isinstance(value, torch.Tensor)]
    places = {node: place for place, node in enumerate([*tensors, *cut.nodes])}

    def plain(value: Any) -> dict[str, Any]:
        if isinstance(value, torch.fx.Node):
            return {"place": places[value]} if value in places else plain(cut.sources[value])
        if isinstance(value, list | tuple):
            return {"items": [plain(item) for item in value]}
        if isinstance(value, torch.dtype | torch.memory_format | torch.layout):
            return {"literal": str(value)}
        return {"literal": repr(str(value) if isinstance(value, torch.device) else value)}

    examples = dict(zip(cut.inputs, cut.example, strict=True))
    lowering, default = case.lowering, exir.EdgeCompileConfig()
    return {
        "tensors": [
            _tensor(cut.sources[node], cut.constants.get(node))
            | ({"dynamic": axes, "example": list(examples[node].shape)} if axes else {})
            for node in tensors
            for axes in [cut.dynamic.get(node)]
        ],
        "calls": [
            {
                "operator": _PLAIN_CALLS.get(node.target) or _name_of(node.target),
                "args": [plain(value) for value in node.args],
                "kwargs": {name: plain(value) for name, value in node.kwargs.items()},
            }
            for node in cut.nodes
        ],
        "outputs": [places[node] for node in cut.outputs],
        "in_one_step": lowering.steps[0].name != "to_edge",
        "partitioners": [type(item).__name__ for item in lowering.option("partitioner")],
        "edge_options": {
            name: getattr(config, name)
            for config in lowering.option("compile_config")
            for name in _EDGE_OPTIONS
            if getattr(config, name, None) != getattr(default, name, None)
        },
    }


def _name_of(target: Any) -> str:
    if not isinstance(target, torch._ops.OpOverload):
        raise TypeError(f"no script can be written for {target}")
    return str(target)


def xnnpack_targets(cut: Cut, operators: list[Any]) -> list[list[str]]:
    """Sets of XNNPACK's partitioner configs that may take these operators, the smallest first."""
    from executorch.backends.xnnpack.partition.config import ALL_PARTITIONER_CONFIGS

    known = {config.target_name for config in ALL_PARTITIONER_CONFIGS}
    own = {str(node.target).partition(".")[2] for node in operators}
    decomposed = set()
    with suppress(Exception):
        exported = cut.export()
        config = exir.EdgeCompileConfig(_check_ir_validity=False)
        graph = exir.to_edge(exported, compile_config=config).exported_program().graph
        names = (getattr(node.target, "__name__", "") for node in graph.nodes)
        decomposed = {name.partition(".")[2] for name in names if "quantize" not in name}
    choices = [sorted(own & known), sorted((own | decomposed) & known)]
    return [names for place, names in enumerate(choices) if names and names not in choices[:place]]


def _tensor(value: Any, role: str | None) -> dict[str, Any]:
    flat = value.flatten()
    finite = flat[flat.isfinite()].double()
    finite = finite if len(finite) else torch.zeros(1)
    if len(flat) > _MOST_VALUES:
        # Its quantiles, which include the extremes, and any NaN or infinity.
        places = torch.linspace(0, len(flat) - 1, _MOST_VALUES, dtype=torch.float64).long()
        flat = flat.sort().values[places]
    return {
        "role": role or "input",
        "dtype": str(value.dtype),
        "shape": list(value.shape),
        "channels_last": is_channels_last(value),
        "mean": finite.mean().item(),
        "deviation": math.sqrt(finite.var(correction=0).item()),
        "low": finite.min().item(),
        "high": finite.max().item(),
        "values": [repr(item) for item in flat.tolist()],
    }

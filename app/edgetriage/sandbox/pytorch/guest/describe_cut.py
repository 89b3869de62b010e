"""Turns a cut into plain facts, from which the host names the culprit and writes a script."""

import operator
import re
from typing import Any

import torch

from edgetriage.sandbox.guest.arrays import spread_of
from edgetriage.sandbox.guest.progress import SNIPPET

from .cuts import Cut
from .models import Export
from .tensors import is_channels_last

_SCRIPT_FRAME = re.compile(rf'File "(?:[^"]*/)?{re.escape(SNIPPET)}", line (\d+)')
_PLAIN_CALLS = {
    getattr(operator, name): name for name in ("getitem", "add", "sub", "mul", "floordiv")
}


def origin(node: Any, export: Export) -> dict[str, Any]:
    """The operator, and the module and line of the script that it comes from."""
    paths = [path for path, _ in (node.meta.get("nn_module_stack") or {}).values()]
    # Strict export writes a path as the expression that reaches it.
    path = re.sub(r"^L\['self'\]\.?", "", paths[-1]) if paths else ""
    lines = _SCRIPT_FRAME.findall(node.meta.get("stack_trace") or "")
    line = int(lines[-1]) if lines else export.module_lines.get(path)
    return {"operator": str(node.target)[:200], "module": path[:200], "line": line or None}


def recipe(cut: Cut) -> dict[str, Any]:
    """The cut's tensors and calls. Raises if it has something else."""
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
    }


def _name_of(target: Any) -> str:
    if not isinstance(target, torch._ops.OpOverload):
        raise TypeError(f"no script can be written for {target}")
    return str(target)


def _tensor(value: Any, role: str | None) -> dict[str, Any]:
    layout = {"dtype": str(value.dtype), "channels_last": is_channels_last(value)}
    return {"role": role or "input", **layout, **spread_of(value)}

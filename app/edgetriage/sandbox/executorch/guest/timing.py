"""Times a program beside eager PyTorch, and measures how much of it is delegated."""

import time
from collections import Counter
from collections.abc import Callable
from typing import Any

import torch
from executorch.extension.pybindings import portable_lib

from edgetriage.sandbox.pytorch.guest.sizes import Ranges, arithmetic, measure, operators_in
from edgetriage.sandbox.pytorch.guest.tensors import laid_out_like

from . import describe, execute
from .lowering import Program

_SECONDS, _MOST_CALLS = 1.0, 50
_MOST_NAMED = 3


def timing(program: Program) -> dict[str, Any]:
    """Both run on one thread and are timed in CPU time, which other load hardly changes."""
    method = describe.main_method(program.lowering)
    export = program.lowering.exports[method]
    portable_lib._unsafe_reset_threadpool(1)
    loaded = execute.LoadedMethod(program.manager, method)
    inputs = list(map(laid_out_like, export.examples, export.examples))
    model = export.float_model or export.model or export.graph_module()
    args, kwargs = export.program.example_inputs
    with torch.no_grad():
        eager_ms = _milliseconds(lambda: model(*args, **kwargs))
    module = program.manager.exported_program(method).graph_module
    lowered = (part for part in module.modules() if hasattr(part, "backend_id"))
    delegated = [node for part in lowered for node in operators_in(part.original_module.graph)]
    kept, shape_of = operators_in(module.graph), measure(Ranges(export).example)
    by_operator: Counter[str] = Counter()
    for node in kept:
        by_operator[node.target._schema.name] += arithmetic(node, shape_of)
    work = sum(arithmetic(node, shape_of) for node in delegated)
    return {
        "program_ms": _milliseconds(lambda: loaded.run(inputs)),
        "eager_ms": eager_ms,
        "operators": len(kept) + len(delegated),
        "delegated_operators": len(delegated),
        "delegated_share": work / max(1, work + by_operator.total()),
        "heaviest": [name for name, _ in by_operator.most_common(_MOST_NAMED)],
    }


def _milliseconds(call: Callable[[], object]) -> float:
    """The fastest of several calls, as the first also sets things up."""
    times: list[float] = []
    while len(times) < 2 or (sum(times) < _SECONDS and len(times) < _MOST_CALLS):
        start = time.process_time()
        call()
        times.append(time.process_time() - start)
    return 1000 * min(times)

"""Runs programs and reports how their outputs compare with the models they were exported from."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import torch

from . import execute
from .channel import Channel
from .compare import Outputs, compare, precision_of, signal_to_noise
from .lowering import Case
from .models import Export, RandomOutput, is_quantized
from .progress import summary_of


def run_case(manager: Any, case: Case, channel: Channel, **where: Any) -> list[Any]:
    """Loads a program and runs it on the case's inputs. `where` goes with each stage."""
    channel.send("stage", stage="load", **where)
    run = execute.load(manager, case.method)
    try:
        case.export.run(case.export.model or case.export.graph_module(), [case.inputs])
    except RandomOutput:
        pass
    except Exception as error:
        where["eager_error"] = summary_of(error)
    channel.send("stage", stage="execute", **where)
    outputs = run(case.inputs)
    channel.send("stage", stage="execute", done=True)
    return outputs


def judge(
    manager: Any, method: str, export: Export, inputs: Sequence[list[Any]], outputs: Outputs
) -> list[dict[str, Any]]:
    """The facts of the comparison for each call in a series."""
    # The fused eager path of transformer layers puts zeros where the exported one computes.
    torch.backends.mha.set_fastpath_enabled(False)
    try:
        reference, model = export.reference()
        results = _compare(export, model, inputs, outputs)
    except RandomOutput:
        return [{"skipped": "random"} for _ in inputs]
    except Exception as error:
        return [{"skipped": "eager-failed", "eager_error": summary_of(error)} for _ in inputs]
    ratios: list[dict[str, Any]] = [{} for _ in inputs]
    if export.float_model is not None:
        with suppress(Exception):
            ratios = signal_to_noise(lambda: export.run(export.float_model, inputs), outputs)
    cause = {}
    if _any_wrong(results):
        with suppress(Exception):
            cause = _cause(manager, method, export, inputs, outputs)
    return [
        {"reference": reference, **result, **ratio, **cause}
        for result, ratio in zip(results, ratios, strict=True)
    ]


def _compare(
    export: Export, model: Any, inputs: Sequence[list[Any]], outputs: Outputs
) -> list[dict[str, Any]]:
    graph = export.program.graph
    precision = precision_of(graph, is_quantized(graph))
    return compare(lambda: export.run(model, inputs), outputs, precision)


def _any_wrong(results: Sequence[dict[str, Any]]) -> bool:
    return any(result.get("wrong") for result in results)


def _cause(
    manager: Any, method: str, export: Export, inputs: Sequence[list[Any]], outputs: Outputs
) -> dict[str, Any]:
    """A cause of wrong output that lies in no operator, if undoing it makes the outputs agree."""

    def agrees(model: Any, actual: Outputs) -> bool:
        results = _compare(export, model, inputs, actual)
        return not any(result.get("wrong") or result.get("skipped") for result in results)

    if manager is None:
        return {}
    if export.model is not None and agrees(export.graph_module(), outputs):
        return {"cause": "export"}
    changed = sorted(manager.exported_program(method).graph_signature.buffers_to_mutate.values())
    if changed and agrees(export.graph_module(zeroed=changed), outputs):
        return {"cause": "state", "buffers": [name[:200] for name in changed[:20]]}
    laid_out = [list(map(execute.laid_out_like, export.examples, call)) for call in inputs]
    if _strides(laid_out) != _strides(inputs):
        run = execute.load(manager, method)
        if agrees(export.graph_module(), [run(call) for call in laid_out]):
            return {"cause": "layout"}
    return {}


def _strides(calls: Sequence[list[Any]]) -> list[Any]:
    return [item.stride() for call in calls for item in call if isinstance(item, torch.Tensor)]

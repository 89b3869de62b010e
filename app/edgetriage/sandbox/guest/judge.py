"""Runs programs and reports how their outputs compare with the models they were exported from."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import torch

from . import execute
from .compare import Outputs, compare, precision_of, signal_to_noise
from .lowering import Case
from .models import Export, RandomOutput, is_quantized
from .progress import Progress, summary_of


def run_calls(
    manager: Any, cases: Sequence[Case], steps: Sequence[dict[str, Any]], progress: Progress
) -> Outputs:
    """Loads a method and makes the calls, until one fails. Each has its facts in `steps`."""
    channel, export = progress.channel, cases[0].export
    outputs: Outputs = []
    channel.send("stage", stage="load", **steps[0])
    method = execute.LoadedMethod(manager, cases[0].method)
    for case, facts in zip(cases, steps, strict=True):
        if not outputs and (refusal := export.refusal_of(case.inputs)):
            facts = {**facts, "eager_error": summary_of(refusal)}
        channel.send("stage", stage="execute", **facts)
        try:
            outputs.append(method(case.inputs))
        except Exception as error:
            progress.report(error)
            break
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
    for result in results:
        kind, name = result.pop("key", ("output", ""))
        name = export.input_nodes[name].name if kind == "input" else name
        result.update(part=kind, part_name=str(name)[:200])
    return [
        {"reference": reference, **result, **ratio, **cause}
        for result, ratio in zip(results, ratios, strict=True)
    ]


def _compare(
    export: Export, model: Any, inputs: Sequence[list[Any]], outputs: Outputs
) -> list[dict[str, Any]]:
    graph = export.program.graph
    precision = precision_of(graph, is_quantized(graph))
    buffers = {name for values in outputs for kind, name in values if kind == "buffer"}
    return compare(lambda: export.run(model, inputs, buffers), outputs, precision)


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
    changed = execute.changed_buffers(manager, method)
    if changed and agrees(export.graph_module(zeroed=changed), outputs):
        return {"cause": "state", "buffers": [name[:200] for name in changed[:20]]}
    laid_out = [list(map(execute.laid_out_like, export.examples, call)) for call in inputs]
    if _strides(laid_out) != _strides(inputs):
        run = execute.LoadedMethod(manager, method)
        if agrees(export.graph_module(), [run(call) for call in laid_out]):
            return {"cause": "layout"}
    return {}


def _strides(calls: Sequence[list[Any]]) -> list[Any]:
    return [item.stride() for call in calls for item in call if isinstance(item, torch.Tensor)]

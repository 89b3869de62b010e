"""Runs programs and reports how their outputs compare with the models they were exported from."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import torch

from edgetriage.sandbox.guest.compare import Outputs
from edgetriage.sandbox.guest.progress import Progress, summary_of
from edgetriage.sandbox.pytorch.guest.compare import compare, precision_of, signal_to_noise
from edgetriage.sandbox.pytorch.guest.models import Export, RandomOutput
from edgetriage.sandbox.pytorch.guest.tensors import laid_out_like

from . import execute
from .lowering import Case


def run_calls(
    manager: Any, cases: Sequence[Case], steps: Sequence[dict[str, Any]], progress: Progress
) -> Outputs:
    """Loads a method and makes the calls, until one fails. Each has its facts in `steps`."""
    channel, export = progress.channel, cases[0].export
    outputs: Outputs = []
    channel.send("stage", stage="load", **steps[0])
    method = execute.load(manager, cases[0].method)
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
    manager: Any,
    method: str,
    export: Export,
    inputs: Sequence[list[Any]],
    outputs: Outputs,
    *,
    with_cause: bool = True,
) -> list[dict[str, Any]]:
    """The facts of the comparison for each call in a series."""
    try:
        reference, model = export.reference()
        results = _compare(manager, export, model, inputs, outputs)
    except RandomOutput:
        return [{"skipped": "random"} for _ in inputs]
    except Exception as error:
        return [{"skipped": "eager-failed", "eager_error": summary_of(error)} for _ in inputs]
    ratios: list[dict[str, Any]] = [{} for _ in inputs]
    if export.float_model is not None:
        with suppress(Exception):
            ratios = signal_to_noise(lambda: export.run(export.float_model, inputs), outputs)
    cause = {}
    if with_cause and _any_wrong(results):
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
    manager: Any, export: Export, model: Any, inputs: Sequence[list[Any]], outputs: Outputs
) -> list[dict[str, Any]]:
    precision = precision_of(export.program.graph, execute.backend_dtypes(manager))
    buffers = {name for values in outputs for kind, name in values if kind == "buffer"}
    return compare(lambda: export.run(model, inputs, buffers), outputs, precision)


def _any_wrong(results: Sequence[dict[str, Any]]) -> bool:
    return any(result.get("wrong") for result in results)


def _cause(
    manager: Any, method: str, export: Export, inputs: Sequence[list[Any]], outputs: Outputs
) -> dict[str, Any]:
    """A cause of wrong output that lies in no operator, if undoing it makes the outputs agree."""

    def agrees(model: Any, actual: Outputs) -> bool:
        results = _compare(manager, export, model, inputs, actual)
        return not any(result.get("wrong") or result.get("skipped") for result in results)

    if export.model is not None and agrees(export.graph_module(), outputs):
        return {"cause": "export"}
    changed = execute.changed_buffers(manager, method)
    if changed and agrees(export.graph_module(zeroed=changed), outputs):
        return {"cause": "state", "buffers": [name[:200] for name in changed[:20]]}
    laid_out = [list(map(laid_out_like, export.examples, call)) for call in inputs]
    if _strides(laid_out) != _strides(inputs):
        run = execute.load(manager, method)
        if agrees(export.graph_module(), [run(call) for call in laid_out]):
            return {"cause": "layout"}
    return {}


def _strides(calls: Sequence[list[Any]]) -> list[Any]:
    return [item.stride() for call in calls for item in call if isinstance(item, torch.Tensor)]

"""Answers the host's requests after an attempt: lowers, runs and describes parts of a graph."""

import os
from functools import cache, partial
from typing import Any, NoReturn

from . import describe, describe_cut
from .cuts import Graph
from .judge import judge, run_calls
from .lowering import Case, Lowering
from .models import Export
from .progress import Progress


def serve(progress: Progress) -> NoReturn:
    """Takes requests until the host asks for the end. Each is answered, then `idle` is sent."""
    channel = progress.channel
    graph_of = cache(lambda number: Graph(progress.cases[number]))
    while True:
        channel.send("idle")
        request = channel.receive()
        if "case" not in request:
            os._exit(0)
        try:
            graph = graph_of(request["case"])
        except Exception:
            continue
        case = progress.cases[request["case"]]
        if request["do"] == "count":
            channel.send("graph", operators=len(graph.operators), dynamic=graph.is_dynamic)
        else:
            work = _probe if request["do"] == "probe" else _describe
            progress.in_fork(partial(work, graph, case, request, progress), brief=True)


def _probe(graph: Graph, case: Case, request: dict[str, Any], progress: Progress) -> None:
    channel = progress.channel
    channel.send("stage", stage="export")
    cut = graph.cut(request["operators"], dynamic=request["dynamic"])
    export = Export(cut.export(), cut.module())
    channel.send("stage", stage="lower")
    manager = case.lowering.repeat(case.method, export.program, delegate=request["delegate"])
    if request["run"]:
        manager = manager.to_executorch() if hasattr(manager, "to_executorch") else manager
        lowering = Lowering({case.method: export}, ())
        channel.send("program", **describe.program(manager, lowering))
        calls = [*cut.earlier, list(cut.inputs.values())]
        cases = [Case(lowering, case.method, inputs) for inputs in calls]
        outputs = run_calls(manager, cases, [{}] * len(cases), progress)
        for result in judge(None, case.method, export, calls[: len(outputs)], outputs):
            channel.send("result", **result)
    channel.send("finished")


def _describe(graph: Graph, case: Case, request: dict[str, Any], progress: Progress) -> None:
    operators = [graph.operators[index] for index in request["operators"]]
    if request["do"] == "locate":
        progress.channel.send(
            "origins", origins=[describe_cut.origin(op, case) for op in operators]
        )
        return
    cut = graph.cut(request["operators"], dynamic=request["dynamic"])
    if request["do"] == "targets":
        progress.channel.send("targets", choices=describe_cut.xnnpack_targets(cut, operators))
    else:
        progress.channel.send("recipe", **describe_cut.recipe(cut, case))

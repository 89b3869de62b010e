"""Answers the search's requests after an attempt: lowers, runs and describes parts of a graph."""

from contextlib import suppress
from functools import cache, partial
from typing import Any, NoReturn

from executorch import exir

from edgetriage.sandbox.guest.progress import Progress
from edgetriage.sandbox.guest.server import Request, answer_searches
from edgetriage.sandbox.pytorch.guest import describe_cut
from edgetriage.sandbox.pytorch.guest.cuts import Cut, Graph
from edgetriage.sandbox.pytorch.guest.models import Export

from . import describe
from .judge import judge, run_calls
from .lowering import Case, Lowering

# The options of `EdgeCompileConfig` that scripts change.
_EDGE_OPTIONS = ("_check_ir_validity", "_skip_dim_order")


def serve(progress: Progress) -> NoReturn:
    @cache
    def graph_of(number: int) -> Graph:
        case: Case = progress.cases[number]
        return Graph(case.export, [*case.earlier, case.inputs])

    def answer(request: Request) -> None:
        case, graph = progress.cases[request["case"]], graph_of(request["case"])
        if request["do"] == "count":
            progress.channel.send("graph", operators=len(graph.operators), dynamic=graph.is_dynamic)
        else:
            work = _probe if request["do"] == "probe" else _describe
            progress.in_fork(partial(work, graph, case, request, progress), brief=True)

    answer_searches(progress, answer)


def _probe(graph: Graph, case: Case, request: Request, progress: Progress) -> None:
    channel = progress.channel
    channel.send("stage", stage="export")
    cut = graph.cut(request["operators"], dynamic=request["dynamic"])
    export = Export(cut.export(), cut.module())
    channel.send("stage", stage="lower")
    delegate = request.get("delegate", True)
    manager = case.lowering.repeat(case.method, export.program, delegate=delegate)
    if request["run"]:
        manager = manager.to_executorch() if hasattr(manager, "to_executorch") else manager
        lowering = Lowering({case.method: export}, ())
        channel.send("program", **describe.program(manager, lowering))
        calls = [*cut.earlier, list(cut.inputs.values())]
        cases = [Case(lowering, case.method, inputs) for inputs in calls]
        outputs = run_calls(manager, cases, [{}] * len(cases), progress)
        made = calls[: len(outputs)]
        for result in judge(manager, case.method, export, made, outputs, with_cause=False):
            channel.send("result", **result)
    channel.send("finished")


def _describe(graph: Graph, case: Case, request: Request, progress: Progress) -> None:
    operators = [graph.operators[index] for index in request["operators"]]
    if request["do"] == "locate":
        origins = [describe_cut.origin(node, case.export) for node in operators]
        progress.channel.send("origins", origins=origins)
        return
    cut = graph.cut(request["operators"], dynamic=request["dynamic"])
    if request["do"] == "targets":
        progress.channel.send("targets", choices=_targets(cut, operators))
    else:
        progress.channel.send("recipe", **describe_cut.recipe(cut), **_settings(case.lowering))


def _settings(lowering: Lowering) -> dict[str, Any]:
    default = exir.EdgeCompileConfig()
    return {
        "in_one_step": lowering.steps[0].name != "to_edge",
        "partitioners": [type(item).__name__ for item in lowering.option("partitioner")],
        "edge_options": {
            name: getattr(config, name)
            for config in lowering.option("compile_config")
            for name in _EDGE_OPTIONS
            if getattr(config, name, None) != getattr(default, name, None)
        },
    }


def _targets(cut: Cut, operators: list[Any]) -> list[list[str]]:
    """What a partitioner may see these operators as: themselves, or else what they decompose to."""
    own = {str(node.target) for node in operators}
    decomposed = set()
    with suppress(Exception):
        config = exir.EdgeCompileConfig(_check_ir_validity=False)
        graph = exir.to_edge(cut.export(), compile_config=config).exported_program().graph
        names = (getattr(node.target, "__name__", "") for node in graph.nodes)
        decomposed = {name for name in names if name.startswith("aten.")}
    return [sorted(own), *[sorted(own | decomposed)] * bool(decomposed - own)]

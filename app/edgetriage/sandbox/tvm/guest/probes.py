"""Answers the search's requests after an attempt: repeats a pipeline on a part, or describes it."""

from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import tvm

from edgetriage.sandbox.guest.channel import Channel
from edgetriage.sandbox.guest.progress import Progress
from edgetriage.sandbox.guest.server import Request, answer_searches

from . import making
from .pipelines import Pipeline
from .running import call, weights_of

_GROUPS = ("sequential", "_pipeline")
_USUAL_OPT_LEVEL = 2


def serve(progress: Progress) -> NoReturn:
    def answer(request: Request) -> None:
        work = partial(_ANSWERS[request["do"]], progress.cases[request["case"]], request)
        progress.in_fork(partial(work, progress.channel), brief=True)

    answer_searches(progress, answer)


def _part(whole: Pipeline, request: Request) -> Pipeline:
    source, passes = whole.source, whole.passes
    inputs = whole.inputs
    if inputs is None and (request["run"] or source.operators()):
        inputs = source.example()
    if request["operators"] is not None:
        source, inputs = source.cut(inputs or [], request)
    if request["passes"] is not None:
        passes = tuple(passes[index] for index in request["passes"])
    return replace(whole, source=source, passes=passes, inputs=inputs)


def _count(whole: Pipeline, request: Request, channel: Channel) -> None:
    count, dynamic = len(whole.source.operators()), whole.source.is_dynamic()
    channel.send("graph", operators=count, dynamic=dynamic, passes=len(whole.passes))


def _probe(whole: Pipeline, request: Request, channel: Channel) -> None:
    """It stops after the stage in which the whole fails."""
    part = _part(whole, request)

    def entering(stage: str) -> list[Any]:
        channel.send("stage", stage=stage)
        return [_naming_passes(stage, channel)] if request.get("traced") else []

    entering("import")
    module = part.source.load()
    function = part.source.function
    weights = weights_of(module, function)
    for one in part.passes if request["stage"] != "import" else ():
        module = one.of(module, entering("transform"))
    if request["stage"] not in ("import", "transform"):
        built = part.build.of(module, entering("build"))
    if request["run"]:
        entering("execute")
        inputs = part.inputs or []
        outputs = call(built, module, function, [*inputs, *weights])
        channel.send("stage", stage="execute", done=True)
        channel.send("result", **part.judge(inputs, outputs))
    channel.send("finished")


def _locate(whole: Pipeline, request: Request, channel: Channel) -> None:
    origins = whole.source.operators()
    channel.send("origins", origins=[origins[index] for index in request["operators"]])


def _passes(whole: Pipeline, request: Request, channel: Channel) -> None:
    kept = (whole.passes[index] for index in request["passes"])
    channel.send("passes", passes=[{"name": one.name, "line": one.line or None} for one in kept])


def _recipe(whole: Pipeline, request: Request, channel: Channel) -> None:
    part = _part(whole, request)
    contexts = [*(one.context for one in part.passes), part.build.context]
    levels = [one.settings.get("opt_level", _USUAL_OPT_LEVEL) for one in contexts]
    options = {
        name: {"made": made} if (made := _made(value)) else making.argument(value)
        for name, value in part.build.options.items()
        if not (value is None or (isinstance(value, str) and value == "default"))
    }
    importing = getattr(part.source, "options", {})
    channel.send(
        "recipe",
        source=part.source.recipe(part.inputs or []),
        import_options={k: v for k, v in importing.items() if isinstance(v, bool)},
        passes=[one.making for one in part.passes],
        opt_level=next((level for level in levels if level != _USUAL_OPT_LEVEL), None),
        under_target=any(one.context.target is not None for one in part.passes),
        cpu=str(tvm.target.Target(part.build.target).attrs.get("mcpu", "")),
        build_options=options,
    )


def _made(value: Any) -> dict[str, Any] | None:
    return making.of(value) if isinstance(value, tvm.transform.Pass) else None


def _naming_passes(stage: str, channel: Channel) -> Any:
    """An instrument that announces each pass, so that even a crash has its name."""
    running: list[str] = []

    def announce() -> None:
        names = [name for name in running if name not in _GROUPS]
        channel.send("stage", stage=stage, within="".join(names[:1]))

    class Instrument:
        def run_before_pass(self, module: Any, info: Any) -> None:
            running.append(str(info.name))
            announce()

        def run_after_pass(self, module: Any, info: Any) -> None:
            running.pop()
            announce()

    return tvm.instrument.pass_instrument(Instrument)()


_ANSWERS = {
    "count": _count,
    "probe": _probe,
    "locate": _locate,
    "passes": _passes,
    "recipe": _recipe,
}

"""Watches a script import, transform, build and call modules, and keeps each one's history."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

import numpy
import tvm

from edgetriage.sandbox.guest.progress import Progress, script_line, summary_of

from . import making
from .importers import Importers
from .pipelines import Pipeline
from .running import (
    AppliedPass,
    Build,
    Context,
    Scheduling,
    is_a_gpu,
    runnable,
    weights_of,
    why_foreign,
)
from .sources import Inputs, Source
from .written_modules import WrittenModule

_Function = Callable[..., Any]
_MOST_PROGRAMS, _MOST_CALLS = 64, 8
# After one of these, a module is meant to compute something else than before.
_CHANGE_MEANING = (
    "DecomposeOpsForTraining",
    "Gradient",
    "LazyTransformParams",
    "RemoveUnusedOutputs",
)


@dataclass
class Program:
    number: int
    pipeline: Pipeline
    module: Any
    built: Any = None
    stands_in: bool = False
    """It was built for the CPU, in place of a target that cannot run here."""
    calls: list[tuple[int, str, Inputs]] = field(default_factory=list)
    """The script's own that returned: each one's case, function and arguments."""
    was_called: bool = False


class Recorder:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._busy = False
        self._pipelines: dict[Any, Pipeline] = {}
        self._scheduled: dict[Any, Pipeline] = {}
        """What each schedule started from."""
        self.programs: list[Program] = []
        self.unbuilt: dict[Any, Pipeline] = {}
        """The modules that were imported or transformed, and then taken no further."""

    def install(self, source: str) -> None:
        making.watch()
        for owner, name, source_of in Importers(source).all():
            self._wrap(owner, name, functools.partial(self._on_import, source_of))
        self._wrap(tvm.transform.Pass, "__call__", self._on_pass)
        self._wrap(tvm.relax.frontend, "detach_params", self._on_detach)
        for owner in (tvm.relax, tvm.tirx):
            self._wrap(owner, "build", self._on_build)
        schedule = tvm.s_tir.Schedule
        self._wrap(schedule, "__init__", self._on_schedule)
        result = SimpleNamespace(of=schedule.mod.fget)
        self._wrap(result, "of", self._on_scheduled)
        schedule.mod = property(result.of)
        machine = tvm.relax.VirtualMachine
        self._wrap(machine, "__init__", self._on_machine)
        self._wrap(machine, "__getitem__", self._on_lookup)
        self._wrap(machine, "set_input", self._on_set_input)
        self._wrap(machine, "invoke_stateful", self._on_invoke)

    def stop(self) -> None:
        self._busy = True

    def add_program(self, pipeline: Pipeline, module: Any, not_run: str = "") -> Program:
        program = Program(len(self.programs), pipeline, module, stands_in=bool(not_run))
        self._progress.channel.send("program", not_run=[not_run] * bool(not_run))
        self.programs.append(program)
        return program

    def _wrap(self, owner: Any, name: str, hook: _Function) -> None:
        original = getattr(owner, name)

        @functools.wraps(original)
        def watched(*args: Any, **kwargs: Any) -> Any:
            # TVM takes the same steps for its own ends, as when it folds a constant.
            caller = str(sys._getframe(1).f_globals.get("__name__"))
            if self._busy or not script_line() or caller.startswith("tvm.script"):
                return original(*args, **kwargs)
            self._busy = True
            try:
                return hook(original, *args, **kwargs)
            finally:
                self._busy = False

        setattr(owner, name, watched)

    @contextmanager
    def _step(self, stage: str, pipeline: Pipeline, **facts: Any) -> Iterator[None]:
        with self._progress.step(stage, [pipeline], **facts):
            try:
                yield
            except Exception:
                with suppress(Exception):
                    if refusal := pipeline.source.refusal(pipeline.inputs):
                        facts["eager_error"] = summary_of(refusal)
                        self._progress.channel.send("stage", stage=stage, **facts)
                raise

    def _pipeline_of(self, module: Any) -> Pipeline:
        self.unbuilt.pop(module, None)
        return self._pipelines.get(module) or _starting_at(module)

    def _keep(self, module: Any, pipeline: Pipeline) -> None:
        self._pipelines[module] = self.unbuilt[module] = pipeline

    def _on_import(
        self, source_of: Callable[..., Source], importer: _Function, *args: Any, **kwargs: Any
    ) -> Any:
        try:
            pipeline = Pipeline(source_of(importer, **_by_name(importer, args, kwargs)))
        except Exception:  # The call is about to say what is wrong with it.
            return importer(*args, **kwargs)
        with self._step("import", pipeline):
            module = importer(*args, **kwargs)
        self._keep(module, replace(pipeline, weights=tuple(weights_of(module, "main"))))
        return module

    def _on_detach(self, detach: _Function, mod: Any) -> Any:
        pipeline, (module, weights) = self._pipeline_of(mod), detach(mod)
        self._keep(module, pipeline)
        return module, weights

    def _on_pass(self, run: _Function, transform: Any, mod: Any) -> Any:
        if not isinstance(mod, tvm.IRModule):
            return run(transform, mod)
        context, line = Context.current(), script_line()
        passes = [AppliedPass(one, context, line, making.of(one)) for one in _enabled(transform)]
        pipeline = self._pipeline_of(mod).then(passes)
        with self._step("transform", pipeline):
            module = run(transform, mod)
        if _keeps_meaning(passes, pipeline.source, mod, module):
            self._keep(module, pipeline)
        else:
            self._keep(module, _starting_at(module))
        return module

    def _on_schedule(self, start: _Function, schedule: Any, *args: Any, **kwargs: Any) -> None:
        start(schedule, *args, **kwargs)
        self._scheduled[schedule] = self._pipeline_of(schedule.mod)

    def _on_scheduled(self, result_of: _Function, schedule: Any) -> Any:
        module, before = result_of(schedule), self._scheduled.get(schedule)
        if before is None or not isinstance(source := before.source, WrittenModule):
            return module
        if replace(source, module=module).signature == source.signature:
            scheduling = AppliedPass(Scheduling(module.clone()), Context(), 0, None)
            pipeline = before.then([scheduling])
            # A script may go on with the module, or with its function.
            self._pipelines |= dict.fromkeys([module, module[source.function]], pipeline)
        return module

    def _on_build(self, build: _Function, *args: Any, **kwargs: Any) -> Any:
        options = _by_name(build, args, kwargs)
        mod, target, context = options.pop("mod"), options.pop("target", None), Context.current()
        module = mod if isinstance(mod, tvm.IRModule) else tvm.IRModule.from_expr(mod)
        target = tvm.target.Target(target or context.target or "llvm")
        if module is not mod and mod in self._pipelines:
            module = self._pipelines[mod].passes[-1].transform.module
            self._pipelines[module] = self._pipelines[mod]
        pipeline = replace(self._pipeline_of(module), build=Build(target, options, context))
        foreign = why_foreign(target)
        if len(self.programs) >= _MOST_PROGRAMS and not foreign:
            self._progress.channel.send("unjudged")
            return build(*args, **kwargs)
        if not is_a_gpu(target):
            with self._step("build", pipeline):
                built = build(*args, **kwargs)
        if not foreign:
            self.add_program(pipeline, module).built = built
            return built
        return self._build_for_the_cpu(pipeline, foreign)

    def _build_for_the_cpu(self, pipeline: Pipeline, foreign: str) -> Any:
        passes = tuple(one for one in pipeline.passes if not one.is_for_a_gpu)
        pipeline = replace(pipeline, passes=passes, build=Build())
        program = self.add_program(pipeline, pipeline.source.load(), foreign)
        with self._step("build", pipeline, program=program.number):
            for one in passes:
                program.module = one.of(program.module)
            program.built = pipeline.build.of(program.module)
        return program.built

    def _on_machine(
        self, start: _Function, machine: Any, rt_mod: Any, *args: Any, **kwargs: Any
    ) -> None:
        library = runnable(rt_mod)
        known = (
            p for p in self.programs if p.built is not None and runnable(p.built).same_as(library)
        )
        machine.triage_program = program = next(known, None)
        start(machine, library if program else rt_mod, *args, **kwargs)

    def _on_lookup(self, look_up: _Function, machine: Any, key: str) -> Any:
        function = look_up(machine, key)
        return lambda *args: self._call(machine, key, args, lambda: function(*args))

    def _on_set_input(
        self, set_input: _Function, machine: Any, func_name: str, *args: Any, **kwargs: Any
    ) -> None:
        given = machine._convert_func_named_args(func_name, args, **kwargs) if kwargs else args
        machine.triage_inputs = given
        set_input(machine, func_name, *args, **kwargs)

    def _on_invoke(self, invoke: _Function, machine: Any, func_name: str) -> None:
        given = getattr(machine, "triage_inputs", ())
        self._call(machine, func_name, given, lambda: invoke(machine, func_name))

    def _call(self, machine: Any, function: str, args: Any, work: Callable[[], Any]) -> Any:
        program: Program | None = getattr(machine, "triage_program", None)
        if program is None:
            self._progress.channel.send("unjudged")
        if program is None or len(program.calls) >= _MOST_CALLS:
            return work()
        program.was_called = True
        arguments = [_copied(value) for value in args]
        inputs = arguments[: len(arguments) - len(program.pipeline.weights)]
        busy, self._busy = self._busy, True
        try:
            with self._step(
                "execute", program.pipeline.calling(function, inputs), program=program.number
            ):
                result = work()
        finally:
            self._busy = busy
        program.calls.append((len(self._progress.cases) - 1, function, arguments))
        return result


def _by_name(function: _Function, args: Any, kwargs: Any) -> dict[str, Any]:
    return dict(inspect.signature(function).bind(*args, **kwargs).arguments)


def _starting_at(module: Any) -> Pipeline:
    """Its entry is `main`, or else a Relax function, or else any."""
    functions = {variable.name_hint: function for variable, function in module.functions_items()}

    def rank(name: str) -> tuple[bool, bool]:
        return isinstance(functions[name], tvm.relax.Function), name == "main"

    return Pipeline(WrittenModule(module.clone(), max(functions, key=rank, default="main")))


def _enabled(transform: Any) -> Iterator[Any]:
    """The passes of the script's own sequence that the current context lets run."""
    if making.of(transform) or not isinstance(transform, tvm.transform.Sequential):
        yield transform
        return
    context = tvm.transform.PassContext.current()
    for inner in transform.passes:
        is_wanted = (
            inner.info.name in context.required_pass or inner.info.opt_level <= context.opt_level
        )
        if is_wanted and inner.info.name not in context.disabled_pass:
            yield from _enabled(inner)


def _keeps_meaning(passes: list[AppliedPass], source: Source, before: Any, after: Any) -> bool:
    """Whether the function must give the same outputs after the passes, for the same inputs."""
    changing = _CHANGE_MEANING + ("DecomposeOpsForInference",) * isinstance(source, WrittenModule)
    if any(not (one.making or one.is_for_a_gpu) or one.name in changing for one in passes):
        return False
    counts = [
        [len(f.params) for name, f in module.functions_items() if name.name_hint == source.function]
        for module in (before, after)
    ]
    return counts[0] == counts[1]


def _copied(value: Any) -> Any:
    value = value.detach() if hasattr(value, "detach") else value
    value = value.numpy() if hasattr(value, "numpy") else value
    return value.copy() if isinstance(value, numpy.ndarray) else value

"""One attempt: run the script, then judge each program, method and call that came of it."""

import os
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

import torch
from executorch import exir

from edgetriage.sandbox.guest import script
from edgetriage.sandbox.guest.progress import Progress
from edgetriage.sandbox.pytorch.guest import downloads
from edgetriage.sandbox.pytorch.guest.sizes import Ranges

from . import calls, describe, execute, probes
from .hooks import Recorder
from .judge import judge, run_calls
from .lowering import Case, Program
from .own_calls import CallSeries, OwnCalls
from .timing import timing

# Portable kernels take minutes on a whole network. The search tries them on a part instead.
_MOST_PORTABLE_NODES = 40


def run(request: dict[str, Any], progress: Progress) -> NoReturn:
    execute.BACKENDS.update(request["backends"])
    _Job(request, progress).run()
    probes.serve(progress)


class _Job:
    def __init__(self, request: dict[str, Any], progress: Progress) -> None:
        self._request, self._progress, self._channel = request, progress, progress.channel
        self._recorder = Recorder(progress, request["planned_limit"])
        self._own_calls = OwnCalls(progress, self._recorder.programs)
        self._made: dict[tuple[Program, str], list[list[Any]]] = {}
        progress.on_case = self._stop_if_asked

    def run(self) -> None:
        completed = self._run_script()
        self._stop_watching()
        for series in self._own_calls.series:
            self._progress.in_fork(partial(self._judge_own_calls, series))
        programs = [p for p in self._recorder.programs if p.can_run and not p.failed]
        for program in programs:
            for method in program.lowering.exports:
                self._run_as_an_app(program, method)
        last = self._recorder.programs[-1] if self._recorder.programs else None
        if completed and last in programs:
            self._channel.send("ready")
            if (call := self._channel.receive()["call"]) is not None:
                method = describe.main_method(last.lowering)
                inputs = execute.inputs_for(last.lowering.exports[method].examples, call)
                self._run(last, method, [("app", inputs)])
        self._channel.send("finished")
        # A time says nothing about the script if the lowering was ours, or a simulator runs it.
        is_timed = self._request.get("timed") and not self._recorder.lowered_here
        if last in programs and is_timed and execute.runs_on_the_runtime(last.manager):
            self._progress.in_fork(lambda: self._channel.send("timing", **timing(last)))
        if completed and last in programs and last.delegates and self._request.get("portable"):
            self._progress.in_fork(partial(self._run_portable, last))

    def _run_script(self) -> bool:
        """Whether it got as far as it can get here."""
        recorder = self._recorder
        recorder.install(self._request["source"])
        self._own_calls.install()
        with script.printing_kept(self._progress):
            try:
                downloads.replace(self._channel)
                torch.manual_seed(0)
                script.execute(
                    self._request,
                    self._progress,
                    libraries=("torch", "executorch"),
                    has_a_program=lambda: bool(recorder.programs),
                    is_tracing=torch.compiler.is_compiling,
                )
                recorder.finish_lowering()
            except BaseException as error:
                self._progress.report(error, fatal=True)
                return False
        return True

    def _stop_watching(self) -> None:
        self._recorder.stop()
        self._own_calls.stop()

    def _stop_if_asked(self, case: int) -> None:
        """Stops just before a step that killed an earlier attempt, so that it can be searched."""
        if case == self._request["stop_before"]:
            self._stop_watching()
            probes.serve(self._progress)

    def _judge_own_calls(self, series: CallSeries) -> None:
        program, method = series.program, series.method
        export = program.lowering.exports[method]
        results = judge(program.manager, method, export, series.inputs, series.outputs)
        if reason := describe.why_not_comparable(program, method):
            results = [{"skipped": reason} for _ in results]
        for number, result in zip(series.cases, results, strict=True):
            where = {"case": number, "program": program.number, "method": method[:200]}
            self._channel.send("result", call="script", **where, **result)

    def _run_as_an_app(self, program: Program, method: str) -> None:
        export = program.lowering.exports[method]
        has_state = bool(execute.changed_buffers(program.manager, method))
        planned = calls.planned(export, has_state=has_state, is_delegated=bool(program.delegates))
        self._made[program, method] = [inputs for _, inputs in planned]
        self._run(program, method, planned)

    def _run(self, program: Program, method: str, planned: calls.Calls) -> None:
        """Makes the calls in order on one loaded method, in a process of their own."""
        export, inputs = program.lowering.exports[method], [call for _, call in planned]
        cases = [
            Case(program.lowering, method, call, tuple(inputs[:place]))
            for place, call in enumerate(inputs)
        ]
        numbers, ranges = [self._progress.number(case) for case in cases], Ranges(export)
        dynamic = [at for at, node in enumerate(export.input_nodes) if ranges.axes(node)][:1]
        facts: list[dict[str, Any]] = [
            {"program": program.number, "call": kind, "place": place}
            | ({"shape": list(call[dynamic[0]].shape)} if dynamic and kind != "app" else {})
            for place, (kind, call) in enumerate(planned)
        ]
        steps = [
            {**fact, "cases": [number], "misfit": not calls.fits(export, call)}
            for fact, number, call in zip(facts, numbers, inputs, strict=True)
        ]

        def work() -> None:
            results: list[dict[str, Any]] = [
                {"skipped": describe.why_not_runnable(program, method)}
            ]
            if not results[0]["skipped"]:
                if not execute.has_room_for(program.manager):
                    self._channel.send("from-memory")
                outputs = run_calls(program.manager, cases, steps, self._progress)
                results = judge(program.manager, method, export, inputs[: len(outputs)], outputs)
            # The script calibrated on none of the inputs that we made.
            for result in results[1:]:
                result.pop("decibels", None)
            for number, fact, result in zip(numbers, facts, results, strict=False):
                self._channel.send("result", case=number, method=method[:200], **fact, **result)

        self._progress.in_fork(work)

    def _run_portable(self, program: Program) -> None:
        """Lowers with no delegate, and makes the same calls."""
        # This lowering is ours, so what it prints is no evidence about the reporter's.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        method = describe.main_method(program.lowering)
        export, inputs = program.lowering.exports[method], self._made[program, method]
        with suppress(Exception):
            if len(export.program.graph.nodes) <= _MOST_PORTABLE_NODES:
                manager = exir.to_edge(export.program).to_executorch()
                outputs = list(map(execute.LoadedMethod(manager, "forward"), inputs))
                results = judge(manager, "forward", export, inputs, outputs, with_cause=False)
                worst = max(results, key=lambda r: (r.get("wrong", 0), r.get("difference") or 0))
                self._channel.send("fallback", **worst)

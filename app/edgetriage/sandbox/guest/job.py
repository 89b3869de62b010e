"""One attempt: run the script, then judge each program, method and call that came of it."""

import ast
import os
import random
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import numpy
import torch
from executorch import exir

from . import describe, downloads, execute, probes
from .channel import Channel
from .hooks import SNIPPET, Recorder
from .judge import judge, run_case
from .lowering import Case, Program
from .models import same_values
from .own_calls import CallSeries, OwnCalls
from .progress import Progress, cause_of, modules_in

_CAUGHT = "__triage_caught__"
_PRINTED_CHARACTERS = 2000
# Portable kernels take minutes on a whole network. The search tries them on a part instead.
_MOST_PORTABLE_NODES = 40


def run_and_exit(request: dict[str, Any], channel: Channel) -> NoReturn:
    progress = Progress(channel)
    try:
        _Job(request, progress).run()
        probes.serve(progress)
    except BaseException as error:
        progress.report(error, fatal=True)
    finally:
        os._exit(0)


class _Job:
    def __init__(self, request: dict[str, Any], progress: Progress) -> None:
        self._request, self._progress, self._channel = request, progress, progress.channel
        self._recorder = Recorder(progress, request["planned_limit"])
        self._own_calls = OwnCalls(progress, self._recorder.programs)
        progress.on_case = self._stop_if_asked

    def run(self) -> None:
        completed = self._run_script()
        self._stop_watching()
        for series in self._own_calls.series:
            self._progress.in_fork(partial(self._judge_own_calls, series))
        programs = [
            program
            for program in self._recorder.programs
            if program.delegates <= {*self._request["backends"]} and not program.failed
        ]
        for program in programs:
            for method in program.lowering.exports:
                self._run_examples(program, method)
        last = self._recorder.programs[-1] if self._recorder.programs else None
        if completed and last in programs:
            self._channel.send("ready")
            if (call := self._channel.receive()["call"]) is not None:
                method = describe.main_method(last.lowering)
                inputs = execute.inputs_for(last.lowering.exports[method].examples, call)
                self._run(last, Case(last.lowering, method, inputs), "app")
        self._channel.send("finished")
        if completed and last and last.delegates and self._request["portable"]:
            self._progress.in_fork(partial(self._run_portable, last))

    def _run_script(self) -> bool:
        """Whether it got as far as it can get here."""
        source = self._request["source"]
        self._recorder.install(source)
        self._own_calls.install()
        printed = sys.stdout = _Printed(sys.stdout)
        try:
            downloads.replace(self._channel)
            try:
                _execute(source, self._progress)
            except (ImportError, NameError, OSError) as error:
                if not self._recorder.programs or cause_of(error) in (
                    "memory",
                    "disk",
                    "processes",
                ):
                    raise
                self._channel.send("cut-short")
            self._recorder.finish_lowering()
        except BaseException as error:
            self._progress.report(error, fatal=True)
            return False
        finally:
            self._channel.send("printed", text=printed.text)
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

    def _run_examples(self, program: Program, method: str) -> None:
        examples = program.lowering.exports[method].examples
        inputs = list(map(execute.laid_out_like, examples, examples))
        if not any(
            (series.program, series.method) == (program, method)
            and same_values(series.inputs[0], inputs)
            for series in self._own_calls.series
        ):
            self._run(program, Case(program.lowering, method, inputs), "example")

    def _run(self, program: Program, case: Case, call: str) -> None:
        number = self._progress.number(case)
        where = {"program": program.number, "call": call}

        def work() -> None:
            reason = describe.why_not_runnable(program, case.method)
            result = {"skipped": reason}
            if not reason:
                outputs = run_case(program.manager, case, self._channel, cases=[number], **where)
                [result] = judge(
                    program.manager, case.method, case.export, [case.inputs], [outputs]
                )
            self._channel.send("result", case=number, method=case.method[:200], **where, **result)

        self._progress.in_fork(work)

    def _run_portable(self, program: Program) -> None:
        # This lowering is ours, so what it prints is no evidence about the reporter's.
        for descriptor in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        export = program.lowering.exports[describe.main_method(program.lowering)]
        with suppress(Exception):
            if len(export.program.graph.nodes) <= _MOST_PORTABLE_NODES:
                inputs = list(map(execute.laid_out_like, export.examples, export.examples))
                outputs = execute.load(exir.to_edge(export.program).to_executorch(), "forward")(
                    inputs
                )
                self._channel.send("portable", **judge(None, "", export, [inputs], [outputs])[0])


class _Printed:
    """Stands in for standard output, and keeps the end of what was printed to it."""

    def __init__(self, stream: Any) -> None:
        self._stream, self.text = stream, ""

    def write(self, text: str) -> Any:
        self.text = (self.text + text.encode(errors="replace").decode())[-_PRINTED_CHARACTERS:]
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _execute(source: str, progress: Progress) -> None:
    def report_caught() -> None:
        error = sys.exc_info()[1]
        if not isinstance(error, Exception) or isinstance(error, ImportError | OSError):
            return
        by_library = any(name.startswith(("torch", "executorch")) for name in modules_in(error))
        if by_library or isinstance(error, AssertionError | RuntimeError):
            progress.report(error)

    Path(SNIPPET).write_text(source)  # The tracer and tracebacks read it.
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__dict__.update({"__file__": SNIPPET, _CAUGHT: report_caught})
    sys.argv = [SNIPPET]
    for seed in (torch.manual_seed, numpy.random.seed, random.seed):
        seed(0)
    try:
        exec(compile(_reporting_caught_errors(source), SNIPPET, "exec"), module.__dict__)
    except SystemExit as leaving:
        if leaving.code:
            raise


def _reporting_caught_errors(source: str) -> ast.Module:
    """The script with a call at the start of each `except` block outside the model's classes."""
    tree = ast.parse(source, SNIPPET)
    for top in tree.body:
        for node in () if isinstance(top, ast.ClassDef) else ast.walk(top):
            if isinstance(node, ast.ExceptHandler):
                call = ast.Expr(ast.Call(ast.Name(_CAUGHT, ast.Load()), [], []))
                node.body.insert(0, ast.copy_location(call, node.body[0]))
    return ast.fix_missing_locations(tree)

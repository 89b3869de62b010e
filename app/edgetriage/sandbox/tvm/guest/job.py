"""One attempt: run the script, then judge each program and call that came of it."""

import os
import sys
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn

import numpy

from edgetriage.sandbox.guest import script
from edgetriage.sandbox.guest.progress import Progress, summary_of

from . import probes, stand_ins
from .hooks import Program, Recorder
from .pipelines import Pipeline
from .running import call
from .sources import Inputs, flattened
from .written_modules import WrittenModule

_MOST_UNBUILT = 8


def run(request: dict[str, Any], progress: Progress) -> NoReturn:
    _Job(request, progress).run()
    probes.serve(progress)


class _Job:
    def __init__(self, request: dict[str, Any], progress: Progress) -> None:
        self._request, self._progress, self._channel = request, progress, progress.channel
        self._recorder = Recorder(progress)
        self._devices: set[str] = set()
        progress.on_case = self._stop_if_asked

    def run(self) -> None:
        recorder = self._recorder
        completed = self._run_script()
        recorder.stop()
        if completed and not recorder.programs:
            for module, pipeline in list(recorder.unbuilt.items())[-_MOST_UNBUILT:]:
                recorder.add_program(pipeline, module)
        for program in recorder.programs:
            for case, function, arguments in program.calls:
                self._progress.in_fork(partial(self._judge, program, case, function, arguments))
            if not program.was_called and (completed or program.built is not None):
                self._call_it_ourselves(program)
        if self._devices and not any(program.stands_in for program in recorder.programs):
            self._channel.send("program", not_run=sorted(self._devices))
        self._channel.send("finished")

    def _run_script(self) -> bool:
        """Whether it got as far as it can get here."""
        self._recorder.install(self._request["source"])
        stand_ins.use_the_cpu(self._devices)
        stand_ins.keep_libraries_in_memory(self._channel)
        torch = sys.modules.get("torch")
        if torch:
            from edgetriage.sandbox.pytorch.guest import downloads

            downloads.replace(self._channel)
            torch.manual_seed(0)
        with script.printing_kept(self._progress):
            try:
                script.execute(
                    self._request,
                    self._progress,
                    libraries=("tvm",),
                    has_a_program=lambda: bool(self._recorder.programs),
                    is_tracing=torch.compiler.is_compiling if torch else lambda: False,
                )
            except BaseException as error:
                self._progress.report(error, fatal=True)
                return False
        return True

    def _stop_if_asked(self, case: int) -> None:
        """Stops just before a step that killed an earlier attempt, so that it can be searched."""
        if case == self._request["stop_before"]:
            self._recorder.stop()
            probes.serve(self._progress)

    def _judge(self, program: Program, case: int, function: str, arguments: Inputs) -> None:
        """Repeats a call of the script's, which may have fetched its outputs in any way."""
        pipeline: Pipeline = self._progress.cases[case]
        inputs = pipeline.inputs or []
        weights = zip(arguments[len(inputs) :], flattened(pipeline.weights), strict=True)
        facts: dict[str, Any] = {"skipped": "no-reference"}
        if function != pipeline.source.function or not all(numpy.array_equal(*p) for p in weights):
            facts = {"skipped": "unlike-outputs"}
        elif pipeline.has_a_reference:
            facts = pipeline.judge(inputs, call(program.built, program.module, function, arguments))
        self._send(program, facts, case=case, call="script")

    def _call_it_ourselves(self, program: Program) -> None:
        """Builds a module that the script did not, and calls one that the script only built."""
        pipeline, inputs = program.pipeline, None
        with suppress(Exception):
            inputs = pipeline.source.example()
        if inputs is None or not pipeline.has_a_reference:
            self._send(program, {"skipped": "not-built" if inputs is None else "no-reference"})
            return
        case = self._progress.number(pipeline.calling(pipeline.source.function, inputs))
        facts = {"cases": [case], "program": program.number, "call": "seeded"}
        is_written = isinstance(pipeline.source, WrittenModule)

        def work() -> None:
            if program.built is None:
                self._channel.send("stage", stage="build", **facts)
                program.built = pipeline.build.of(program.module)
                self._channel.send("stage", stage="build", done=True)
            try:
                pipeline.source.expected(inputs)
            except Exception as error:  # Our inputs may not suit it.
                self._send(program, {"skipped": "eager-failed", "eager_error": summary_of(error)})
                return
            self._channel.send("stage", stage="execute", **facts)
            outputs = call(
                program.built,
                program.module,
                pipeline.source.function,
                [*inputs, *pipeline.weights],
            )
            self._channel.send("stage", stage="execute", done=True)
            self._send(program, pipeline.judge(inputs, outputs), case=case, call="seeded")

        def by_itself() -> None:
            pipeline.source.expected(inputs)
            if program.built is None:
                pipeline.build.of(program.module)

        # A module may be meant only for its pass, or be half lowered after it.
        if is_written and not _succeeds(by_itself):
            self._send(program, {"skipped": "not-built"})
        else:
            self._progress.in_fork(work)

    def _send(self, program: Program, facts: dict[str, Any], **where: Any) -> None:
        event = "fallback" if program.stands_in else "result"
        self._channel.send(event, program=program.number, **where, **facts)


def _succeeds(work: Any) -> bool:
    """Does it silently in a child, where even a crash is no result."""
    if (child := os.fork()) == 0:
        try:
            for descriptor in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
            work()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0

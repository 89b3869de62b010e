"""One attempt: run the snippet, finish its program, and make the calls that the host asks for."""

import errno
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

import torch
from executorch import exir

from . import execute
from .channel import Channel
from .hooks import SNIPPET, Recorder

_LIMITS = {errno.ENOMEM: "memory", errno.ENOSPC: "disk", errno.EAGAIN: "processes"}
_MISSING_KINDS = {ImportError: "import", NameError: "name", OSError: "file"}


def run_and_exit(request: dict[str, Any], channel: Channel) -> NoReturn:
    try:
        _run(request, channel)
    except BaseException as error:
        _print_traceback(error)
        channel.send("error", **_describe(error))
    finally:
        os._exit(0)


def _run(request: dict[str, Any], channel: Channel) -> None:
    recorder = Recorder(channel, request["planned_limit"])
    recorder.install()
    torch.manual_seed(0)
    try:
        _run_snippet(request["source"])
    except (ImportError, NameError, OSError) as error:
        if recorder.program is None or _cause(error) in _LIMITS.values():
            raise
        channel.send("cut-short")
    recorder.finish_lowering()
    recorder.stop()
    if recorder.program is None:
        channel.send("finished")
        return
    channel.send("ready")
    plan = channel.receive()
    method, exported = recorder.main_method()
    model = recorder.model_of(exported)
    for call in plan["calls"]:
        channel.send("stage", stage="load")
        run = execute.load(recorder.program, method)
        channel.send("stage", stage="execute")
        inputs = execute.inputs_for(exported, call)
        outputs = run(execute.copied(inputs))
        channel.send("result", **execute.compare(model, exported, inputs, outputs))
    channel.send("finished")
    if plan["portable"]:
        _run_portable(model, exported, plan["portable"], channel)


def _run_snippet(source: str) -> None:
    Path(SNIPPET).write_text(source)  # The tracer and tracebacks read it.
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = SNIPPET
    sys.argv = [SNIPPET]
    try:
        exec(compile(source, SNIPPET, "exec"), module.__dict__)
    except SystemExit as leaving:
        if leaving.code:
            raise


def _run_portable(model: Any, exported: Any, call: list[Any], channel: Channel) -> None:
    # This lowering is ours, so what it prints is no evidence about the reporter's.
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    with suppress(Exception):
        program = exir.to_edge(exported).to_executorch()
        inputs = execute.inputs_for(exported, call)
        outputs = execute.load(program, "forward")(execute.copied(inputs))
        channel.send("portable", **execute.compare(model, exported, inputs, outputs))


def _print_traceback(error: BaseException) -> None:
    report = traceback.TracebackException.from_exception(error)
    ours = str(Path(__file__).parent)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    os.write(2, "".join(report.format()).encode(errors="replace"))


def _describe(error: BaseException) -> dict[str, Any]:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    modules = dict.fromkeys(str(frame.f_globals.get("__name__"))[:200] for frame in frames)
    subject = getattr(error, "filename", None) or getattr(error, "name", None) or ""
    first_line = str(error).strip().partition("\n")[0]
    return {
        "cause": _cause(error),
        "summary": f"{type(error).__name__}: {first_line}"[:400],
        "subject": str(subject)[:200],
        "modules": list(modules)[-100:],
    }


def _cause(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "memory"
    if "can't start new thread" in str(error):
        return "processes"
    for number, limit in _LIMITS.items():
        # torch wraps the system's errors in its own, but keeps their text.
        if os.strerror(number) in str(error):
            return limit
    return next((lack for kind, lack in _MISSING_KINDS.items() if isinstance(error, kind)), "other")

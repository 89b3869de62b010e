"""Runs one report's attempts on one release, in a single sandbox that imports torch once."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from importlib.resources import files

from pydantic import ValidationError

from edgetriage.evidence.rerun import Stage
from edgetriage.limits import KB
from edgetriage.report.masking import mask
from edgetriage.sandbox import events
from edgetriage.sandbox.isolation.limits import Cap, Limits, OverLimit, SandboxUnavailable
from edgetriage.sandbox.isolation.process import SandboxProcess, check_isolation
from edgetriage.sandbox.replay import Call, example_call
from edgetriage.sandbox.runtimes import Runtime

# The wheels register others too, but those need a vendor's SDK or device.
HOST_BACKENDS = frozenset({"XnnpackBackend"})
_MOST_EXPORTS = 16
_KEPT_HEAD, _KEPT_TAIL = 4 * KB, 12 * KB


@dataclass
class Attempt:
    """What was seen of one run of one version of the snippet."""

    source: str
    stage: Stage = "start"
    output: str = ""
    exports: list[events.ExportEvent] = field(default_factory=list)
    program: events.ProgramEvent | None = None
    replayed: Call | None = None
    results: list[events.ResultEvent] = field(default_factory=list)
    portable: events.ResultEvent | None = None
    error: events.ErrorEvent | None = None
    cap: Cap | None = None
    status: int | None = None
    """The exit status, or None if the guest broke off or broke the schema."""
    cut_short: bool = False
    finished: bool = False

    @property
    def difference(self) -> float | None:
        """The largest difference from eager output, over the calls that could be compared."""
        known = [result.difference for result in self.results if result.difference is not None]
        return max(known, default=None)

    @property
    def foreign_backends(self) -> list[str]:
        return sorted(set(self.program.delegates) - HOST_BACKENDS) if self.program else []


Replayer = Callable[[events.ProgramEvent], Call | None]


class SandboxSession:
    def __init__(self, process: SandboxProcess, runtime: Runtime, limits: Limits) -> None:
        self._process = process
        self.runtime = runtime
        self.limits = limits
        # The inputs, the outputs and eager PyTorch need room beside the planned buffers.
        self._planned_limit = limits.memory_bytes // 4
        self._started = False

    def attempt(self, source: str, replay: Replayer, *, portable: bool = False) -> Attempt:
        """Runs the example inputs, then the call that `replay` gives, then perhaps portably."""
        attempt, answered = Attempt(source), False
        try:
            self._await_start()
            self._process.send(json.dumps({"source": source, "planned_limit": self._planned_limit}))
            while attempt.status is None and (line := self._process.receive()) is not None:
                event = events.EVENT.validate_json(line)
                _record(event, attempt)
                if event.event == "ready" and attempt.program and not answered:
                    answered = True
                    attempt.replayed = replay(attempt.program)
                    self._process.send(_plan(attempt, attempt.program, portable))
        except OverLimit as passed:
            attempt.cap = passed.cap
        except ValidationError:
            attempt.finished = False
        attempt.output = _cleaned(self._process.take_output(), self.runtime)
        return attempt

    def plans_too_much(self, attempt: Attempt) -> bool:
        return attempt.program is not None and attempt.program.planned_bytes > self._planned_limit

    def _await_start(self) -> None:
        if self._started:
            return
        self._started = self._process.receive() is not None
        import_noise = self._process.take_output()
        if not self._started:
            check_isolation(self.runtime.interpreter)
            message = import_noise.strip().rpartition("\n")[2]
            raise SandboxUnavailable(
                f"executorch {self.runtime.release} does not import: {message}"
            )


@contextmanager
def open_session(runtime: Runtime, limits: Limits, source: str) -> Iterator[SandboxSession]:
    guest = (file for file in files("edgetriage.sandbox.guest").iterdir() if file.is_file())
    code = {f"guest/{file.name}": file.read_bytes() for file in guest}
    arguments = ["-m", "guest", *(["xnnpack"] if "xnnpack_partitioner" in source else [])]
    with SandboxProcess(runtime.interpreter, arguments, code, limits) as process:
        yield SandboxSession(process, runtime, limits)


def _record(event: events.Event, attempt: Attempt) -> None:
    match event:
        case events.StageEvent():
            attempt.stage = event.stage
        case events.ExportEvent() if len(attempt.exports) < _MOST_EXPORTS:
            attempt.exports.append(event)
        case events.ProgramEvent():
            attempt.program = event
        case events.ResultEvent(event="result"):
            attempt.results.append(event)
        case events.ResultEvent():
            attempt.portable = event
        case events.ErrorEvent():
            attempt.error = event
        case events.ExitEvent():
            attempt.status = event.status
        case events.MarkerEvent():
            attempt.cut_short |= event.event == "cut-short"
            attempt.finished |= event.event == "finished"


def _plan(attempt: Attempt, program: events.ProgramEvent, portable: bool) -> str:
    example = [asdict(tensor) for tensor in example_call(program)]
    calls = [] if attempt.foreign_backends else [example]
    if calls and attempt.replayed is not None:
        calls.append([asdict(tensor) for tensor in attempt.replayed])
    return json.dumps({"calls": calls, "portable": portable and program.delegates and example})


def _cleaned(output: str, runtime: Runtime) -> str:
    """Drops this host's paths, and the middle of a long log."""
    interpreter = runtime.interpreter
    for folder in interpreter.site_packages:
        output = output.replace(str(folder), "site-packages")
    for folder in interpreter.libraries:
        output = output.replace(str(folder), "lib")
    output = mask(re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f]", "", output))
    if len(output) <= _KEPT_HEAD + _KEPT_TAIL:
        return output
    return f"{output[:_KEPT_HEAD]}\n[...]\n{output[-_KEPT_TAIL:]}"

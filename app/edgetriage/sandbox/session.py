"""Runs one report's attempts on one release, in a single sandbox that imports torch once."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from edgetriage.limits import KB
from edgetriage.report.masking import mask
from edgetriage.sandbox import events
from edgetriage.sandbox.attempt import HOST_BACKENDS, Attempt
from edgetriage.sandbox.isolation.limits import Limits, OverLimit, SandboxUnavailable
from edgetriage.sandbox.isolation.process import SandboxProcess, check_isolation
from edgetriage.sandbox.replay import Call
from edgetriage.sandbox.runtimes import Runtime
from edgetriage.script import MODEL_LIBRARIES, Command

_KEPT_HEAD, _KEPT_TAIL = 4 * KB, 12 * KB
_MAY_BE_THE_CAUSE = re.compile(
    r"^(?:[\w.]{0,100}(?:Error|Exception): |\[[\w.]{1,100}:\d+\] ).*", re.MULTILINE
)
_MOST_KEPT_CAUSES = 8
# The guest ends each error's output with this.
_SEPARATOR = "\x1e"

Replayer = Callable[[events.ProgramEvent], Call | None]


@dataclass(frozen=True)
class Project:
    """A developer's own folder, in which their script runs."""

    folder: Path
    script: Path
    """Relative to the folder."""
    mounts: tuple[Path, ...]
    """What the script may read."""


class SandboxSession:
    def __init__(
        self, process: SandboxProcess, runtime: Runtime, limits: Limits, project: Project | None
    ) -> None:
        self._process = process
        self.project = project
        self.command = Command()
        """What each attempt's script is started with."""
        self.runtime = runtime
        self.limits = limits
        # The inputs, the outputs and eager PyTorch need room beside the planned buffers.
        self._planned_limit = limits.memory_bytes // 4
        self._started = False
        self.holds_graphs = False
        """The last attempt's process is still there, and takes requests about its graphs."""

    def attempt(
        self,
        source: str,
        replay: Replayer = lambda _: None,
        *,
        portable: bool = False,
        timed: bool = False,
        stop_before: int | None = None,
    ) -> Attempt:
        """Runs the script, its example inputs, the call that `replay` gives, and perhaps portably.

        With `stop_before` it goes only as far as the step of that case.
        """
        if self.holds_graphs:
            self.ask()
        request = {
            "source": source,
            "planned_limit": self._planned_limit,
            "backends": sorted(HOST_BACKENDS),
            "portable": portable,
            "timed": timed,
            "stop_before": stop_before,
            "arguments": self.command.arguments,
            "variables": dict(pair.split("=", 1) for pair in self.command.variables),
            "project": self.project
            and {"folder": str(self.project.folder), "script": str(self.project.script)},
        }
        return self._exchange(request, Attempt(source), replay)

    def ask(self, **request: Any) -> Attempt:
        """Makes a request about a graph of the last attempt. An empty one ends its process."""
        if not self.holds_graphs:
            return Attempt("")
        return self._exchange(request, Attempt(""), lambda _: None)

    def allow(self, seconds: float) -> None:
        self._process.allow(seconds)

    def plans_too_much(self, attempt: Attempt) -> bool:
        return attempt.program is not None and attempt.program.planned_bytes > self._planned_limit

    def _exchange(self, request: dict[str, Any], attempt: Attempt, replay: Replayer) -> Attempt:
        self.holds_graphs = False
        try:
            self._await_start()
            self._process.send(json.dumps(request))
            while attempt.status is None and (line := self._process.receive()) is not None:
                event = events.EVENT.validate_json(line)
                if event.event == "ready" and attempt.program and "ready" not in attempt.markers:
                    attempt.replayed = replay(attempt.program)
                    call = attempt.replayed and [asdict(tensor) for tensor in attempt.replayed]
                    self._process.send(json.dumps({"call": call}))
                attempt.record(event)
                if event.event == "idle":
                    self.holds_graphs = True
                    break
        except OverLimit as passed:
            attempt.cap = passed.cap
        except ValidationError:
            attempt.markers.discard("finished")
        self._attach_output(attempt)
        return attempt

    def _attach_output(self, attempt: Attempt) -> None:
        output = self._process.take_output()
        attempt.output = _cleaned(output, self.runtime)
        attempt.printed = _cleaned(attempt.printed, self.runtime)
        for place, part in enumerate(output.split(_SEPARATOR)[: len(attempt.errors)]):
            attempt.errors[place] = replace(
                attempt.errors[place], output=_cleaned(part, self.runtime)
            )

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
def open_session(
    runtime: Runtime, limits: Limits, source: str, project: Project | None = None
) -> Iterator[SandboxSession]:
    """Starts a sandbox that has imported the libraries which `source` names."""
    guest = (file for file in files("edgetriage.sandbox.guest").iterdir() if file.is_file())
    code = {f"guest/{file.name}": file.read_bytes() for file in guest}
    libraries = [name for name in (*MODEL_LIBRARIES, "safetensors.torch") if name in source]
    arguments = ["-m", "guest", *(["xnnpack"] if "xnnpack" in source.lower() else []), *libraries]
    interpreter = runtime.interpreter
    if project:
        interpreter = replace(interpreter, libraries=(*interpreter.libraries, *project.mounts))
    with SandboxProcess(interpreter, arguments, code, limits) as process:
        yield SandboxSession(process, runtime, limits, project)


def _cleaned(output: str, runtime: Runtime) -> str:
    """Drops this host's paths, and from the middle of a long log all but its errors."""
    interpreter = runtime.interpreter
    for folder in interpreter.site_packages:
        output = output.replace(str(folder), "site-packages")
    for folder in interpreter.libraries:
        output = output.replace(str(folder), "lib")
    output = mask(re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f]", "", output))
    if len(output) <= _KEPT_HEAD + _KEPT_TAIL:
        return output
    head, tail = output[:_KEPT_HEAD].rpartition("\n")[0], output[-_KEPT_TAIL:]
    causes = _MAY_BE_THE_CAUSE.findall(output, len(head), len(output) - _KEPT_TAIL)
    kept = [line[:KB] for line in dict.fromkeys(causes)][-_MOST_KEPT_CAUSES:]
    return "\n[...]\n".join([head, *kept, tail])

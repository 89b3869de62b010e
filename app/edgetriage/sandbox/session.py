"""Runs one report's attempts on one release, in a single sandbox that imports everything once."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from edgetriage.limits import KB
from edgetriage.report.masking import mask
from edgetriage.sandbox import events
from edgetriage.sandbox.attempt import Attempt, Call, RunError
from edgetriage.sandbox.isolation.limits import Limits, OverLimit, SandboxUnavailable
from edgetriage.sandbox.isolation.process import SandboxProcess, check_isolation
from edgetriage.sandbox.runtimes import Runtime
from edgetriage.script import Command

_KEPT_HEAD, _KEPT_TAIL = 4 * KB, 12 * KB
_MAY_BE_THE_CAUSE = re.compile(
    r"^(?:[\w.]{0,100}(?:Error|Exception): |\[[\w.]{1,100}:\d+\] ).*", re.MULTILINE
)
_MOST_KEPT_CAUSES = 8
# The guest ends each error's output with this.
_SEPARATOR = "\x1e"

Replayer = Callable[[events.ProgramEvent], Call | None]


@dataclass(frozen=True)
class Guest:
    """A project's code inside the sandbox, and how to read what it says."""

    folders: tuple[str, ...]
    """The folders whose `guest` package it needs. The first one's is started."""
    schema: TypeAdapter[Any]
    libraries: Callable[[str], list[str]]
    """The modules to import once for all attempts at a script."""
    fault_key: Callable[[RunError], tuple[str, ...]]
    options: Callable[[Runtime], dict[str, Any]] = lambda _: {}


@dataclass(frozen=True)
class OwnFolder:
    """A developer's own folder, in which their script runs."""

    path: Path
    script: Path
    """Relative to the folder."""
    mounts: tuple[Path, ...]
    """What the script may read."""


class SandboxSession:
    def __init__(
        self,
        process: SandboxProcess,
        guest: Guest,
        runtime: Runtime,
        limits: Limits,
        own_folder: OwnFolder | None,
    ) -> None:
        self._process, self._guest = process, guest
        self.own_folder = own_folder
        self.command = Command()
        """What each attempt's script is started with."""
        self.runtime = runtime
        self.limits = limits
        # The inputs, the outputs and the eager model need room beside the planned buffers.
        self._planned_limit = limits.memory_bytes // 4
        self._started = False
        self.holds_graphs = False
        """The last attempt's process is still there, and takes requests about its graphs."""

    def attempt(
        self,
        source: str,
        replay: Replayer = lambda _: None,
        *,
        stop_before: int | None = None,
        **options: bool,
    ) -> Attempt:
        """Runs the script, then our own calls, and then the call that `replay` gives.

        With `stop_before` it goes only as far as the step of that case. `options` are the guest's.
        """
        if self.holds_graphs:
            self.ask()
        folder = self.own_folder
        request = {
            "source": source,
            "planned_limit": self._planned_limit,
            "stop_before": stop_before,
            "arguments": self.command.arguments,
            "variables": dict(pair.split("=", 1) for pair in self.command.variables),
            "folder": folder and {"folder": str(folder.path), "script": str(folder.script)},
            **self._guest.options(self.runtime),
            **options,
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
        return bool(attempt.program and (attempt.program.planned_bytes or 0) > self._planned_limit)

    def _exchange(self, request: dict[str, Any], attempt: Attempt, replay: Replayer) -> Attempt:
        self.holds_graphs, is_whole = False, True
        try:
            self._await_start()
            self._process.send(json.dumps(request))
            while attempt.status is None and (line := self._process.receive()) is not None:
                try:
                    event = self._guest.schema.validate_json(line)
                except ValidationError:
                    is_whole = False
                    continue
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
        if not is_whole:  # What was refused may have been a failure.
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
        for place, error in enumerate(attempt.errors):
            lines = {
                k: _cleaned(getattr(error.event, k), self.runtime) for k in ("summary", "root")
            }
            event = error.event.model_copy(update=lines)
            attempt.errors[place] = replace(error, event=event, key=self._guest.fault_key(error))

    def _await_start(self) -> None:
        if self._started:
            return
        self._started = self._process.receive() is not None
        import_noise = self._process.take_output()
        if not self._started:
            check_isolation(self.runtime.interpreter)
            message = import_noise.strip().rpartition("\n")[2]
            raise SandboxUnavailable(
                f"{self.runtime.kind.name} {self.runtime.release} does not import: {message}"
            )


@contextmanager
def open_session(
    guest: Guest, runtime: Runtime, limits: Limits, source: str, folder: OwnFolder | None = None
) -> Iterator[SandboxSession]:
    """Starts a sandbox that has imported the libraries which `source` names."""
    packages = [f"{__package__}.{name}.guest" for name in guest.folders] + [f"{__package__}.guest"]
    code = {path: content for package in packages for path, content in _files_of(package)}
    arguments = ["-m", packages[0], *guest.libraries(source)]
    interpreter = runtime.interpreter
    if folder:
        interpreter = replace(interpreter, libraries=(*interpreter.libraries, *folder.mounts))
    with SandboxProcess(interpreter, arguments, code, limits) as process:
        yield SandboxSession(process, guest, runtime, limits, folder)


def _files_of(package: str) -> Iterator[tuple[str, bytes]]:
    """Its modules by their paths, with empty packages above it, as those import the host's code."""
    parts = package.split(".")
    for depth in range(1, len(parts)):
        yield "/".join([*parts[:depth], "__init__.py"]), b""
    for file in files(package).iterdir():
        if file.is_file():
            yield "/".join([*parts, file.name]), file.read_bytes()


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

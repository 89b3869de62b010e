"""What happened when the reporter's snippet ran in the sandbox.

A `reason` is a sentence of ours, with nothing of the reporter's in it. All other text is as
untrusted as the report.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal

from edgetriage.report.regex import regex

Outcome = Literal[
    "reproduced",
    "not-reproduced",
    "different-failure",
    "output-mismatch",
    "cannot-run-here",
    "incomplete",
    "timeout",
    "over-limit",
    "unavailable",
]
Stage = Literal[
    "start", "export", "lower", "import", "transform", "build", "load", "execute", "done"
]
FAILURES: tuple[Outcome, ...] = ("reproduced", "different-failure", "output-mismatch")
_EXCERPT_LINES = 10
# A traceback through the script, or a line of the runtime's log.
_FAILURE_START = regex(r'^Traceback .*\n  File "snippet|^\[[\w.]+\.(?:cpp|h):\d+\] ', re.MULTILINE)


@dataclass(frozen=True)
class Run:
    """The snippet on one release."""

    release: str
    torch: str
    outcome: Outcome
    reason: str = ""
    stage: Stage = "start"
    """Where it stopped."""
    error: str = ""
    """The line that tells most about the failure."""
    status: str = ""
    """The runtime's status code, such as `0x14`."""
    output: str = ""
    operators: tuple[str, ...] = ()
    delegates: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    """Each like `x: float32 (27, 4)`, with `<=64` for a dynamic size."""
    planned_bytes: int | None = None
    replayed: str = ""
    """The app's call, where the report shows one that differs from the example inputs."""
    difference: float | None = None
    """The largest absolute difference from eager output, if the two could be compared."""
    portable_difference: float | None = None
    """The same for a delegated model lowered again with no delegate."""
    matches: str = ""
    """For a pass, our clause on what was compared with what."""
    differs_from: str = ""
    """For wrong output, our name for what it was compared with."""
    conclusion: str = ""
    """For wrong output whose cause lies in no operator, our sentence on it."""
    eager_error: str = ""
    """How the PyTorch model itself fails on the inputs on which the program does."""
    worst: tuple[str, ...] = ()
    """The worst element, or else the shape, as the model and as the program give it."""
    printed: str = ""
    """The last lines of the script's own standard output."""
    differs_in: str = ""
    """The input or buffer that is changed wrongly, if the outputs are right."""
    command: str = ""
    """The arguments that the script was started with."""
    tests_passed: int = 0
    build: str = ""
    """The name of the nightly or linked build, if it ran on one."""
    reference: str = ""
    """For a pass, our name for what it was compared with."""
    lowered_only: bool = False
    """It made its program, which nothing here can run."""

    @property
    def name(self) -> str:
        return self.build or self.release


@dataclass(frozen=True)
class Culprit:
    """The operator that fails when it is cut out of the graph."""

    operator: str | None
    """None where only a pass is known to be at fault."""
    module: str
    """Its module's path in the model. Empty for the model's own `forward`."""
    line: int | None
    """The line of the pasted script that calls it, or that builds its module."""
    backend: str
    """The delegate at fault, such as `xnnpack`, or `portable` with none. For TVM, `llvm`."""
    symptom: Literal["wrong-output", "crash", "error"] = "error"
    stage: Stage = "execute"
    code: str = ""
    """The text of that line."""
    call: str = ""
    """Its arguments, with the dtype and shape of each tensor."""
    together_with: tuple[str, ...] = ()
    """The earlier operators without which it does not fail."""
    portable_is_right: bool = False
    backend_title: str = ""
    compiler_pass: str | None = None
    """The pass at fault. In JSON it is `pass`."""
    after_passes: tuple[str, ...] = ()
    """The earlier passes without which it does not fail."""


@dataclass(frozen=True)
class Releases:
    """Which of the installed releases have the fault."""

    last_good: str | None
    first_bad: str | None
    """Known only where a good release precedes it."""
    fixed_in: str | None
    """The whole script passes on it, and on the newest."""
    tried: tuple[str, ...]
    """Those that gave a clear result."""


@dataclass(frozen=True)
class Fix:
    """A remedy that was tried."""

    remedy: str
    diff: str
    verified: bool
    """The failure was reproduced before the change, is gone after it, and output matches eager."""
    release: str = ""
    reason: str = ""
    """Why it is not verified."""
    error: str = ""
    planned_bytes: int | None = None
    difference: float | None = None
    sketch: bool = False
    """The change belongs in the app, which cannot run here, so the call was made from Python."""
    plans_too_much: bool = False
    """The changed program reserves more memory than the sandbox would load."""
    reference: str = "PyTorch"
    """What its output was compared with."""
    lowers: bool = False
    """The failure in lowering is gone, and nothing here can run the program."""


@dataclass(frozen=True)
class Timing:
    """One call on the example inputs, on one thread."""

    program_ms: float
    eager_ms: float
    release: str
    operators: int
    delegated_operators: int
    delegated_share: float
    """Of the multiplications, as estimated from the shapes."""
    heaviest: tuple[str, ...] = ()
    """The operators with the most of them that are not delegated."""
    delegated_ms: float | None = None
    """The program's time after the remedy `delegate`."""


@dataclass(frozen=True)
class RerunVerdict:
    """What a maintainer can do with the issue. docs/sandbox.md says what each kind means."""

    kind: Literal[
        "still-fails",
        "fixed",
        "maybe-fixed",
        "older-release-only",
        "script-mistake",
        "other-failure",
        "not-reproduced",
        "undecided",
    ]
    fails_on: str = ""
    passes_on: str = ""
    reason: str = ""


@dataclass(frozen=True)
class Rerun:
    outcome: Outcome
    output: str = ""
    """What the run that decided the outcome printed."""
    reason: str = ""
    operators: tuple[str, ...] = ()
    fix: Fix | None = None
    missing: tuple[str, ...] = ()
    """What the reporter must add, or what this host lacks."""
    repairs: tuple[str, ...] = ()
    snippet: str = ""
    """The code as it ran, after the repairs."""
    runs: tuple[Run, ...] = ()
    """Oldest release first."""
    reported_release: str = ""
    random_weights: tuple[str, ...] = ()
    """The checkpoints and downloads that seeded random weights stood in for."""
    culprit: Culprit | None = None
    minimal: str | None = None
    """A script for the culprit alone, which has been run and has failed in the same way."""
    releases: Releases | None = None
    search_note: str = ""
    """How far the search got, in our words, if it found no culprit."""
    lowerings: int = 0
    """How many the search took."""
    test: str | None = None
    """A regression test for the culprit, which has been run and has failed in the same way."""
    timing: Timing | None = None
    verdict: RerunVerdict | None = None
    untried: tuple[str, ...] = ()
    """Our phrases for what a pass says nothing about."""
    builds: tuple[Run, ...] = ()
    """The runs on nightlies and linked builds."""
    before_filing: bool = False
    """A developer checks their own script, so there is no report to compare with."""
    project: str = "ExecuTorch"

    @property
    def is_conclusive(self) -> bool:
        """Whether it has shown the failure, or timed the program, so that nothing need be asked."""
        is_settled = self.outcome == "reproduced" and bool(self.culprit or self.verdict)
        return is_settled or self.outcome == "output-mismatch" or self.timing is not None

    @property
    def evidence(self) -> str:
        """The failure's own output, unless it only shows what our host or the pasted code lacks.

        What was printed before it, such as a library's warnings, must lead to no advice.
        """
        failed = self.outcome in FAILURES
        has_bad_inputs = self.outcome != "reproduced" and any(run.eager_error for run in self.runs)
        if not failed or has_bad_inputs:
            return ""
        runs = [run for run in (*self.runs, *self.builds) if run.output == self.output]
        starts = [found.start() for found in _FAILURE_START.finditer(self.output)][:1]
        starts += [
            self.output.find(run.error) for run in runs if run.error and run.error in self.output
        ]
        if not starts:
            return "" if any(run.stage == "done" for run in runs) else self.output
        return self.output[self.output.rfind("\n", 0, min(starts)) + 1 :]

    @property
    def excerpt(self) -> list[str]:
        """A few lines of the output: from the error on, or else the last."""
        lines = [line for line in self.output.splitlines() if line.strip()]
        errors = [run.error for run in self.runs if run.error and run.output == self.output]
        places = [
            index for index, line in enumerate(lines) if any(error in line for error in errors)
        ]
        if not places:
            return lines[-_EXCERPT_LINES:]
        # Python's own errors come last, after the frames that say where they arose.
        start = max(0, len(lines) - _EXCERPT_LINES) if places[-1] == len(lines) - 1 else places[-1]
        return lines[start : start + _EXCERPT_LINES]

    def to_json(self) -> dict[str, Any]:
        plain: dict[str, Any] = json.loads(json.dumps(asdict(self)))
        if culprit := plain["culprit"]:
            culprit["pass"] = culprit.pop("compiler_pass")
        return plain

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Rerun":
        """The inverse of `to_json`. Keys that a later release added are ignored."""
        arguments = _arguments(cls, data)
        for key, kind in _PARTS.items():
            arguments[key] = kind(**_arguments(kind, data[key])) if data.get(key) else None
        if culprit := arguments["culprit"]:
            arguments["culprit"] = replace(culprit, compiler_pass=data["culprit"].get("pass"))
        for key in ("runs", "builds"):
            arguments[key] = tuple(Run(**_arguments(Run, run)) for run in data.get(key, ()))
        return cls(**arguments)


_PARTS: dict[str, type[Any]] = {
    "fix": Fix,
    "culprit": Culprit,
    "releases": Releases,
    "timing": Timing,
    "verdict": RerunVerdict,
}


def _arguments(kind: type[Any], data: Mapping[str, Any]) -> dict[str, Any]:
    known = {field.name: data[field.name] for field in fields(kind) if field.name in data}
    return {key: tuple(value) if isinstance(value, list) else value for key, value in known.items()}

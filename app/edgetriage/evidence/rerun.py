"""What happened when the reporter's snippet ran in the sandbox.

A `reason` is a sentence of ours, with nothing of the reporter's in it. All other text is as
untrusted as the report.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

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
Stage = Literal["start", "export", "lower", "load", "execute", "done"]
_EXCERPT_LINES = 10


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


@dataclass(frozen=True)
class Culprit:
    """The operator that fails when it is cut out of the graph."""

    operator: str
    module: str
    """Its module's path in the model. Empty for the model's own `forward`."""
    line: int | None
    """The line of the pasted script that calls it, or that builds its module."""
    backend: str
    """The delegate at fault, such as `xnnpack`, or `portable` if it fails with none."""
    symptom: Literal["wrong-output", "crash", "error"] = "error"
    stage: Stage = "execute"
    code: str = ""
    """The text of that line."""
    call: str = ""
    """Its arguments, with the dtype and shape of each tensor."""
    together_with: tuple[str, ...] = ()
    """The earlier operators without which it does not fail."""
    portable_is_right: bool = False


@dataclass(frozen=True)
class Releases:
    """Which of the installed releases have the minimal script's fault."""

    last_good: str | None
    first_bad: str
    fixed_in: str | None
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

    @property
    def is_conclusive(self) -> bool:
        """Whether it has shown where the fault lies, so that nothing is left to ask."""
        has_a_culprit = self.outcome == "reproduced" and self.culprit is not None
        return self.outcome == "output-mismatch" or has_a_culprit

    @property
    def evidence(self) -> str:
        """The output, unless it only shows what our own host or the pasted code lacks."""
        failed = self.outcome in ("reproduced", "different-failure", "output-mismatch")
        has_bad_inputs = self.outcome != "reproduced" and any(run.eager_error for run in self.runs)
        return self.output if failed and not has_bad_inputs else ""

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
        return plain

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Rerun":
        """The inverse of `to_json`. Keys that a later release added are ignored."""
        runs = tuple(Run(**_arguments(Run, run)) for run in data.get("runs", ()))
        arguments = _arguments(cls, data)
        for key, kind in (("fix", Fix), ("culprit", Culprit), ("releases", Releases)):
            arguments[key] = kind(**_arguments(kind, data[key])) if data.get(key) else None
        arguments["runs"] = runs
        return cls(**arguments)


def _arguments(
    kind: type[Run | Fix | Culprit | Releases | Rerun], data: Mapping[str, Any]
) -> dict[str, Any]:
    known = {field.name: data[field.name] for field in fields(kind) if field.name in data}
    return {key: tuple(value) if isinstance(value, list) else value for key, value in known.items()}

"""How a run fails, in a form that a part of the graph or another release can be compared with."""

import re
from dataclasses import dataclass
from typing import Literal

from edgetriage.evidence.rerun import Stage
from edgetriage.sandbox.attempt import Attempt, RunError

# What the runtime logs about a failure, without the file and line, which vary between releases.
_RUNTIME_FAULT = re.compile(
    r"Missing operator: \[\d+\] (\S+)|KernelCall failed .* in operator (\S+):"
    r"|(CALL_DELEGATE|Init failed for backend)"
)


@dataclass(frozen=True)
class Symptom:
    kind: Literal["wrong-output", "crash", "error"]
    stage: Stage
    key: tuple[str, ...] = ()

    @staticmethod
    def of_error(error: RunError) -> "Symptom":
        event, stage = error.event, error.step.stage
        if event.cause == "crash":
            return Symptom("crash", stage, (str(event.signal),))
        if stage in ("load", "execute"):
            found = _RUNTIME_FAULT.search(error.output)
            return Symptom("error", stage, (found[found.lastindex or 0],) if found else ())
        # The message names nodes and shapes, which differ in a part of the graph.
        return Symptom("error", stage, (event.root.partition(":")[0], event.raised_in))

    def is_in(self, attempt: Attempt) -> bool:
        if self.kind == "wrong-output":
            return any(result.wrong for result in attempt.results)
        return any(Symptom.of_error(error) == self for error in attempt.errors)

    def is_gone_from(self, attempt: Attempt) -> bool:
        """Whether it passes, and has done all that it takes to show the symptom."""
        is_whole = not (attempt.cut_short or (attempt.tests and attempt.tests.skipped))
        is_compared = bool(attempt.results) and attempt.compared == attempt.results
        needs_values = self.kind == "wrong-output"
        is_right = not needs_values or (is_compared and not attempt.notable_gap)
        return passes(attempt) and is_whole and is_right


WRONG_OUTPUT = Symptom("wrong-output", "execute")


def passes(attempt: Attempt) -> bool:
    """Whether it ran to its end, and no output that could be compared is wrong."""
    is_clean = attempt.finished and not (attempt.errors or attempt.mismatch)
    has_run = attempt.was_run or bool(attempt.tests and attempt.tests.passed)
    return is_clean and has_run and not attempt.foreign_backends

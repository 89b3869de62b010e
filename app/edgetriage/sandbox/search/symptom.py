"""How a run fails, in a form that a part of the graph or another release can be compared with."""

from dataclasses import dataclass
from typing import Literal

from edgetriage.evidence.rerun import Stage
from edgetriage.sandbox.attempt import Attempt, RunError

RUNNING: tuple[Stage, ...] = ("load", "execute")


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
        return Symptom("error", stage, error.key)

    @property
    def needs_a_run(self) -> bool:
        """Whether only running the program can show it, and not just making it."""
        return self.stage in (*RUNNING, "done")

    def is_in(self, attempt: Attempt) -> bool:
        if self.kind == "wrong-output":
            return any(result.wrong for result in attempt.results)
        return any(Symptom.of_error(error) == self for error in attempt.errors)

    def is_gone_from(self, attempt: Attempt) -> bool:
        """Whether it passes, and has done all that it takes to show the symptom."""
        is_whole = not (attempt.cut_short or (attempt.tests and attempt.tests.skipped))
        if attempt.not_run:
            return is_whole and not self.needs_a_run and is_only_made(attempt)
        # What never has a reference cannot have been found wrong.
        comparable = [result for result in attempt.results if result.skipped != "no-reference"]
        is_compared = bool(comparable) and attempt.compared == comparable
        needs_values = self.kind == "wrong-output"
        is_right = not needs_values or (is_compared and not attempt.notable_gap)
        return passes(attempt) and is_whole and is_right


WRONG_OUTPUT = Symptom("wrong-output", "execute")


def passes(attempt: Attempt) -> bool:
    """Whether it ran to its end, and no output that could be compared is wrong."""
    is_clean = attempt.finished and not (attempt.errors or attempt.mismatch)
    has_run = attempt.was_run or bool(attempt.tests and attempt.tests.passed)
    return is_clean and has_run and not attempt.not_run


def is_only_made(attempt: Attempt) -> bool:
    """Whether all went well up to running a program that cannot run here."""
    is_clean = attempt.finished and not attempt.mismatch
    lacks_only_that = (
        attempt.is_for_want_of_them(error) and error.step.stage in RUNNING
        for error in attempt.errors
    )
    return bool(attempt.not_run) and is_clean and all(lacks_only_that)

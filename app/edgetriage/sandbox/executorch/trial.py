"""Replays the app's call on a program, times it, and tries ExecuTorch's remedies."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from edgetriage.evidence.rerun import Fix, Run, Timing
from edgetriage.sandbox.attempt import Attempt, Call
from edgetriage.sandbox.classifier import AttemptOutcome
from edgetriage.sandbox.complaint import current_findings
from edgetriage.sandbox.executorch.backends import backend_named
from edgetriage.sandbox.executorch.comparison import conclusion_of, what_was_not_tried
from edgetriage.sandbox.executorch.remedies import (
    all_inputs,
    delegate,
    dynamic_shapes,
    eval_mode,
    initial_state,
    off_delegate,
)
from edgetriage.sandbox.executorch.replay import ReportedCall, describe_call
from edgetriage.sandbox.executorch.search import ExecutorchSearch
from edgetriage.sandbox.remedies.change import Change
from edgetriage.sandbox.remedies.proof import try_changes
from edgetriage.sandbox.search.symptom import RUNNING, WRONG_OUTPUT
from edgetriage.sandbox.trial import Effort, Trial, TrialRunner

_CHANGES: dict[str, Callable[[Attempt, Sequence[Call]], Iterator[Change]]] = {
    "dynamic-shapes": dynamic_shapes.changes,
    "eval-mode": eval_mode.changes,
    "all-inputs": all_inputs.changes,
    "initial-state": initial_state.changes,
}
_LEAST_SPEEDUP = 1.5
# The runtime's exception has only a code. It logs the cause first, and then each caller's failure.
_RUNTIME_LINE = re.compile(
    r"^\[(?!cpuinfo|threadpool)[\w.]+:\d+\] (?!InternalConsistency).+", re.MULTILINE
)


class ExecutorchRunner(TrialRunner):
    search = ExecutorchSearch

    @cached_property
    def _reported_call(self) -> ReportedCall:
        classifier = self.classifier
        return ReportedCall.of(classifier.thread, classifier.reported, classifier.knowledge)

    def attempt(self, code: str) -> Attempt:
        return self.session.attempt(
            code,
            lambda program: next(iter(self._reported_call.calls(program)), None),
            portable=True,
            timed=self.classifier.complaint.is_about_speed or self.session.own_folder is not None,
        )

    def untried(self, attempt: Attempt) -> tuple[str, ...]:
        return what_was_not_tried(attempt)

    def follow_up(self, trial: Trial, classified: AttemptOutcome, effort: Effort) -> Trial:
        if trial.timing and not trial.timing.delegated_operators and trial.symptom is None:
            self.progress("Timing the model with XNNPACK")
            return self._with_delegate(trial, trial.timing)
        if fix := self._known_remedy(trial, classified):
            return replace(trial, fix=fix)
        trial = super().follow_up(trial, classified, effort)
        search, attempt = trial.search, trial.attempt
        backend = backend_named(search.culprit.backend) if search and search.culprit else None
        if not (search and backend and search.avoidable):
            return trial
        self.progress("Trying the model with that operator off the delegate")
        changes = off_delegate.changes(attempt.source, backend, search.avoidable)
        fix = try_changes("off-delegate", attempt, changes, self.session, self.classifier)
        return replace(trial, fix=fix)

    def summary(self, attempt: Attempt, classified: AttemptOutcome) -> Run:
        run, program, call = super().summary(attempt, classified), attempt.program, attempt.replayed
        callers = [*(r.call for r in attempt.results), *(e.step.call for e in attempt.errors)]
        mismatch = attempt.mismatch if classified.outcome == "output-mismatch" else None
        if run.outcome == "not-reproduced" and self._reported_call.names_sizes and call is None:
            caveat = "The log's sizes fit none of its inputs: the app may load another export."
            run = replace(run, reason=f"{run.reason} {caveat}".strip())
        was_called = call is not None and "app" in callers
        return replace(
            run,
            replayed=describe_call(call or (), program) if program and was_called else "",
            portable_difference=attempt.fallback.difference if attempt.fallback else None,
            conclusion=conclusion_of(mismatch) if mismatch else "",
        )

    def error_line(self, classified: AttemptOutcome) -> str:
        line, error = super().error_line(classified), classified.error
        if not error or error.step.stage not in RUNNING or line not in ("", error.event.root):
            return line
        logged = _RUNTIME_LINE.search(error.output)
        return logged[0] if logged else line

    def _known_remedy(self, trial: Trial, classified: AttemptOutcome) -> Fix | None:
        attempt = trial.attempt
        remedy: str | None = None
        if classified.outcome == "reproduced" and classified.shared:
            remedy = self.classifier.knowledge.failures[classified.shared.id].remedy
        elif classified.outcome == "output-mismatch" and trial.is_reported and attempt.mismatch:
            remedy = {"export": "eval-mode", "state": "initial-state"}.get(
                attempt.mismatch.cause or ""
            )
        if remedy not in _CHANGES:
            return None
        # Where the snippet makes the failing call itself, our own log tells its shape.
        seen = current_findings(classified.seen) if classified.seen else ()
        theirs, program = self._reported_call, attempt.program
        ours = ReportedCall(seen, miscounted=theirs.miscounted)
        calls = (theirs.calls(program) or ours.calls(program)) if program else []
        changes = _CHANGES[remedy](attempt, calls)
        return try_changes(remedy, attempt, changes, self.session, self.classifier)

    def _with_delegate(self, trial: Trial, before: Timing) -> Trial:
        """Tries XNNPACK as the remedy for a slow program."""
        for change in delegate.changes(trial.attempt.source):
            after = self.session.attempt(change.source, timed=True)
            if after.timing and WRONG_OUTPUT.is_gone_from(after):
                milliseconds, name = after.timing.program_ms, self.session.runtime.name
                fix = Fix("delegate", change.diff, True, name, difference=after.difference)
                return replace(
                    trial,
                    fix=fix if milliseconds * _LEAST_SPEEDUP < before.program_ms else None,
                    timing=replace(before, delegated_ms=milliseconds),
                )
        return trial

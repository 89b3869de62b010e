"""Tries a remedy, and calls it verified only if the failure is gone and output matches eager."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from packaging.version import Version

from edgetriage.evidence.rerun import Fix, Run
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.classifier import AttemptClassifier, AttemptOutcome
from edgetriage.sandbox.culprit.symptom import WRONG_OUTPUT
from edgetriage.sandbox.isolation.limits import in_units
from edgetriage.sandbox.remedies import (
    all_inputs,
    delegate,
    dynamic_shapes,
    eval_mode,
    initial_state,
)
from edgetriage.sandbox.remedies.change import Change
from edgetriage.sandbox.replay import Call
from edgetriage.sandbox.session import SandboxSession

_CHANGES: dict[str, Callable[[Attempt, Sequence[Call]], Iterator[Change]]] = {
    "dynamic-shapes": dynamic_shapes.changes,
    "eval-mode": eval_mode.changes,
    "all-inputs": all_inputs.changes,
    "initial-state": initial_state.changes,
}
_MOST_TRIES = 4
_LEAST_SPEEDUP = 1.5


def try_remedy(
    remedy: str,
    before: Attempt,
    calls: Sequence[Call],
    session: SandboxSession,
    classifier: AttemptClassifier,
) -> Fix | None:
    changes = _CHANGES[remedy](before, calls) if remedy in _CHANGES else ()
    return try_changes(remedy, before, changes, session, classifier)


def try_changes(
    remedy: str,
    before: Attempt,
    changes: Iterable[Change],
    session: SandboxSession,
    classifier: AttemptClassifier,
) -> Fix | None:
    """The first change that is verified, or else the likeliest one with what went wrong."""
    failed = None
    for change in islice(dict.fromkeys(changes), _MOST_TRIES):
        after = session.attempt(change.source, _replaying(change.call))
        classified = classifier.classify(after, session)
        reason = _why_unverified(remedy, before, after, classified, session)
        fix = Fix(
            remedy,
            change.diff,
            verified=not reason,
            release=session.runtime.name,
            reason=reason,
            error=after.errors[0].event.root if after.errors else "",
            planned_bytes=after.program.planned_bytes if after.program else None,
            difference=after.difference,
            sketch=change.sketch,
            plans_too_much=session.plans_too_much(after),
        )
        if fix.verified or classified.outcome in ("over-limit", "timeout"):
            return fix
        failed = failed or fix
    return failed


def try_delegate(before: Attempt, session: SandboxSession) -> tuple[Fix | None, float | None]:
    """XNNPACK as the remedy for a slow program, and the program's time with it."""
    for change in delegate.changes(before.source):
        after = session.attempt(change.source, timed=True)
        if before.timing and after.timing and WRONG_OUTPUT.is_gone_from(after):
            is_faster = after.timing.program_ms * _LEAST_SPEEDUP < before.timing.program_ms
            fix = Fix(
                "delegate", change.diff, True, session.runtime.name, difference=after.difference
            )
            return fix if is_faster else None, after.timing.program_ms
    return None, None


def newer_release(old: Run, new: Run, script_diff: str, theirs: Version | None) -> Fix:
    """The upgrade as a fix, from two finished runs. `script_diff` is what the newer one needed."""
    reason = new.reason if new.outcome == "not-reproduced" else f"It fails on {new.release} too."
    if theirs and theirs >= Version(new.release):
        reason = "The report names that release, or a later one."
    if theirs and theirs.release[:2] > Version(old.release).release[:2]:
        reason = reason or "The report names a later release, which may have the fix already."
    verified = new.outcome == "not-reproduced" and not reason and new.difference is not None
    diff = [f"-executorch=={old.release}", f"+executorch=={new.release}", script_diff]
    return Fix(
        "newer-release",
        "\n".join(filter(None, diff)),
        verified,
        release=new.release,
        reason=reason,
        planned_bytes=new.planned_bytes,
        difference=new.difference,
    )


def _replaying(call: Call | None) -> Callable[[object], Call | None]:
    return lambda _: call


def _why_unverified(
    remedy: str,
    before: Attempt,
    after: Attempt,
    classified: AttemptOutcome,
    session: SandboxSession,
) -> str:
    if remedy == "dynamic-shapes" and after.program and session.plans_too_much(after):
        planned = in_units(after.program.planned_bytes)
        return (
            f"With this change the program plans {planned} of memory, all of it reserved at load. "
            "Choose a smaller maximum, and pass the input in pieces."
        )
    if classified.outcome == "output-mismatch":
        return "With this change it runs, but its output differs from eager PyTorch's."
    if classified.outcome == "different-failure":
        return classified.reason or "With this change it fails in another way."
    if classified.outcome != "not-reproduced":
        return classified.reason or "With this change it still fails."
    if after.cut_short and not before.cut_short:
        return "With this change the script stops before its end."
    callers = {result.call for result in after.compared}
    if classified.reason or not callers or (after.replayed is not None and "app" not in callers):
        return classified.reason or "Its output was not compared with eager PyTorch's."
    return ""

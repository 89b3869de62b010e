"""Tries a remedy, and calls it verified only if the failure is gone and the output is right."""

from collections.abc import Callable, Iterable
from itertools import islice

from packaging.version import Version

from edgetriage.evidence.rerun import Fix, Run
from edgetriage.sandbox.attempt import Attempt, Call
from edgetriage.sandbox.classifier import AttemptClassifier, AttemptOutcome
from edgetriage.sandbox.isolation.limits import in_units
from edgetriage.sandbox.remedies.change import Change
from edgetriage.sandbox.search.symptom import is_only_made
from edgetriage.sandbox.session import SandboxSession

_MOST_TRIES = 4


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
            lowers=is_only_made(after),
        )
        if fix.verified or fix.lowers or classified.outcome in ("over-limit", "timeout"):
            return fix
        failed = failed or fix
    return failed


def newer_release(
    package: str, old: Run, new: Run, script_diff: str, theirs: Version | None
) -> Fix:
    """The upgrade as a fix, from two finished runs. `script_diff` is what the newer one needed."""
    reason = (
        new.reason
        if new.outcome == "not-reproduced" or new.lowered_only
        else f"It fails on {new.release} too."
    )
    if theirs and theirs >= Version(new.release):
        reason = "The report names that release, or a later one."
    if theirs and theirs.release[:2] > Version(old.release).release[:2]:
        reason = reason or "The report names a later release, which may have the fix already."
    verified = new.outcome == "not-reproduced" and not reason and new.difference is not None
    diff = [f"-{package}=={old.release}", f"+{package}=={new.release}", script_diff]
    return Fix(
        "newer-release",
        "\n".join(filter(None, diff)),
        verified,
        release=new.release,
        reason=reason,
        planned_bytes=new.planned_bytes,
        difference=new.difference,
        reference=new.reference or Fix.reference,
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
        planned = in_units(after.program.planned_bytes or 0)
        return (
            f"With this change the program plans {planned} of memory, all of it reserved at load. "
            "Choose a smaller maximum, and pass the input in pieces."
        )
    if classified.outcome == "output-mismatch":
        return "With this change it runs, but its output differs from the model's."
    if classified.outcome == "different-failure":
        return classified.reason or "With this change it fails in another way."
    if classified.outcome != "not-reproduced":
        return classified.reason or "With this change it still fails."
    if after.cut_short and not before.cut_short:
        return "With this change the script stops before its end."
    callers = {result.call for result in after.compared}
    if classified.reason or not callers or (after.replayed is not None and "app" not in callers):
        return classified.reason or "Its output was not compared with the model's."
    return ""

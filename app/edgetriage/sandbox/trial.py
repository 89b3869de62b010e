"""Runs the script on one release, replays the app's call, and tries the remedy."""

from dataclasses import dataclass, replace

from edgetriage.evidence.rerun import Fix, Run, Stage
from edgetriage.sandbox.classifier import AttemptClassifier, AttemptOutcome
from edgetriage.sandbox.remedies.change import Change, diff_of
from edgetriage.sandbox.remedies.proof import try_changes, try_remedy
from edgetriage.sandbox.replay import ReportedCall, current_findings, describe_call
from edgetriage.sandbox.session import Attempt, SandboxSession
from edgetriage.script import Snippet


@dataclass(frozen=True)
class Trial:
    snippet: Snippet
    run: Run
    missing: tuple[str, ...] = ()
    remedy: str | None = None
    fix: Fix | None = None


def run_trial(
    snippet: Snippet, session: SandboxSession, classifier: AttemptClassifier, *, try_fix: bool
) -> Trial:
    reported_call = ReportedCall.of(classifier.thread, classifier.reported)
    attempt = session.attempt(
        snippet.code, lambda program: next(iter(reported_call.calls(program)), None), portable=True
    )
    classified = classifier.classify(attempt, session)
    remedy = _remedy(classified, classifier)
    fix = None
    if remedy and try_fix:
        # Where the snippet makes the failing call itself, our own log tells its shape.
        ours = ReportedCall(current_findings(classified.seen) if classified.seen else ())
        program = attempt.program
        calls = (reported_call.calls(program) or ours.calls(program)) if program else []
        fix = try_remedy(remedy, attempt, calls, session, classifier)
    return Trial(
        snippet,
        _summary(attempt, classified, reported_call, session),
        classified.missing,
        remedy,
        fix,
    )


def run_with_old_apis(
    written: Snippet,
    updated: Snippet,
    session: SandboxSession,
    classifier: AttemptClassifier,
    *,
    try_fix: bool,
) -> Trial:
    """Runs a script about a moved or removed API as written, and tries its repair as the fix."""
    attempt = session.attempt(written.code, lambda _: None)
    classified = classifier.classify(attempt, session)
    if classified.outcome == "reproduced":
        changes = [Change(updated.code, diff_of(written.code, updated.code))] if try_fix else []
        fix = try_changes("update-api", attempt, changes, session, classifier)
    elif classified.outcome in ("different-failure", "cannot-run-here"):
        # Another old API may have stopped it first.
        trial = run_trial(updated, session, classifier, try_fix=try_fix)
        reason = f"{trial.run.reason} That is with its old APIs replaced.".lstrip()
        return replace(trial, run=replace(trial.run, reason=reason))
    else:
        fix = None
    run = _summary(attempt, classified, ReportedCall(), session)
    return Trial(written, run, classified.missing, "update-api", fix)


def _remedy(classified: AttemptOutcome, classifier: AttemptClassifier) -> str | None:
    if classified.outcome == "reproduced" and classified.shared:
        return classifier.knowledge.failures[classified.shared.id].remedy
    wrong_numbers = classified.outcome == "output-mismatch" and classifier.is_reported(
        classified.outcome
    )
    return "eval-mode" if wrong_numbers else None


def _summary(
    attempt: Attempt,
    classified: AttemptOutcome,
    reported_call: ReportedCall,
    session: SandboxSession,
) -> Run:
    program, replayed = attempt.program, attempt.replayed
    caveats = []
    if classified.outcome == "not-reproduced" and attempt.cut_short:
        caveats.append("The script stopped after building its program, for want of a file or name.")
    if classified.outcome == "not-reproduced" and reported_call.names_sizes and replayed is None:
        caveats.append("The log's sizes fit none of its inputs: the app may load another export.")
    was_called = replayed is not None and bool(attempt.results)
    return Run(
        release=session.runtime.release,
        torch=session.runtime.torch,
        outcome=classified.outcome,
        reason=" ".join(filter(None, [classified.reason, *caveats])),
        stage=_stage(attempt),
        error=_error_line(attempt, classified),
        status=_status(classified),
        output=attempt.output,
        operators=program.operators if program else (),
        delegates=program.delegates if program else (),
        inputs=tuple(map(str, program.inputs)) if program else (),
        planned_bytes=program.planned_bytes if program else None,
        replayed=describe_call(replayed or (), program) if program and was_called else "",
        difference=attempt.difference,
        portable_difference=attempt.portable.difference if attempt.portable else None,
    )


def _stage(attempt: Attempt) -> Stage:
    if attempt.foreign_backends:
        return "load"
    return "done" if attempt.finished and attempt.results else attempt.stage


def _error_line(attempt: Attempt, classified: AttemptOutcome) -> str:
    findings = current_findings(classified.seen) if classified.seen else ()
    for finding in filter(None, (classified.shared, *findings)):
        if finding.evidence:
            lines, facts = sorted({hit.text for hit in finding.evidence}), finding.facts.values()
            return min(lines, key=lambda line: (-sum(fact in line for fact in facts), len(line)))
    return attempt.error.summary if attempt.error else ""


def _status(classified: AttemptOutcome) -> str:
    statuses = classified.seen.statuses if classified.seen else ()
    return f"{statuses[-1].code:#x}" if statuses else ""

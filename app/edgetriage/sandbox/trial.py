"""Runs the script on one release, replays the app's call, and tries the remedy."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from edgetriage.evidence.rerun import Fix, Run, Stage
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.classifier import AttemptClassifier, AttemptOutcome
from edgetriage.sandbox.comparison import conclusion_of, reference_of, what_matches
from edgetriage.sandbox.culprit.search import Search, SearchResult
from edgetriage.sandbox.culprit.symptom import WRONG_OUTPUT, Symptom
from edgetriage.sandbox.remedies import off_delegate
from edgetriage.sandbox.remedies.change import Change, diff_of
from edgetriage.sandbox.remedies.proof import try_changes, try_remedy
from edgetriage.sandbox.replay import ReportedCall, current_findings, describe_call
from edgetriage.sandbox.session import SandboxSession
from edgetriage.script import Snippet
from edgetriage.script.values import quoted

_FAULTS_OF_THE_CALL = ("input-", "static-input-", "missing-inputs", "method-not-found")
_MOST_METHODS = 4
_PRINTED_LINES = 10


@dataclass(frozen=True)
class Trial:
    snippet: Snippet
    run: Run
    missing: tuple[str, ...] = ()
    remedy: str | None = None
    fix: Fix | None = None
    search: SearchResult | None = None
    substitutes: tuple[str, ...] = ()


def run_trial(
    snippet: Snippet,
    session: SandboxSession,
    classifier: AttemptClassifier,
    *,
    try_fix: bool,
    progress: Callable[[str], None] = lambda _: None,
) -> Trial:
    """With `try_fix`, a failure gets its known remedy tried, or else its culprit searched for."""
    reported_call = ReportedCall.of(classifier.thread, classifier.reported)
    attempt = session.attempt(
        snippet.code, lambda program: next(iter(reported_call.calls(program)), None), portable=True
    )
    classified = classifier.classify(attempt, session)
    remedy = _remedy(attempt, classified, classifier)
    fix = search = None
    if remedy and try_fix:
        # Where the snippet makes the failing call itself, our own log tells its shape.
        ours = ReportedCall(current_findings(classified.seen) if classified.seen else ())
        program = attempt.program
        calls = (reported_call.calls(program) or ours.calls(program)) if program else []
        fix = try_remedy(remedy, attempt, calls, session, classifier)
    if try_fix and fix is None and session.limits.search_seconds:
        search = _search(snippet, attempt, classified, session, progress)
    if search and search.xnnpack_targets:
        progress("Trying the model with that operator off the delegate")
        changes = off_delegate.changes(snippet.code, search.xnnpack_targets)
        fix = try_changes("off-delegate", attempt, changes, session, classifier)
    run = _summary(attempt, classified, reported_call, session)
    return Trial(snippet, run, classified.missing, remedy, fix, search, _substitutes(attempt))


def _search(
    snippet: Snippet,
    attempt: Attempt,
    classified: AttemptOutcome,
    session: SandboxSession,
    progress: Callable[[str], None],
) -> SearchResult | None:
    """Searches the graph, unless the failure lies in the call, the export or the quantization."""
    error, mismatch = classified.error, attempt.mismatch
    cases: tuple[int, ...]
    findings = current_findings(classified.seen) if classified.seen else ()
    if (
        classified.outcome == "output-mismatch"
        and mismatch
        and mismatch.wrong
        and not mismatch.cause
    ):
        symptom, cases = WRONG_OUTPUT, (mismatch.case,) if mismatch.case is not None else ()
    elif error and error.step.call != "app" and not error.step.eager_error:
        symptom, cases = Symptom.of_error(error), error.step.cases
    else:
        return None
    if any(finding.id.startswith(_FAULTS_OF_THE_CALL) for finding in findings):
        return None
    result = None
    for case in cases[:_MOST_METHODS]:
        again = partial(session.attempt, snippet.code, stop_before=case)
        result = Search(session, symptom, case, progress).run(snippet, again)
        if result.culprit:
            break
    return result


def _substitutes(attempt: Attempt) -> tuple[str, ...]:
    built = {event.name for event in attempt.substitutes if event.kind == "config"}
    return tuple(
        f"{quoted(name)}, built from the library's default configuration for it"
        if name in built
        else quoted(name)
        for name in dict.fromkeys(event.name for event in attempt.substitutes)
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
    attempt = session.attempt(written.code)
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


def _remedy(
    attempt: Attempt, classified: AttemptOutcome, classifier: AttemptClassifier
) -> str | None:
    if classified.outcome == "reproduced" and classified.shared:
        return classifier.knowledge.failures[classified.shared.id].remedy
    if classified.outcome == "output-mismatch" and classifier.is_reported(classified.outcome):
        cause = attempt.mismatch.cause if attempt.mismatch else None
        return {"export": "eval-mode", "state": "initial-state"}.get(cause or "")
    return None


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
    callers = [*(r.call for r in attempt.results), *(e.step.call for e in attempt.errors)]
    was_called = replayed is not None and "app" in callers
    mismatch = attempt.mismatch if classified.outcome == "output-mismatch" else None
    return Run(
        release=session.runtime.release,
        torch=session.runtime.torch,
        outcome=classified.outcome,
        reason=" ".join(filter(None, [classified.reason, *caveats])),
        stage=classified.error.step.stage if classified.error else _stage(attempt),
        error=_error_line(classified),
        status=_status(classified),
        output=classified.error.output if classified.error else attempt.output,
        operators=program.operators if program else (),
        delegates=program.delegates if program else (),
        inputs=tuple(map(str, program.inputs)) if program else (),
        planned_bytes=program.planned_bytes if program else None,
        replayed=describe_call(replayed or (), program) if program and was_called else "",
        difference=attempt.difference,
        portable_difference=attempt.portable.difference if attempt.portable else None,
        matches=what_matches(attempt) if classified.outcome == "not-reproduced" else "",
        differs_from=reference_of(mismatch) if mismatch else "",
        conclusion=conclusion_of(mismatch) if mismatch else "",
        eager_error=classified.error.step.eager_error if classified.error else "",
        worst=(mismatch.worst or ()) if mismatch else (),
        printed="\n".join(attempt.printed.strip().split("\n")[-_PRINTED_LINES:]),
    )


def _stage(attempt: Attempt) -> Stage:
    if attempt.foreign_backends:
        return "load"
    return "done" if attempt.finished and attempt.results else attempt.stage


def _error_line(classified: AttemptOutcome) -> str:
    findings = current_findings(classified.seen) if classified.seen else ()
    for finding in filter(None, (classified.shared, *findings)):
        if finding.evidence:
            lines, facts = sorted({hit.text for hit in finding.evidence}), finding.facts.values()
            return min(lines, key=lambda line: (-sum(fact in line for fact in facts), len(line)))
    error = classified.error
    # A pass manager's own message names only the pass.
    return (error.event.root or error.event.summary) if error else ""


def _status(classified: AttemptOutcome) -> str:
    statuses = classified.seen.statuses if classified.seen else ()
    return f"{statuses[-1].code:#x}" if statuses else ""

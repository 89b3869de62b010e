"""Runs the script on one release, replays the app's call, and tries the remedy."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from edgetriage.evidence.rerun import FAILURES, Fix, Run, Stage, Timing
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.classifier import AttemptClassifier, AttemptOutcome
from edgetriage.sandbox.comparison import (
    conclusion_of,
    reference_of,
    what_matches,
    what_was_not_tried,
)
from edgetriage.sandbox.culprit.search import Search, SearchResult
from edgetriage.sandbox.culprit.symptom import WRONG_OUTPUT, Symptom
from edgetriage.sandbox.remedies import off_delegate
from edgetriage.sandbox.remedies.change import Change, diff_of
from edgetriage.sandbox.remedies.proof import try_changes, try_delegate, try_remedy
from edgetriage.sandbox.replay import ReportedCall, current_findings, describe_call
from edgetriage.sandbox.session import SandboxSession
from edgetriage.script import Command, Snippet
from edgetriage.script.values import quoted

Effort = Literal["run", "remedy", "search", "search-if-reported"]
"""What follows a failure: nothing, its known remedy, or where there is none the search."""
_MOST_METHODS = 4
_PRINTED_LINES = 10
# The runtime's exception has only a code. It logs the cause first, and then each caller's failure.
_RUNTIME_LINE = re.compile(
    r"^\[(?!cpuinfo|threadpool)[\w.]+:\d+\] (?!InternalConsistency).+", re.MULTILINE
)


@dataclass(frozen=True)
class Trial:
    snippet: Snippet
    run: Run
    attempt: Attempt = field(default_factory=lambda: Attempt(""))
    missing: tuple[str, ...] = ()
    is_reported: bool = False
    """It shows the reporter's failure."""
    is_assumed: bool = False
    mistake: str = ""
    doubt: str = ""
    symptom: Symptom | None = None
    remedy: str | None = None
    fix: Fix | None = None
    search: SearchResult | None = None
    timing: Timing | None = None

    @property
    def untried(self) -> tuple[str, ...]:
        return what_was_not_tried(self.attempt)

    @property
    def substitutes(self) -> tuple[str, ...]:
        events = self.attempt.substitutes
        built = {event.name for event in events if event.kind == "config"}
        return tuple(
            f"{quoted(name)}, built from the library's default configuration for it"
            if name in built
            else quoted(name)
            for name in dict.fromkeys(event.name for event in events)
        )


def run_trial(
    snippet: Snippet,
    session: SandboxSession,
    classifier: AttemptClassifier,
    effort: Effort,
    progress: Callable[[str], None] = lambda _: None,
) -> Trial:
    reported_call = ReportedCall.of(classifier.thread, classifier.reported, classifier.knowledge)
    attempt, classified = _attempt_commands(snippet, session, classifier, reported_call)
    trial = _trial_of(snippet, attempt, classified, reported_call, session, classifier)
    if effort == "run" or (effort == "search-if-reported" and not trial.is_reported):
        return trial
    if trial.timing and not trial.timing.delegated_operators and trial.symptom is None:
        progress("Timing the model with XNNPACK")
        fix, milliseconds = try_delegate(attempt, session)
        return replace(trial, fix=fix, timing=replace(trial.timing, delegated_ms=milliseconds))
    fix = search = None
    if trial.remedy:
        # Where the snippet makes the failing call itself, our own log tells its shape.
        seen = current_findings(classified.seen) if classified.seen else ()
        ours, program = ReportedCall(seen, miscounted=reported_call.miscounted), attempt.program
        calls = (reported_call.calls(program) or ours.calls(program)) if program else []
        fix = try_remedy(trial.remedy, attempt, calls, session, classifier)
    if effort != "remedy" and fix is None and session.limits.search_seconds:
        search = _search(snippet, attempt, classified, session, progress)
    if search and search.xnnpack_targets:
        progress("Trying the model with that operator off the delegate")
        changes = off_delegate.changes(snippet.code, search.xnnpack_targets)
        fix = try_changes("off-delegate", attempt, changes, session, classifier)
    return replace(trial, fix=fix, search=search)


def _attempt_commands(
    snippet: Snippet, session: SandboxSession, classifier: AttemptClassifier, call: ReportedCall
) -> tuple[Attempt, AttemptOutcome]:
    """Runs each command line until one shows the failure, and leaves the session on the worst."""

    def attempt_with(command: Command) -> tuple[Attempt, AttemptOutcome]:
        session.command = command
        attempt = session.attempt(
            snippet.code,
            lambda program: next(iter(call.calls(program)), None),
            portable=True,
            timed=classifier.complaint.is_about_speed or session.project is not None,
        )
        return attempt, classifier.classify(attempt, session)

    commands, ranks = snippet.commands or (Command(),), []
    for command in commands:
        attempt, classified = attempt_with(command)
        if classifier.is_reported(classified.outcome) or attempt.cap:
            return attempt, classified
        ranks.append((classified.outcome in FAILURES, classified.outcome != "not-reproduced"))
    if ranks[-1] == max(ranks):
        return attempt, classified
    return attempt_with(commands[ranks.index(max(ranks))])


def _trial_of(
    snippet: Snippet,
    attempt: Attempt,
    classified: AttemptOutcome,
    reported_call: ReportedCall,
    session: SandboxSession,
    classifier: AttemptClassifier,
) -> Trial:
    error = classified.error if classified.outcome in FAILURES else None
    symptom = Symptom.of_error(error) if error else None
    timed = attempt.timing.model_dump(exclude={"event"}) if attempt.timing else None
    return Trial(
        snippet,
        _summary(attempt, classified, reported_call, session),
        attempt,
        classified.missing,
        classifier.is_reported(classified.outcome),
        classified.is_assumed,
        classified.mistake,
        classified.doubt,
        WRONG_OUTPUT if classified.outcome == "output-mismatch" else symptom,
        _remedy(attempt, classified, classifier),
        timing=Timing(release=session.runtime.name, **timed) if timed else None,
    )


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
    if (
        classified.outcome == "output-mismatch"
        and mismatch
        and mismatch.wrong
        and not mismatch.cause
    ):
        symptom, cases = WRONG_OUTPUT, (mismatch.case,) if mismatch.case is not None else ()
    elif (
        error
        and classified.outcome in FAILURES
        and not (error.step.misfit or error.step.eager_error)
    ):
        symptom, cases = Symptom.of_error(error), error.step.cases
    else:
        return None
    result = None
    for case in cases[:_MOST_METHODS]:
        again = partial(session.attempt, snippet.code, stop_before=case)
        result = Search(session, symptom, case, progress).run(snippet, again)
        if result.culprit:
            break
    return result


def run_with_old_apis(
    written: Snippet,
    updated: Snippet,
    session: SandboxSession,
    classifier: AttemptClassifier,
    effort: Effort,
) -> Trial:
    """Runs a script about a moved or removed API as written, and tries its repair as the fix."""
    attempt, classified = _attempt_commands(written, session, classifier, ReportedCall())
    if classified.outcome in ("different-failure", "cannot-run-here"):
        # Another old API may have stopped it first.
        trial = run_trial(updated, session, classifier, effort)
        reason = f"{trial.run.reason} That is with its old APIs replaced.".lstrip()
        return replace(trial, run=replace(trial.run, reason=reason))
    trial = _trial_of(written, attempt, classified, ReportedCall(), session, classifier)
    changes = [Change(updated.code, diff_of(written.code, updated.code))]
    is_wanted = classified.outcome == "reproduced" and effort != "run"
    fix = try_changes("update-api", attempt, changes, session, classifier) if is_wanted else None
    return replace(trial, remedy="update-api", fix=fix)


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
        differs_in=mismatch.part_name if mismatch and mismatch.part != "output" else "",
        command=str(session.command),
        tests_passed=attempt.tests.passed if attempt.tests else 0,
        build=session.runtime.build,
    )


def _stage(attempt: Attempt) -> Stage:
    if attempt.foreign_backends:
        return "load"
    return "done" if attempt.finished and attempt.results else attempt.stage


def _error_line(classified: AttemptOutcome) -> str:
    if (error := classified.error) is None:
        return ""
    # A pass manager's own message names only the pass.
    raised = error.event.root or error.event.summary
    if raised and error.step.stage not in ("load", "execute"):
        return raised
    findings = current_findings(classified.seen) if classified.seen else ()
    for finding in filter(None, (classified.shared, *findings)):
        if finding.evidence:
            lines, facts = sorted({hit.text for hit in finding.evidence}), finding.facts.values()
            return min(lines, key=lambda line: (-sum(fact in line for fact in facts), len(line)))
    logged = _RUNTIME_LINE.search(error.output)
    return logged[0] if logged else raised


def _status(classified: AttemptOutcome) -> str:
    statuses = classified.seen.statuses if classified.seen else ()
    return f"{statuses[-1].code:#x}" if statuses else ""

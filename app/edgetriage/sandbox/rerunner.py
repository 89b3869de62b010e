"""Re-runs a report on the releases that suit it, and combines the results."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from packaging.version import InvalidVersion, Version

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.rerun import Fix, Outcome, Releases, Rerun, Run
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.masking import mask
from edgetriage.report.thread import Thread
from edgetriage.sandbox.classifier import NEEDS_MORE, NEEDS_PACKAGE, AttemptClassifier, are_packages
from edgetriage.sandbox.culprit.releases import bisect_releases
from edgetriage.sandbox.culprit.search import SearchResult
from edgetriage.sandbox.culprit.symptom import is_sound
from edgetriage.sandbox.isolation import bubblewrap
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import Limits, SandboxUnavailable
from edgetriage.sandbox.isolation.process import check_isolation
from edgetriage.sandbox.remedies.change import diff_of
from edgetriage.sandbox.remedies.proof import newer_release
from edgetriage.sandbox.runtimes.catalogue import Runtime, choose, installed, parse_release
from edgetriage.sandbox.session import open_session
from edgetriage.sandbox.trial import Trial, run_trial, run_with_old_apis
from edgetriage.script import Missing, Snippet, SnippetTooLarge, find_snippet

_NO_RUNTIME = "No ExecuTorch release has been added: run `edgetriage runtimes add 1.5.1 --models`."
_OTHER_PROJECT = "The sandbox runs ExecuTorch, and this project's pack does not ask for re-runs."
_NO_SCRIPT = "the Python that builds and exports the model, with its example inputs"
_INCONCLUSIVE: tuple[Outcome, ...] = ("cannot-run-here", "incomplete", "unavailable")


def rerun(
    thread: Thread,
    diagnosis: Diagnosis,
    knowledge: Knowledge,
    *,
    version: str | None = None,
    runtimes: Sequence[Runtime] | None = None,
    limits: Limits = Limits(),  # noqa: B008 (frozen)
    progress: Callable[[str], None] | None = None,
) -> Rerun:
    """Runs the reporter's script. `version` stands in for the release that the report names.

    The default for `runtimes` includes edgetriage's own environment, which a service must not use.
    """
    if not knowledge.packs[diagnosis.pack].settings.reruns:
        return Rerun("cannot-run-here", reason=_OTHER_PROJECT)
    runtimes = installed() if runtimes is None else runtimes
    named = parse_release(version) if version else _named_release(diagnosis)
    classifier = AttemptClassifier(thread, diagnosis, knowledge)
    try:
        result = _rerun(classifier, named, runtimes, limits, progress or (lambda _: None))
    except SnippetTooLarge as error:
        result = Rerun("over-limit", reason=f"It was not run: {error}.")
    return Rerun.from_json(_masked(result.to_json()))


def rerun_on(
    runtime: Runtime,
    thread: Thread,
    diagnosis: Diagnosis,
    knowledge: Knowledge,
    minimal: str | None,
) -> Run | None:
    """Runs a report's minimal script, or else its own, on one release, and tries no fix."""
    if minimal:
        snippet: Snippet | None = Snippet(minimal, minimal, (), Missing(), ())
    else:
        snippet = find_snippet(thread, runtime.release, installed=runtime.modules())
    if not (snippet and snippet.complete):
        return None
    classifier = AttemptClassifier(thread, diagnosis, knowledge)
    return _trial(snippet, runtime, classifier, Limits(), lambda _: None, try_fix=False).run


def why_unavailable(runtimes: Sequence[Runtime] | None = None) -> str | None:
    """Why no snippet could run on this host, with the remedy, or None if they can."""
    try:
        bubblewrap.tool("bwrap")
        runtimes = installed() if runtimes is None else runtimes
        for interpreter in [runtime.interpreter for runtime in runtimes] or [Interpreter.current()]:
            check_isolation(interpreter)
    except SandboxUnavailable as error:
        return str(error)
    return None if runtimes else _NO_RUNTIME


def _rerun(
    classifier: AttemptClassifier,
    named: Version | None,
    runtimes: Sequence[Runtime],
    limits: Limits,
    progress: Callable[[str], None],
) -> Rerun:
    runtimes = [runtime for runtime in runtimes if not runtime.build]
    if not runtimes:
        snippet = find_snippet(classifier.thread)
        if snippet and snippet.complete:
            return Rerun("unavailable", reason=why_unavailable(runtimes) or _NO_RUNTIME)
        return _not_runnable(snippet)
    trials: list[Trial] = []
    for runtime in choose(runtimes, named, before=_version(classifier.reported.runtime.before)):
        snippet = find_snippet(classifier.thread, runtime.release, installed=runtime.modules())
        if not (snippet and snippet.complete):
            continue
        progress(f"Running on executorch {runtime.release}")
        is_settled = any(trial.search or (trial.fix and trial.fix.verified) for trial in trials)
        trials.append(
            _trial(snippet, runtime, classifier, limits, progress, try_fix=not is_settled)
        )
        if trials[-1].run.outcome in ("timeout", "over-limit"):
            break
    if not trials:
        return _not_runnable(snippet)
    result = _combine(trials, classifier, named)
    searched = next((trial for trial in trials if trial.search), None)
    if searched is None or (search := searched.search) is None:
        return result
    return replace(
        result,
        culprit=search.culprit,
        minimal=search.minimal,
        releases=_releases(search, searched.run.release, runtimes, limits, progress),
        search_note=search.note,
        lowerings=search.lowerings,
    )


def _releases(
    search: SearchResult,
    bad: str,
    runtimes: Sequence[Runtime],
    limits: Limits,
    progress: Callable[[str], None],
) -> Releases | None:
    if (script := search.minimal) is None:
        return None
    by_release = {runtime.release: runtime for runtime in runtimes}
    deadline = time.monotonic() + limits.search_seconds

    def has_fault(release: str) -> bool | None:
        if time.monotonic() > deadline:
            return None
        progress(f"Running the minimal script on executorch {release}")
        with (
            suppress(SandboxUnavailable),
            open_session(by_release[release], limits, script) as session,
        ):
            attempt = session.attempt(script)
            if search.symptom.is_in(attempt) or is_sound(attempt):
                return not is_sound(attempt)
        return None

    return bisect_releases(list(by_release), bad, has_fault)


def _trial(
    snippet: Snippet,
    runtime: Runtime,
    classifier: AttemptClassifier,
    limits: Limits,
    progress: Callable[[str], None],
    *,
    try_fix: bool,
) -> Trial:
    written = None
    if "update-api" in classifier.remedies:
        written = find_snippet(
            classifier.thread, runtime.release, installed=runtime.modules(), keep_apis=True
        )
    try:
        with open_session(runtime, limits, snippet.code) as session:
            if written and written.code != snippet.code:
                return run_with_old_apis(written, snippet, session, classifier, try_fix=try_fix)
            return run_trial(snippet, session, classifier, try_fix=try_fix, progress=progress)
    except SandboxUnavailable as error:
        return Trial(snippet, Run(runtime.release, runtime.torch, "unavailable", str(error)))


def _not_runnable(snippet: Snippet | None) -> Rerun:
    if snippet is None:
        return Rerun("incomplete", reason="The report has no export script.", missing=(_NO_SCRIPT,))
    missing, modules = snippet.missing.items(), snippet.missing.modules
    only_packages = len(missing) == len(modules) and are_packages(modules)
    return Rerun(
        "cannot-run-here" if only_packages else "incomplete",
        reason=NEEDS_PACKAGE if only_packages else NEEDS_MORE,
        missing=missing,
        repairs=snippet.repairs,
        snippet=snippet.code,
    )


def _combine(
    trials: Sequence[Trial], classifier: AttemptClassifier, named: Version | None
) -> Rerun:
    """One result, from the run that shows the reported failure, or else the first conclusive."""
    deciding = min(
        trials,
        key=lambda trial: (
            not classifier.is_reported(trial.run.outcome),
            trial.run.outcome in _INCONCLUSIVE,
        ),
    )
    run = deciding.run
    return Rerun(
        run.outcome,
        output=run.output,
        reason=run.reason,
        operators=run.operators,
        fix=_best_fix(deciding, trials, classifier, named),
        missing=deciding.missing,
        repairs=deciding.snippet.repairs,
        snippet=deciding.snippet.code,
        runs=tuple(trial.run for trial in trials),
        reported_release=str(named or ""),
        random_weights=deciding.substitutes,
    )


def _best_fix(
    deciding: Trial, trials: Sequence[Trial], classifier: AttemptClassifier, named: Version | None
) -> Fix | None:
    fixes = [trial.fix for trial in trials if trial.fix]
    old, new = deciding.run, trials[-1].run
    if old is not new and classifier.is_reported(old.outcome):
        advised = deciding.remedy == "newer-release" and classifier.is_reported(new.outcome)
        if advised or new.outcome == "not-reproduced":
            script_diff = diff_of(deciding.snippet.code, trials[-1].snippet.code)
            fixes.append(newer_release(old, new, script_diff, named))
    # Of two that work, an upgrade is better than a way round the fault.
    return max(
        fixes,
        key=lambda fix: (fix.verified, fix.verified and fix.remedy != "off-delegate"),
        default=None,
    )


def _named_release(diagnosis: Diagnosis) -> Version | None:
    named = diagnosis.environment
    return _version(named.get("exporter")) or _version(named.get("version"))


def _version(text: str | None) -> Version | None:
    try:
        return Version(text or "")
    except InvalidVersion:
        return None


def _masked(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _masked(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_masked(item) for item in value]
    return mask(value) if isinstance(value, str) else value

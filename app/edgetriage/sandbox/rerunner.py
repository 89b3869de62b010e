"""Re-runs a report on the releases that suit it, and combines the results."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from packaging.version import InvalidVersion, Version

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.rerun import FAILURES, Fix, Outcome, Releases, Rerun, Run
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.masking import map_strings, mask
from edgetriage.report.thread import Thread
from edgetriage.sandbox.classifier import NEEDS_MORE, NEEDS_PACKAGE, are_packages, how_to_add
from edgetriage.sandbox.isolation import bubblewrap
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import Limits, SandboxUnavailable
from edgetriage.sandbox.isolation.process import check_isolation
from edgetriage.sandbox.project import Project
from edgetriage.sandbox.projects import RUNTIME_KINDS, project_of
from edgetriage.sandbox.remedies.change import diff_of
from edgetriage.sandbox.remedies.proof import newer_release
from edgetriage.sandbox.runtimes.catalogue import (
    Runtime,
    RuntimeKind,
    choose,
    installed,
    parse_release,
)
from edgetriage.sandbox.trial import Trial
from edgetriage.sandbox.trials import Trials
from edgetriage.sandbox.verdict import is_assumed, mistake_in, untried, verdict_of
from edgetriage.script import Snippet, SnippetTooLarge, find_snippet

_NOT_ASKED_FOR = "This project's pack does not ask for re-runs."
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
    progress: Callable[[str], None] = lambda _: None,
) -> Rerun:
    """Runs the reporter's script. `version` stands in for the release that the report names.

    The default for `runtimes` includes edgetriage's own environment, which a service must not use.
    """
    if (project := project_of(knowledge.packs[diagnosis.pack])) is None:
        return Rerun("cannot-run-here", reason=_NOT_ASKED_FOR)
    runtimes = installed(project.runtime) if runtimes is None else runtimes
    named = parse_release(version) if version else _named_release(diagnosis)
    trials = _trials(project, runtimes, thread, diagnosis, knowledge, limits, progress)
    try:
        result = _rerun(trials, named)
    except SnippetTooLarge as error:
        result = Rerun("over-limit", reason=f"It was not run: {error}.")
    return masked(replace(result, project=project.runtime.title))


def rerun_on(
    runtime: Runtime, thread: Thread, diagnosis: Diagnosis, knowledge: Knowledge
) -> Run | None:
    """Runs a report's script on one runtime, if that is of its project, and tries no fix."""
    project = project_of(knowledge.packs[diagnosis.pack])
    if project is None or project.runtime is not runtime.kind:
        return None
    trials = _trials(project, [runtime], thread, diagnosis, knowledge, Limits(), lambda _: None)
    trial = trials.on(runtime, "run")
    return trial.run if trial else None


def why_unavailable(
    runtimes: Sequence[Runtime] | None = None, kind: RuntimeKind = RUNTIME_KINDS[0]
) -> str | None:
    """Why no snippet could run on this host, with the remedy, or None if they can."""
    try:
        bubblewrap.tool("bwrap")
        runtimes = installed(*RUNTIME_KINDS) if runtimes is None else runtimes
        for interpreter in [runtime.interpreter for runtime in runtimes] or [Interpreter.current()]:
            check_isolation(interpreter)
    except SandboxUnavailable as error:
        return str(error)
    return None if runtimes else kind.none_added


def _trials(
    project: Project,
    runtimes: Sequence[Runtime],
    thread: Thread,
    diagnosis: Diagnosis,
    knowledge: Knowledge,
    limits: Limits,
    progress: Callable[[str], None],
) -> Trials:
    def find(runtime: Runtime, keep_apis: bool) -> Snippet | None:
        modules = runtime.modules()
        return find_snippet(
            thread, project.api, runtime.release, installed=modules, keep_apis=keep_apis
        )

    own = [runtime for runtime in runtimes if runtime.kind is project.runtime]
    classifier = project.classifier(thread, diagnosis, knowledge)
    return Trials(project, own, find, classifier, limits, progress)


def _rerun(trials: Trials, named: Version | None) -> Rerun:
    classifier, releases = trials.classifier, trials.releases
    if not trials.runtimes:
        snippet = find_snippet(classifier.thread, trials.project.api)
        if snippet and snippet.complete:
            return Rerun("unavailable", reason=why_unavailable([], trials.project.runtime) or "")
        return _not_runnable(snippet, None)
    before = _version(classifier.reported.runtime.before)
    chosen = choose(releases, named, before=before)[::-1] if releases else []
    chosen += [runtime for runtime in trials.runtimes if runtime.build]
    trials.run_chosen(chosen)
    if not classifier.complaint.is_only_about_speed:
        trials.run_others()
    if not trials.done:
        return _not_runnable(trials.find(chosen[0], False), chosen[0])
    return combined(trials, chosen, named)


def _not_runnable(snippet: Snippet | None, runtime: Runtime | None) -> Rerun:
    if snippet is None:
        return Rerun("incomplete", reason="The report has no export script.", missing=(_NO_SCRIPT,))
    missing, modules = snippet.missing.items(), snippet.missing.modules
    only_packages = len(missing) == len(modules) and are_packages(modules)
    adding = how_to_add(modules, runtime) if runtime else ""
    return Rerun(
        "cannot-run-here" if only_packages else "incomplete",
        reason=f"{NEEDS_PACKAGE} {adding}".strip() if only_packages else NEEDS_MORE,
        missing=missing,
        repairs=snippet.repairs,
        snippet=snippet.code,
    )


def combined(trials: Trials, chosen: Sequence[Runtime], named: Version | None) -> Rerun:
    """One result, from the run that shows the reported failure, or else the most telling."""
    names = {runtime.name for runtime in chosen}
    # Another release counts only if it shows the reported failure: an old one has many others.
    telling = [t for name, t in trials.done.items() if name in names or t.is_reported]
    deciding = min(telling or trials.done.values(), key=_weight)
    is_a_fault = not (mistake_in(deciding) or deciding.run.eager_error)
    search = deciding.search
    is_dated = is_a_fault and (deciding.is_reported or bool(search and search.culprit))
    releases = trials.releases_with(deciding) if is_dated else None
    ordered = sorted(trials.done.values(), key=lambda t: (t.run.build, Version(t.run.release)))
    on_releases = [trial for trial in ordered if not trial.run.build]
    # A release that lacks the script's packages can neither confirm nor clear the fault.
    able = [
        trial for trial in on_releases if trial.run.outcome in FAILURES or trial.attempt.programs
    ]
    newest, run = (able or on_releases or ordered)[-1], deciding.run
    deciding = replace(deciding, is_assumed=is_assumed(deciding, newest, trials, named))
    verdict = verdict_of(deciding, newest, trials, releases, named)
    has_passed = verdict is not None and (verdict.passes_on or verdict.kind == "not-reproduced")
    return Rerun(
        run.outcome,
        output=run.output,
        reason=run.reason,
        operators=run.operators,
        fix=_best_fix(trials.project, deciding, newest, releases, named),
        missing=deciding.missing,
        repairs=deciding.snippet.repairs,
        snippet=deciding.snippet.code,
        runs=tuple(trial.run for trial in on_releases),
        reported_release=str(named or ""),
        random_weights=deciding.substitutes,
        culprit=search.culprit if search else None,
        minimal=search.minimal if search else None,
        releases=releases,
        search_note=search.note if search else "",
        lowerings=search.lowerings if search else 0,
        test=search.test if search else None,
        timing=deciding.timing,
        verdict=verdict,
        untried=untried(
            newest if run.outcome in FAILURES else deciding, trials.classifier.complaint
        )
        if has_passed
        else (),
        project=trials.project.runtime.title,
        builds=tuple(trial.run for trial in ordered if trial.run.build),
    )


def _weight(trial: Trial) -> tuple[bool, ...]:
    outcome = trial.run.outcome
    return (
        not trial.is_reported,
        outcome not in FAILURES,
        outcome in _INCONCLUSIVE,
        not trial.attempt.programs and outcome in _INCONCLUSIVE,
        bool(trial.run.build),
        not (trial.search and trial.search.culprit),
        not (trial.fix and trial.fix.verified),
    )


def _best_fix(
    project: Project,
    deciding: Trial,
    newest: Trial,
    releases: Releases | None,
    named: Version | None,
) -> Fix | None:
    fixes = [deciding.fix] if deciding.fix else []
    if deciding.is_reported and releases and releases.fixed_in:
        script_diff = diff_of(deciding.snippet.code, newest.snippet.code)
        package = project.runtime.distributions[0]
        fixes.append(newer_release(package, deciding.run, newest.run, script_diff, named))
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


def masked(result: Rerun) -> Rerun:
    return Rerun.from_json(map_strings(mask, result.to_json()))

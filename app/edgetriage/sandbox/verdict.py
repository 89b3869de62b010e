"""Decides what a maintainer can do with the issue, and lists what the re-run did not try."""

from collections.abc import Iterator

from packaging.version import Version

from edgetriage.evidence.rerun import FAILURES, Fix, Releases, RerunVerdict, Run
from edgetriage.sandbox.classifier import how_to_add
from edgetriage.sandbox.complaint import Complaint
from edgetriage.sandbox.trial import Trial
from edgetriage.sandbox.trials import Trials

# A remedy that works, and changes only how the script uses the project, shows whose mistake it is.
_MISTAKES = {
    "dynamic-shapes": "The export does not allow the size that it is given.",
    "eval-mode": "The model is exported in training mode.",
    "all-inputs": "The call does not pass the inputs that were exported.",
    "update-api": "It uses a name that has moved or is gone.",
    "initial-state": "It does not ask for its buffers' first values to be stored.",
    "delegate": "It lowers the model to no delegate.",
}
_IN_EXPORT = "That is in `torch.export`, before the model reaches this project."
_ASSUMED = "The report shows too little to tell whether that is the failure that it means."
_PLATFORMS = {"android": "Android", "ios": "iOS", "macos": "macOS", "windows": "Windows"}


def mistake_in(trial: Trial) -> str:
    """Our sentence on the script's own mistake, if the run has shown one."""
    fix: Fix | None = trial.fix
    mended = _MISTAKES.get(fix.remedy, "") if fix and fix.verified else ""
    return (mended or trial.mistake) if trial.is_reported else ""


def is_assumed(deciding: Trial, newest: Trial, trials: Trials, named: Version | None) -> bool:
    """Whether the report shows too little to tell that the deciding failure is its own."""
    # On the reporter's own release, a failure of the kind that they describe is very likely theirs.
    same = (t for t in trials.done.values() if t.is_reported and t.symptom == deciding.symptom)
    is_on_theirs = any(Version(trial.run.release) == named for trial in same)
    if deciding.run.outcome != "output-mismatch" or newest.is_reported:
        return deciding.is_assumed and not is_on_theirs
    # Old releases give many wrong values, and one of them must not close another's report.
    is_theirs = is_on_theirs and not trials.classifier.complaint.platform
    return not (is_theirs or trials.classifier.is_seen_by_the_reporter(deciding.attempt))


def verdict_of(
    deciding: Trial, newest: Trial, trials: Trials, releases: Releases | None, named: Version | None
) -> RerunVerdict | None:
    """None if the script did not get far enough for one."""
    run, last = deciding.run, newest.run
    if run.outcome not in FAILURES:
        return RerunVerdict("not-reproduced") if run.outcome == "not-reproduced" else None
    if mistake := mistake_in(deciding):
        return RerunVerdict("script-mistake", reason=mistake)
    if not deciding.is_reported:
        return RerunVerdict("other-failure", fails_on=run.name)
    if doubt := deciding.doubt or newest.doubt:
        return RerunVerdict("undecided", fails_on=run.name, reason=doubt)
    if run.build or newest.is_reported:
        notes = [_IN_EXPORT] * (run.stage == "export") + [_ASSUMED] * deciding.is_assumed
        return RerunVerdict("still-fails", run.build or last.name, reason=" ".join(notes))
    if not (releases and releases.fixed_in):
        return RerunVerdict("undecided", run.name, reason=_why_not_fixed(last, trials))
    last_bad = releases.tried[releases.tried.index(releases.fixed_in) - 1]
    if named and named >= Version(releases.fixed_in):
        return RerunVerdict("older-release-only", last_bad, releases.fixed_in)
    if deciding.is_assumed:
        return RerunVerdict("maybe-fixed", last_bad, releases.fixed_in)
    return RerunVerdict("fixed", last_bad, releases.fixed_in)


def _why_not_fixed(last: Run, trials: Trials) -> str:
    """`last` is the run on the newest release that could run the script."""
    newest = trials.releases[-1]
    if last.name == newest.name:
        told = "it fails in another way" if last.outcome in FAILURES else "the run is not clear"
        return f"On the newest release {told}."
    snippet = trials.find(newest, False)
    adding = how_to_add(snippet.missing.modules, newest) if snippet else ""
    lack = f", which lacks a package for it. {adding}" if adding else "."
    return f"The script did not run on {newest.name}, the newest release{lack}"


def untried(trial: Trial, complaint: Complaint) -> tuple[str, ...]:
    """Phrases for what a pass says nothing about. What the report is about comes first."""

    def phrases() -> Iterator[str]:
        if complaint.platform:
            yield f"{_PLATFORMS.get(complaint.platform, 'the device')}, which the report names"
        if "memory" in complaint.kinds:
            yield "memory use, which the report mentions"
        yield from trial.untried
        yield "other inputs"
        if trial.timing is None:
            yield "speed"
        yield "an app's own build of the runtime" if complaint.platform else "any device"

    return tuple(phrases())

"""Runs one script on the installed runtimes, and finds the releases that have the fault."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from packaging.version import Version

from edgetriage.evidence.rerun import FAILURES, Releases, Run
from edgetriage.sandbox.classifier import AttemptClassifier
from edgetriage.sandbox.isolation.limits import Limits, SandboxUnavailable
from edgetriage.sandbox.project import Project
from edgetriage.sandbox.runtimes import Runtime
from edgetriage.sandbox.search.releases import bisect_releases
from edgetriage.sandbox.session import OwnFolder, open_session
from edgetriage.sandbox.trial import Effort, Trial
from edgetriage.script import Snippet

SnippetFinder = Callable[[Runtime, bool], Snippet | None]
"""Gives the script for a runtime: repaired, or if told so with its old APIs as written."""
_STOPPED = ("timeout", "over-limit", "unavailable", "incomplete")


@dataclass
class Trials:
    project: Project
    runtimes: Sequence[Runtime]
    find: SnippetFinder
    classifier: AttemptClassifier
    limits: Limits
    progress: Callable[[str], None]
    own_folder: OwnFolder | None = None
    done: dict[str, Trial] = field(default_factory=dict)
    """By the runtime's name, in the order in which they ran."""

    @property
    def releases(self) -> list[Runtime]:
        return [runtime for runtime in self.runtimes if not runtime.build]

    @property
    def is_reproduced(self) -> bool:
        return any(trial.is_reported for trial in self.done.values())

    def run_chosen(self, chosen: Sequence[Runtime]) -> None:
        """The first to show the reported failure is searched, so the newest should be first."""
        for runtime in chosen:
            trial = self.on(runtime, "remedy" if self.is_reproduced else "search")
            if trial and trial.run.outcome in ("timeout", "over-limit"):
                break

    def run_others(self) -> None:
        """Looks for the reported failure on the remaining releases, from the newest back."""
        for runtime in reversed(self.releases):
            outcomes = {trial.run.outcome for trial in self.done.values()}
            if not (self.is_reproduced or outcomes.intersection(_STOPPED)):
                self.on(runtime, "search-if-reported")

    def on(self, runtime: Runtime, effort: Effort) -> Trial | None:
        """None if the script lacks something on that runtime."""
        if runtime.name not in self.done:
            snippet = self.find(runtime, False)
            if not (snippet and snippet.complete):
                return None
            self.progress(f"Running on {self.project.name} {runtime.name}")
            self.done[runtime.name] = self._run(snippet, runtime, effort)
        return self.done[runtime.name]

    def releases_with(self, failing: Trial) -> Releases | None:
        """Only the whole script can show that a fault is fixed: a part may pass without it."""
        bad, by_name = failing.run.release, {runtime.name: runtime for runtime in self.releases}
        if failing.symptom is None or failing.run.build:
            return None
        minimal = failing.search.minimal if failing.search else None
        deadline = time.monotonic() + self.limits.search_seconds

        def has_fault(name: str) -> bool | None:
            is_known = name in self.done and self._has_fault(self.done[name], failing) is not None
            if not is_known and time.monotonic() >= deadline:
                return None
            if minimal and not is_known and Version(name) < Version(bad):
                return self._minimal_has_fault(minimal, failing, by_name[name])
            trial = self.on(by_name[name], "run")
            return self._has_fault(trial, failing) if trial else None

        return bisect_releases(list(by_name), bad, has_fault)

    def _has_fault(self, trial: Trial, failing: Trial) -> bool | None:
        if trial.run.outcome in FAILURES:
            is_the_same = trial.is_reported and not trial.is_assumed and failing.is_reported
            return True if is_the_same or trial.symptom == failing.symptom else None
        return False if failing.symptom and failing.symptom.is_gone_from(trial.attempt) else None

    def _minimal_has_fault(self, script: str, failing: Trial, runtime: Runtime) -> bool | None:
        self.progress(f"Running the minimal script on {self.project.name} {runtime.name}")
        opened = open_session(self.project.guest, runtime, self.limits, script)
        with suppress(SandboxUnavailable), opened as session:
            attempt, symptom = session.attempt(script), failing.symptom
            if symptom and (symptom.is_in(attempt) or symptom.is_gone_from(attempt)):
                return symptom.is_in(attempt)
        return None

    def _run(self, snippet: Snippet, runtime: Runtime, effort: Effort) -> Trial:
        written = self.find(runtime, True) if "update-api" in self.classifier.remedies else None
        guest = self.project.guest
        try:
            with open_session(
                guest, runtime, self.limits, snippet.code, self.own_folder
            ) as session:
                runner = self.project.runner(session, self.classifier, self.progress)
                if written and written.code != snippet.code:
                    return runner.run_with_old_apis(written, snippet, effort)
                return runner.run(snippet, effort)
        except SandboxUnavailable as error:
            run = Run(
                runtime.release, runtime.torch, "unavailable", str(error), build=runtime.build
            )
            return Trial(snippet, run)

"""Runs the script on one release, and follows a failure up with a search or a remedy."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal

from edgetriage.evidence.rerun import FAILURES, Fix, Run, Stage, Timing
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.classifier import AttemptClassifier, AttemptOutcome
from edgetriage.sandbox.comparison import reference_of, what_matches
from edgetriage.sandbox.complaint import current_findings
from edgetriage.sandbox.remedies.change import Change, diff_of
from edgetriage.sandbox.remedies.proof import try_changes
from edgetriage.sandbox.search.search import Search, SearchResult
from edgetriage.sandbox.search.symptom import RUNNING, WRONG_OUTPUT, Symptom, is_only_made
from edgetriage.sandbox.session import SandboxSession
from edgetriage.script import Command, Snippet
from edgetriage.script.values import quoted

Effort = Literal["run", "remedy", "search", "search-if-reported"]
"""What follows a failure: nothing, its known remedy, or where there is none the search."""
_MOST_METHODS = 4
_PRINTED_LINES = 10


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
    fix: Fix | None = None
    search: SearchResult | None = None
    timing: Timing | None = None
    untried: tuple[str, ...] = ()
    """Phrases for the ways of using the program that were left out."""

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


class TrialRunner(ABC):
    """Each project's subclass adds its own calls, words and remedies."""

    search: ClassVar[type[Search]]

    def __init__(
        self,
        session: SandboxSession,
        classifier: AttemptClassifier,
        progress: Callable[[str], None] = lambda _: None,
    ) -> None:
        self.session, self.classifier, self.progress = session, classifier, progress

    @abstractmethod
    def untried(self, attempt: Attempt) -> tuple[str, ...]:
        """Phrases for the ways of using the program that the attempt left out."""

    def attempt(self, code: str) -> Attempt:
        return self.session.attempt(code)

    def follow_up(self, trial: Trial, classified: AttemptOutcome, effort: Effort) -> Trial:
        if effort == "remedy" or not self.session.limits.search_seconds:
            return trial
        return replace(trial, search=self._search(trial, classified))

    def run(self, snippet: Snippet, effort: Effort) -> Trial:
        trial, classified = self._first_trial(snippet)
        if effort == "run" or (effort == "search-if-reported" and not trial.is_reported):
            return trial
        return self.follow_up(trial, classified, effort)

    def run_with_old_apis(self, written: Snippet, updated: Snippet, effort: Effort) -> Trial:
        """Runs a script about an old API as written, and tries its repair as the fix."""
        trial, classified = self._first_trial(written)
        if classified.outcome in ("different-failure", "cannot-run-here"):
            # Another old API may have stopped it first.
            trial = self.run(updated, effort)
            reason = f"{trial.run.reason} That is with its old APIs replaced.".lstrip()
            return replace(trial, run=replace(trial.run, reason=reason))
        if classified.outcome != "reproduced" or effort == "run":
            return trial
        changes = [Change(updated.code, diff_of(written.code, updated.code))]
        fix = try_changes("update-api", trial.attempt, changes, self.session, self.classifier)
        return replace(trial, fix=fix)

    def summary(self, attempt: Attempt, classified: AttemptOutcome) -> Run:
        program, error, runtime = attempt.program, classified.error, self.session.runtime
        has_passed = classified.outcome == "not-reproduced"
        mismatch = attempt.mismatch if classified.outcome == "output-mismatch" else None
        stopped = "The script stopped after building its program, for want of a file or name."
        statuses = classified.seen.statuses if classified.seen else ()
        return Run(
            release=runtime.release,
            torch=runtime.torch,
            outcome=classified.outcome,
            reason=f"{classified.reason} {stopped * (has_passed and attempt.cut_short)}".strip(),
            stage=error.step.stage if error else _stage(attempt),
            error=self.error_line(classified),
            status=f"{statuses[-1].code:#x}" if statuses else "",
            output=error.output if error else attempt.output,
            operators=program.operators if program else (),
            delegates=program.delegates if program else (),
            inputs=tuple(map(str, program.inputs)) if program else (),
            planned_bytes=program.planned_bytes if program else None,
            difference=attempt.difference,
            matches=what_matches(attempt) if has_passed else "",
            reference=next(map(reference_of, attempt.compared), "") if has_passed else "",
            differs_from=reference_of(mismatch) if mismatch else "",
            eager_error=error.step.eager_error if error else "",
            worst=(mismatch.worst or ()) if mismatch else (),
            printed="\n".join(attempt.printed.strip().split("\n")[-_PRINTED_LINES:]),
            differs_in=mismatch.part_name if mismatch and mismatch.part != "output" else "",
            command=str(self.session.command),
            tests_passed=attempt.tests.passed if attempt.tests else 0,
            build=runtime.build,
            lowered_only=classified.outcome == "cannot-run-here" and is_only_made(attempt),
        )

    def error_line(self, classified: AttemptOutcome) -> str:
        """The line that tells most about the failure."""
        if (error := classified.error) is None:
            return ""
        # A pass manager's own message names only the pass.
        raised = error.event.root or error.event.summary
        if raised and error.step.stage not in RUNNING:
            return raised
        findings = current_findings(classified.seen) if classified.seen else ()
        for finding in filter(None, (classified.shared, *findings)):
            if finding.evidence:
                lines, facts = (
                    sorted({hit.text for hit in finding.evidence}),
                    finding.facts.values(),
                )
                return min(
                    lines, key=lambda line: (-sum(fact in line for fact in facts), len(line))
                )
        return raised

    def _first_trial(self, snippet: Snippet) -> tuple[Trial, AttemptOutcome]:
        attempt, classified = self._attempt_commands(snippet)
        error = classified.error if classified.outcome in FAILURES else None
        symptom = Symptom.of_error(error) if error else None
        timed = attempt.timing.model_dump(exclude={"event"}) if attempt.timing else None
        left_out = {
            "the rest of the script": attempt.cut_short,
            "other command lines": "add_argument" in attempt.source,
            "the real weights": bool(attempt.substitutes),
        }
        trial = Trial(
            snippet,
            self.summary(attempt, classified),
            attempt,
            classified.missing,
            self.classifier.is_reported(classified.outcome),
            classified.is_assumed,
            classified.mistake,
            classified.doubt,
            WRONG_OUTPUT if classified.outcome == "output-mismatch" else symptom,
            timing=Timing(release=self.session.runtime.name, **timed) if timed else None,
            untried=(*filter(left_out.get, left_out), *self.untried(attempt)),
        )
        return trial, classified

    def _attempt_commands(self, snippet: Snippet) -> tuple[Attempt, AttemptOutcome]:
        """Runs each command line until one shows the failure, and ends on the worst."""

        def attempt_with(command: Command) -> tuple[Attempt, AttemptOutcome]:
            self.session.command = command
            attempt = self.attempt(snippet.code)
            return attempt, self.classifier.classify(attempt, self.session)

        commands, ranks = snippet.commands or (Command(),), []
        for command in commands:
            attempt, classified = attempt_with(command)
            if self.classifier.is_reported(classified.outcome) or attempt.cap:
                return attempt, classified
            ranks.append((classified.outcome in FAILURES, classified.outcome != "not-reproduced"))
        if ranks[-1] == max(ranks):
            return attempt, classified
        return attempt_with(commands[ranks.index(max(ranks))])

    def _search(self, trial: Trial, classified: AttemptOutcome) -> SearchResult | None:
        """Searches the model, unless the cause is the call, the export or the quantization."""
        error, mismatch = classified.error, trial.attempt.mismatch
        cases: tuple[int, ...] = ()
        if classified.outcome == "output-mismatch":
            if mismatch and mismatch.wrong and not mismatch.cause and mismatch.case is not None:
                cases = (mismatch.case,)
        elif error and not (error.step.misfit or error.step.eager_error):
            cases = error.step.cases
        result = None
        for case in cases[:_MOST_METHODS]:
            if trial.symptom and not (result and result.culprit):
                search = self.search(
                    self.session, trial.snippet, trial.symptom, case, self.progress
                )
                result = search.run()
        return result


def _stage(attempt: Attempt) -> Stage:
    if attempt.not_run:
        return "load"
    return "done" if attempt.finished and attempt.results else attempt.stage

"""Decides what an attempt means: the reporter's failure, another one, or a limit of this host."""

import re
import signal
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.evidence.rerun import Outcome
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox.attempt import Attempt, RunError
from edgetriage.sandbox.comparison import (
    call_in_words,
    is_compared_with_itself,
    place_of,
    what_matches,
    what_was_not_compared,
)
from edgetriage.sandbox.complaint import Complaint, current_findings
from edgetriage.sandbox.events import ErrorEvent, ResultEvent
from edgetriage.sandbox.isolation.limits import Cap, in_units
from edgetriage.sandbox.runtimes.catalogue import NIGHTLY, Runtime
from edgetriage.sandbox.session import SandboxSession
from edgetriage.script.torch_names import MODEL_LIBRARIES

# Public packages, which the reporter cannot paste for us as they could a module of their own.
_PACKAGES = {
    *("PIL", "coremltools", "cv2", "diffusers", "matplotlib", "onnx", "optimum", "pandas"),
    *("scipy", "sklearn", "timm", "torchaudio", "torchvision", "transformers", "ultralytics"),
    *("hypothesis", "parameterized", "pytest", "torch", "onnxruntime", "onnxscript", "tensorflow"),
    *("openvino", "nncf", "ethosu", "xgboost", "jax", "tflite", "ml_dtypes"),
}
NEEDS_PACKAGE = "It needs a package that the sandbox does not have."
NEEDS_MORE = "The pasted code cannot run by itself."

_MEASURED = re.compile(r"(?<![\w.])\d{1,9}\.\d{4,20}(?:e[+-]?\d{1,3})?")
_ONLY_THE_CODE = (
    "Only the status code is the same, and that has many causes, so this may be another failure."
)
_OWN_GAP = "Only the script's own comparison shows the gap, and I could not confirm it."
_OWN_CHECK = (
    "The script's check fails, and mine passes. It may be stricter than rounding allows, or "
    "compare with another model or input than the exported one."
)
_ABOUT_CLOSENESS = re.compile(r"close|toleran")
MISFIT = "The call does not fit the inputs that were exported."
# A program counts as slow from this many times eager's time, once overhead cannot explain it.
_SLOWER, _LEAST_MILLISECONDS = 2, 0.5
# From the outcome that says most about the report to the one that says least.
_BY_WEIGHT: tuple[Outcome, ...] = (
    "reproduced",
    "output-mismatch",
    "different-failure",
    "incomplete",
    "cannot-run-here",
)


@dataclass(frozen=True)
class AttemptOutcome:
    outcome: Outcome
    reason: str = ""
    missing: tuple[str, ...] = ()
    seen: Diagnosis | None = None
    """The diagnosis of the attempt's own output, if it failed."""
    shared: Finding | None = None
    """The known failure that both the report and the attempt show."""
    error: RunError | None = None
    """The error that decided the outcome."""
    is_assumed: bool = False
    """It is taken for the reported failure only because the report shows no other."""
    mistake: str = ""
    """Our sentence on it, if the script itself is at fault."""
    doubt: str = ""
    """Our sentence on why the failure may be no fault of the project's or of the script's."""


@dataclass(frozen=True)
class AttemptClassifier(ABC):
    """Each project's subclass says what this host lacks, and words what only it can explain."""

    thread: Thread
    reported: Diagnosis
    knowledge: Knowledge
    packages: ClassVar[tuple[str, ...]]
    """The project's top-level module, and then those that its runtimes always have."""
    model_fails: ClassVar[str]
    """Our sentence on a model that fails without the project."""
    needs_code: ClassVar[str]
    """What to ask for if the script hands the project no model."""
    self_explaining_codes: ClassVar[frozenset[int]] = frozenset()
    """The status codes that have only one cause."""

    @abstractmethod
    def not_run(self, attempt: Attempt, runtime: Runtime) -> AttemptOutcome:
        """The outcome for a program whose delegate or target cannot run here."""

    @abstractmethod
    def host_fault(self, error: ErrorEvent | None, seen: Diagnosis) -> str | None:
        """Why a failure that the report does not show is likelier to be this host's."""

    def lacking(self, error: ErrorEvent, runtime: Runtime) -> AttemptOutcome | None:
        """The outcome if the error is for want of a package, name, file or download."""
        if (
            error.cause == "import"
            and (top := error.subject.partition(".")[0]) not in self.packages
        ):
            by_library = error.modules[-1:] != ("__main__",)
            if top and (by_library or are_packages([top])):
                reason = f"{NEEDS_PACKAGE} {how_to_add([top], runtime)}".strip()
                return AttemptOutcome("cannot-run-here", reason, quoted_names(error.subject))
        return _missing_from_host(error, self.packages)

    def of_mismatch(self, attempt: Attempt, mismatch: ResultEvent) -> AttemptOutcome:
        return AttemptOutcome(
            "output-mismatch",
            place_of(attempt, mismatch).strip(),
            is_assumed=not ("values" in self.complaint.kinds or self._quotes(mismatch.difference)),
        )

    @cached_property
    def complaint(self) -> Complaint:
        return Complaint.of(self.thread, self.reported, self.knowledge)

    def classify(self, attempt: Attempt, session: SandboxSession) -> AttemptOutcome:
        """Judges every error and every call, and returns the outcome that says most."""
        if classified := _past_limit(attempt, session):
            return classified
        mismatch = attempt.mismatch
        outcomes = [
            self._judge(error, attempt, session.runtime)
            for error in attempt.errors
            # An assertion is how a script shows wrong numbers, and we can say more about those.
            if not (mismatch and self._is_own_check(error))
        ]
        if mismatch:
            outcomes.append(self.of_mismatch(attempt, mismatch))
        if attempt.not_run:
            outcomes.append(self.not_run(attempt, session.runtime))
        if outcomes:
            return min(outcomes, key=self._weight)
        if not attempt.finished:
            return AttemptOutcome("different-failure", "The process ended early, with no error.")
        return _nothing_ran(attempt, self.needs_code) or self._without_error(attempt)

    def _without_error(self, attempt: Attempt) -> AttemptOutcome:
        if (gap := attempt.notable_gap) and self.complaint.allows("values"):
            size = "a NaN" if gap.difference is None else f"a gap of {gap.difference:.2g}"
            matches = what_matches(attempt)
            reason = f"The script's own comparison shows {size}" + f", though {matches}" * bool(
                matches
            )
            return AttemptOutcome("reproduced", f"{reason}.", is_assumed=True, doubt=_OWN_GAP)
        timing = attempt.timing if self.complaint.is_only_about_speed else None
        if timing and timing.program_ms > max(_SLOWER * timing.eager_ms, _LEAST_MILLISECONDS):
            return AttemptOutcome("reproduced", "It is slower than eager PyTorch.")
        return AttemptOutcome("not-reproduced", what_was_not_compared(attempt))

    @property
    def remedies(self) -> set[str | None]:
        """The remedies of the failures that the report shows."""
        return {self.knowledge.failures[finding.id].remedy for finding in self.complaint.findings}

    def is_reported(self, outcome: Outcome) -> bool:
        """Whether an outcome is the reporter's failure. A mismatch is, if they report no other."""
        if outcome != "output-mismatch":
            return outcome == "reproduced"
        # "The test fails" may mean wrong values too, unless it fails for want of memory.
        may_fail = self.complaint.allows("failure") and "memory" not in self.complaint.kinds
        return self.complaint.allows("values") or may_fail or self.remedies == {"eval-mode"}

    def is_seen_by_the_reporter(self, attempt: Attempt) -> bool:
        """Whether the script itself notices the wrong values, or the report quotes their gap."""
        notices = attempt.notable_gap or any(map(self._is_own_check, attempt.errors))
        return bool(notices) or self._quotes(attempt.difference)

    def _weight(self, classified: AttemptOutcome) -> tuple[bool, bool, int]:
        outcome = classified.outcome
        return not self.is_reported(outcome), classified.is_assumed, _BY_WEIGHT.index(outcome)

    def _judge(self, error: RunError, attempt: Attempt, runtime: Runtime) -> AttemptOutcome:
        if attempt.is_for_want_of_them(error):
            return self.not_run(attempt, runtime)
        if lacking := self.lacking(error.event, runtime):
            return lacking
        seen = diagnose(Thread(body=error.output), knowledge=self.knowledge).diagnosis
        shared = _shared_finding(self.reported, seen, self.knowledge)
        crash = next((known for known in signal.Signals if known == error.event.signal), None)
        is_theirs = shared or self._is_same_error(error, seen) or (crash and self._mentions(crash))
        if not is_theirs and (host_fault := self.host_fault(error.event, seen)):
            return AttemptOutcome("cannot-run-here", host_fault, seen=seen, error=error)
        is_doubted = self._is_own_check(error) and not is_compared_with_itself(attempt)
        matches = what_matches(attempt) if is_doubted else ""
        doubt = _OWN_CHECK if matches and _ABOUT_CLOSENESS.search(error.event.summary) else ""
        reason = _about_error(error, attempt, crash, matches)
        judged = AttemptOutcome("reproduced", reason, (), seen, shared, error, doubt=doubt)
        if not is_theirs:
            if self._may_be_meant(error):
                judged = replace(
                    judged, is_assumed=not (attempt.tests or self._is_own_check(error))
                )
            elif _codes(seen) & _codes(self.reported):
                return replace(
                    judged, outcome="different-failure", reason=f"{reason} {_ONLY_THE_CODE}".strip()
                )
            else:
                return replace(judged, outcome="different-failure")
        if not (shared or self.complaint.findings):
            known = current_findings(seen)
            likely = (f for f in known if f.id in self.reported.candidates or not is_theirs)
            judged = replace(judged, shared=next(likely, None))
        return replace(judged, mistake=self._mistake(judged, error, attempt))

    def _may_be_meant(self, error: RunError) -> bool:
        """Whether a report that shows no error may be about this one.

        An error in the script's own lines may come from our repairs, or from another release's API.
        """
        if self._is_own_check(error):
            return self.complaint.allows("values") or self.complaint.allows("failure")
        in_a_test = any(map(self._is_for_tests, error.event.modules))
        in_a_step = error.step.stage not in ("start", "done")
        return self.complaint.allows("failure") and (in_a_step or in_a_test)

    def _mistake(self, judged: AttemptOutcome, error: RunError, attempt: Attempt) -> str:
        step, modules = error.step, error.event.modules
        in_eager = step.stage in ("start", "done") and "torch.nn.modules.module" in modules
        is_theirs_alone = not any(
            name.startswith((self.packages[0], "torch.fx")) for name in modules
        )
        if step.misfit:
            return MISFIT
        if (step.eager_error or (in_eager and is_theirs_alone)) and not attempt.substitutes:
            return self.model_fails
        # In lowering, or on a call that fits, the same line may come from a bug.
        failure = self.knowledge.failures[judged.shared.id] if judged.shared else None
        is_usage = failure and failure.kind == "usage" and step.stage in ("start", "export", "done")
        return "The error is a known mistake in use, and no bug." if is_usage else ""

    def _is_own_check(self, error: RunError) -> bool:
        last = error.event.modules[-1:]
        is_the_projects = any(
            name.startswith(self.packages[0]) and not self._is_for_tests(name) for name in last
        )
        return error.step.stage == "done" and error.event.cause == "check" and not is_the_projects

    def _is_for_tests(self, module: str) -> bool:
        top, *parts = module.split(".")
        return top == self.packages[0] and bool({"test", "testing"} & {*parts})

    def _is_same_error(self, error: RunError, seen: Diagnosis) -> bool:
        """For a report with no known cause. A status code counts only on the reporter's call."""
        if self.complaint.findings or self.host_fault(None, seen):
            return False
        theirs = {signature.fingerprint for signature in self.reported.signatures}
        same = [signature for signature in seen.signatures if signature.fingerprint in theirs]
        codes = _codes(seen) & _codes(self.reported)
        # Codes move between releases, so a class that may give the reported one counts too.
        could_be_theirs = any(f.id in self.reported.candidates for f in current_findings(seen))
        return (
            any(signature.specific or error.step.call == "script" for signature in same)
            or bool(self.self_explaining_codes & codes)
            or (error.step.call == "app" and (bool(codes) or could_be_theirs))
        )

    def _quotes(self, difference: float | None) -> bool:
        """Whether the report shows this very number as one that it has measured."""
        numbers = (
            found for post in self.thread.reporter_posts() for found in _MEASURED.findall(post.text)
        )
        return bool(difference) and any(f"{float(n):.3g}" == f"{difference:.3g}" for n in numbers)

    def _mentions(self, crash: signal.Signals) -> bool:
        names = [crash.name, signal.strsignal(crash) or crash.name, f"signal {crash.value}"]
        names += ["segfault"] * (crash == signal.SIGSEGV)
        texts = (self.thread.title, *(post.text for post in self.thread.reporter_posts()))
        mentioned = any(name.lower() in text.lower() for text in texts for name in names)
        return mentioned and not self.complaint.findings


def _codes(diagnosis: Diagnosis) -> set[int]:
    return {status.code for status in diagnosis.statuses}


def _about_error(
    error: RunError, attempt: Attempt, crash: signal.Signals | None, matches: str
) -> str:
    step = error.step
    sentences = {
        f"The process was killed by {crash and crash.name}.": crash,
        "The script catches it.": step.call == "script" and not error.is_fatal,
        "Its test fails.": attempt.tests and attempt.tests.failed and error.is_fatal,
        f"That is on {call_in_words(step)}.": step.call not in ("script", "example", "app"),
        f"Yet within rounding, {matches}.": matches,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _nothing_ran(attempt: Attempt, needs_code: str) -> AttemptOutcome | None:
    if attempt.tests and not attempt.tests.passed:
        return AttemptOutcome("cannot-run-here", "Its tests were skipped.")
    if attempt.program is None and not attempt.tests:
        return AttemptOutcome("incomplete", NEEDS_MORE, (needs_code,))
    if attempt.program and not (attempt.was_run or attempt.tests):
        reason = f"It exports and lowers. {what_was_not_compared(attempt)}"
        return AttemptOutcome("cannot-run-here", reason.strip())
    return None


def are_packages(modules: Collection[str]) -> bool:
    return all(module.partition(".")[0] in _PACKAGES for module in modules)


def how_to_add(modules: Collection[str], runtime: Runtime) -> str:
    """Our sentence on the command that gives the runtime these modules, if one does."""
    backends = runtime.kind.backends.items()
    names = [name for name, extra in backends if not extra.modules.isdisjoint(modules)]
    options = ["--models"] * (not {*modules}.isdisjoint(MODEL_LIBRARIES))
    return command_to_add(runtime, *options, *(f"--backends {name}" for name in names[:1]))


def command_to_add(runtime: Runtime, *options: str) -> str:
    if runtime.build not in ("", NIGHTLY) or not options:
        return ""
    command = " ".join(["edgetriage runtimes add", runtime.full_name, *options])
    return f"Whoever runs this bot can add it with `{command}`."


def _past_limit(attempt: Attempt, session: SandboxSession) -> AttemptOutcome | None:
    if attempt.program and session.plans_too_much(attempt):
        planned = in_units(attempt.program.planned_bytes or 0)
        return AttemptOutcome(
            "over-limit", f"The program plans {planned} of memory, so it was not run."
        )
    caps: tuple[Cap, ...] = ("memory", "disk", "processes")
    refused = next((cap for cap in caps for e in attempt.errors if e.event.cause == cap), None)
    # What comes after `finished` is our own fallback run, which decides nothing.
    cap = refused or (None if attempt.finished else attempt.cap)
    if cap is None:
        return None
    reason = f"It was stopped at the limit of {session.limits.describe(cap)}."
    return AttemptOutcome("timeout" if cap == "time" else "over-limit", reason)


def _missing_from_host(error: ErrorEvent, packages: Collection[str]) -> AttemptOutcome | None:
    if error.cause == "download":
        reason = "It needs a download, and the sandbox has no network."
        return AttemptOutcome("cannot-run-here", reason, quoted_names(error.subject))
    if error.cause == "arguments":
        return AttemptOutcome("incomplete", NEEDS_MORE, ("a command line that the script accepts",))
    if error.cause == "import" and error.subject.partition(".")[0] not in ("", *packages):
        return AttemptOutcome(
            "incomplete", NEEDS_MORE, quoted_names(error.subject, kind="the module ")
        )
    if error.cause == "name" and error.subject and error.modules[-1:] == ("__main__",):
        return AttemptOutcome(
            "incomplete", NEEDS_MORE, quoted_names(error.subject, kind="a definition of ")
        )
    if error.cause == "file" and error.summary.startswith("FileNotFoundError") and error.subject:
        return AttemptOutcome(
            "incomplete", NEEDS_MORE, quoted_names(error.subject, kind="the file ")
        )
    if error.cause == "file":
        return AttemptOutcome(
            "cannot-run-here", "It needs the network, or files outside its folder."
        )
    return None


def _shared_finding(reported: Diagnosis, seen: Diagnosis, knowledge: Knowledge) -> Finding | None:
    theirs = current_findings(reported)
    for ours in current_findings(seen):
        if any(_same_cause(finding, ours, knowledge) for finding in theirs):
            return ours
    return None


def _same_cause(theirs: Finding, ours: Finding, knowledge: Knowledge) -> bool:
    if theirs.id != ours.id:
        return False
    # Which operator gives training mode away differs between releases.
    if knowledge.failures[ours.id].remedy == "eval-mode":
        return True
    names = theirs.facts.get("name"), ours.facts.get("name")
    if knowledge.failures[ours.id].remedy == "update-api" and all(names):
        return names[0] == names[1]
    reported, seen = _operators(theirs), _operators(ours)
    return not reported or not seen or bool(reported & seen)


def _operators(finding: Finding) -> set[str]:
    """The finding's operators without namespace and overload, whose spelling varies."""
    names = (re.sub(r".*(?:::|aten\.)", "", name) for name in finding.every.get("operator", ()))
    return {name.partition(".")[0] for name in names}


def quoted_names(*names: str, kind: str = "") -> tuple[str, ...]:
    return tuple(f"{kind}`{' '.join(name.replace('`', ' ').split())}`" for name in names)

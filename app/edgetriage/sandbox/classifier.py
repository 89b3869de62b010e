"""Decides what an attempt means: the reporter's failure, another one, or a limit of this host."""

import re
import signal
from collections.abc import Collection
from dataclasses import dataclass

from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.evidence.rerun import Outcome
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox.attempt import HOST_BACKENDS, Attempt, RunError
from edgetriage.sandbox.comparison import what_matches, what_was_not_compared, why_it_differs
from edgetriage.sandbox.events import ErrorEvent
from edgetriage.sandbox.isolation.limits import Cap, in_units
from edgetriage.sandbox.replay import current_findings
from edgetriage.sandbox.session import SandboxSession

# Public packages, which the reporter cannot paste for us as they could a module of their own.
_PACKAGES = {
    *("PIL", "coremltools", "cv2", "diffusers", "matplotlib", "onnx", "optimum", "pandas"),
    *("scipy", "sklearn", "timm", "torchaudio", "torchvision", "transformers", "ultralytics"),
}
_RUNTIME_PACKAGES = ("torch", "torchao", "executorch")
_PORTABLE_BACKENDS = tuple(f"executorch.backends.{name}" for name in ("xnnpack", "transforms"))
_BUILT_IN_KERNELS = ("aten::", "dim_order_ops::", "executorch_prim::")
NEEDS_PACKAGE = "It needs a package that the sandbox does not have."
NEEDS_MORE = "The pasted code cannot run by itself."


# Only this code names its cause, a missing kernel. Each of the others has many.
_SELF_EXPLAINING_STATUS = 0x14
_ONLY_THE_CODE = (
    "Only the status code is the same, and that has many causes, so this may be another failure."
)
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


@dataclass(frozen=True)
class AttemptClassifier:
    thread: Thread
    reported: Diagnosis
    knowledge: Knowledge

    def classify(self, attempt: Attempt, session: SandboxSession) -> AttemptOutcome:
        """Judges every error and every call, and returns the outcome that says most."""
        if classified := _past_limit(attempt, session):
            return classified
        mismatch = attempt.mismatch
        outcomes = [
            self._judge(error, attempt)
            for error in attempt.errors
            # An assertion is how a script shows wrong numbers, and we can say more about those.
            if not (mismatch and _is_assertion(error))
        ]
        if mismatch:
            outcomes.append(AttemptOutcome("output-mismatch", why_it_differs(attempt, mismatch)))
        if attempt.foreign_backends:
            outcomes.append(_lacks_backend(attempt))
        if outcomes:
            return min(outcomes, key=self._weight)
        if not attempt.finished:
            return AttemptOutcome("different-failure", "The process ended early, with no error.")
        if attempt.program is None:
            return AttemptOutcome(
                "incomplete", NEEDS_MORE, ("code that runs `torch.export.export`",)
            )
        return AttemptOutcome("not-reproduced", what_was_not_compared(attempt))

    @property
    def remedies(self) -> set[str | None]:
        """The remedies of the failures that the report shows."""
        return {
            self.knowledge.failures[finding.id].remedy
            for finding in current_findings(self.reported)
        }

    def is_reported(self, outcome: Outcome) -> bool:
        """Whether an outcome is the reporter's failure. A mismatch is, if they report no other."""
        if outcome != "output-mismatch":
            return outcome == "reproduced"
        if self.remedies:
            return self.remedies == {"eval-mode"}
        # A failed assertion is how people show wrong numbers.
        asserted = (
            signature.text.startswith("AssertionError") for signature in self.reported.signatures
        )
        return all(asserted) and not self.reported.statuses

    def _weight(self, classified: AttemptOutcome) -> tuple[bool, int]:
        return not self.is_reported(classified.outcome), _BY_WEIGHT.index(classified.outcome)

    def _judge(self, error: RunError, attempt: Attempt) -> AttemptOutcome:
        program = (
            attempt.programs[error.step.program :][:1] if error.step.program is not None else []
        )
        if any(set(loaded.delegates) - HOST_BACKENDS for loaded in program):
            return _lacks_backend(attempt)
        if lacking := _missing_from_host(error.event):
            return lacking
        seen = diagnose(Thread(body=error.output), knowledge=self.knowledge).diagnosis
        shared = _shared_finding(self.reported, seen, self.knowledge)
        crash = next((known for known in signal.Signals if known == error.event.signal), None)
        reasons = [
            f"The process was killed by {crash.name}." if crash else "",
            "The script catches it." if error.step.call == "script" and not error.is_fatal else "",
        ]
        if _is_assertion(error) and (matches := what_matches(attempt)):
            reasons.append(f"The assertion may be too strict: within rounding, {matches}.")
        is_theirs = shared or self._is_same_error(error, seen) or (crash and self._mentions(crash))
        if not is_theirs and (host_fault := _host_fault(error.event, seen)):
            return AttemptOutcome("cannot-run-here", host_fault)
        if not is_theirs and _codes(seen) & _codes(self.reported):
            reasons.append(_ONLY_THE_CODE)
        if is_theirs and not shared and not current_findings(self.reported):
            shared = next(
                (f for f in current_findings(seen) if f.id in self.reported.candidates), None
            )
        outcome: Outcome = "reproduced" if is_theirs else "different-failure"
        return AttemptOutcome(outcome, " ".join(filter(None, reasons)), (), seen, shared, error)

    def _is_same_error(self, error: RunError, seen: Diagnosis) -> bool:
        """For a report with no known cause. A status code counts only on the reporter's call."""
        if current_findings(self.reported) or _host_fault(None, seen):
            return False
        theirs = {signature.fingerprint for signature in self.reported.signatures}
        same = [signature for signature in seen.signatures if signature.fingerprint in theirs]
        codes = _codes(seen) & _codes(self.reported)
        # Codes move between releases, so a class that may give the reported one counts too.
        could_be_theirs = any(f.id in self.reported.candidates for f in current_findings(seen))
        return (
            any(signature.specific or error.step.call == "script" for signature in same)
            or _SELF_EXPLAINING_STATUS in codes
            or (error.step.call == "app" and (bool(codes) or could_be_theirs))
        )

    def _mentions(self, crash: signal.Signals) -> bool:
        names = (crash.name, signal.strsignal(crash) or crash.name)
        posts = self.thread.reporter_posts()
        mentioned = any(name in post.text for post in posts for name in names)
        return mentioned and not current_findings(self.reported)


def _codes(diagnosis: Diagnosis) -> set[int]:
    return {status.code for status in diagnosis.statuses}


def _is_assertion(error: RunError) -> bool:
    return error.step.stage == "done" and error.event.summary.startswith("AssertionError")


def are_packages(modules: Collection[str]) -> bool:
    return all(module.partition(".")[0] in _PACKAGES for module in modules)


def _past_limit(attempt: Attempt, session: SandboxSession) -> AttemptOutcome | None:
    if attempt.program and session.plans_too_much(attempt):
        planned = in_units(attempt.program.planned_bytes)
        return AttemptOutcome(
            "over-limit", f"The program plans {planned} of memory, so it was not run."
        )
    caps: tuple[Cap, ...] = ("memory", "disk", "processes")
    refused = next((cap for cap in caps for e in attempt.errors if e.event.cause == cap), None)
    # What comes after `finished` is our own portable run, which decides nothing.
    cap = refused or (None if attempt.finished else attempt.cap)
    if cap is None:
        return None
    reason = f"It was stopped at the limit of {session.limits.describe(cap)}."
    return AttemptOutcome("timeout" if cap == "time" else "over-limit", reason)


def _lacks_backend(attempt: Attempt) -> AttemptOutcome:
    reason = "It exports and lowers, but the sandbox lacks its backend. That is no fault in it."
    return AttemptOutcome("cannot-run-here", reason, _quoted(*attempt.foreign_backends))


def _missing_from_host(error: ErrorEvent) -> AttemptOutcome | None:
    """The outcome if the error is for want of a package, name, file or download, or else None."""
    if error.cause == "download":
        reason = "It needs a download, and the sandbox has no network."
        return AttemptOutcome("cannot-run-here", reason, _quoted(error.subject))
    if error.cause == "import" and error.subject.partition(".")[0] not in ("", *_RUNTIME_PACKAGES):
        by_library = error.modules[-1:] != ("__main__",)
        if by_library or are_packages([error.subject]):
            return AttemptOutcome("cannot-run-here", NEEDS_PACKAGE, _quoted(error.subject))
        return AttemptOutcome("incomplete", NEEDS_MORE, _quoted(error.subject, kind="the module "))
    if error.cause == "name" and error.subject and error.modules[-1:] == ("__main__",):
        return AttemptOutcome(
            "incomplete", NEEDS_MORE, _quoted(error.subject, kind="a definition of ")
        )
    if error.cause == "file" and error.summary.startswith("FileNotFoundError") and error.subject:
        return AttemptOutcome("incomplete", NEEDS_MORE, _quoted(error.subject, kind="the file "))
    if error.cause == "file":
        return AttemptOutcome(
            "cannot-run-here", "It needs the network, or files outside its folder."
        )
    return None


def _host_fault(error: ErrorEvent | None, seen: Diagnosis) -> str | None:
    """Why a failure that the report does not show is likelier to be this host's."""
    operators = [finding.facts.get("operator") for finding in seen.findings]
    if any(name and "::" in name and not name.startswith(_BUILT_IN_KERNELS) for name in operators):
        return "It needs kernels that the sandbox's runtime does not link."
    if error is None:
        return None
    if error.cause == "import":
        return "It imports something that this release's wheel does not have."
    if error.summary.endswith("is not contiguous."):
        return "This release's Python bindings cannot pass a channels-last input."
    if any(module.startswith("torch.cuda") for module in error.modules):
        return "It needs a GPU."
    backends = [module for module in error.modules if module.startswith("executorch.backends.")]
    if backends and not backends[0].startswith(_PORTABLE_BACKENDS):
        return "Its backend does not lower in the sandbox, which has no vendor's tools."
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


def _quoted(*names: str, kind: str = "") -> tuple[str, ...]:
    return tuple(f"{kind}`{' '.join(name.replace('`', ' ').split())}`" for name in names)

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
from edgetriage.sandbox.events import ErrorEvent
from edgetriage.sandbox.isolation.limits import Cap, in_units
from edgetriage.sandbox.replay import current_findings
from edgetriage.sandbox.session import Attempt, SandboxSession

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


@dataclass(frozen=True)
class AttemptOutcome:
    outcome: Outcome
    reason: str = ""
    missing: tuple[str, ...] = ()
    seen: Diagnosis | None = None
    """The diagnosis of the attempt's own output, if it failed."""
    shared: Finding | None = None
    """The known failure that both the report and the attempt show."""


@dataclass(frozen=True)
class AttemptClassifier:
    thread: Thread
    reported: Diagnosis
    knowledge: Knowledge

    def classify(self, attempt: Attempt, session: SandboxSession) -> AttemptOutcome:
        if classified := _past_limit(attempt, session) or _missing_from_host(attempt):
            return classified
        if not attempt.finished:
            return self._failure(attempt)
        if attempt.program is None:
            return AttemptOutcome(
                "incomplete", NEEDS_MORE, ("code that runs `torch.export.export`",)
            )
        if any(result.differs for result in attempt.results):
            return AttemptOutcome("output-mismatch", _mismatch(attempt))
        skipped = next((result.skipped for result in attempt.results if result.skipped), None)
        return AttemptOutcome("not-reproduced", NOT_COMPARED[skipped] if skipped else "")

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

    def _failure(self, attempt: Attempt) -> AttemptOutcome:
        seen = diagnose(Thread(body=attempt.output), knowledge=self.knowledge).diagnosis
        shared = _shared_finding(self.reported, seen, self.knowledge)
        crash = _signal_of(attempt)
        reason = f"The process was killed by {crash.name}." if crash else ""
        if shared or _same_error(self.reported, seen) or (crash and self._mentions(crash)):
            return AttemptOutcome("reproduced", reason, seen=seen, shared=shared)
        if host_fault := _host_fault(attempt.error, seen):
            return AttemptOutcome("cannot-run-here", host_fault)
        if not (crash or attempt.error):
            reason = "The process ended early, with no error."
        return AttemptOutcome("different-failure", reason, seen=seen)

    def _mentions(self, crash: signal.Signals) -> bool:
        names = (crash.name, signal.strsignal(crash) or crash.name)
        posts = self.thread.reporter_posts()
        mentioned = any(name in post.text for post in posts for name in names)
        return mentioned and not current_findings(self.reported)


NOT_COMPARED = {
    "random": "Its output is random, so it could not be compared with eager PyTorch's.",
    "eager-failed": "The PyTorch model itself fails on these inputs, so nothing was compared.",
    "unlike-outputs": "Its outputs could not be paired with eager PyTorch's.",
}


def are_packages(modules: Collection[str]) -> bool:
    return all(module.partition(".")[0] in _PACKAGES for module in modules)


def _past_limit(attempt: Attempt, session: SandboxSession) -> AttemptOutcome | None:
    if attempt.program and session.plans_too_much(attempt):
        planned = in_units(attempt.program.planned_bytes)
        return AttemptOutcome(
            "over-limit", f"The program plans {planned} of memory, so it was not run."
        )
    caps: tuple[Cap, ...] = ("memory", "disk", "processes")
    refused = next((cap for cap in caps if attempt.error and attempt.error.cause == cap), None)
    # What comes after `finished` is our own portable run, which decides nothing.
    cap = None if attempt.finished else attempt.cap or refused
    if cap is None:
        return None
    reason = f"It was stopped at the limit of {session.limits.describe(cap)}."
    return AttemptOutcome("timeout" if cap == "time" else "over-limit", reason)


def _missing_from_host(attempt: Attempt) -> AttemptOutcome | None:
    """The outcome if the attempt lacked a backend, package, name or file, or else None."""
    if attempt.foreign_backends:
        reason = "It exports and lowers, but the sandbox lacks its backend. That is no fault in it."
        return AttemptOutcome("cannot-run-here", reason, _quoted(*attempt.foreign_backends))
    error = attempt.error
    if error is None:
        return None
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
        if not theirs and ours.id in reported.candidates and not _host_fault(None, seen):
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


def _same_error(reported: Diagnosis, seen: Diagnosis) -> bool:
    """For a report with no known cause: the same error, or at least the same status code."""
    if current_findings(reported) or _host_fault(None, seen):
        return False
    errors = {signature.fingerprint for signature in reported.signatures}
    codes = {status.code for status in reported.statuses}
    return any(signature.fingerprint in errors for signature in seen.signatures) or any(
        status.code in codes for status in seen.statuses
    )


def _signal_of(attempt: Attempt) -> signal.Signals | None:
    return next((known for known in signal.Signals if -known.value == attempt.status), None)


def _mismatch(attempt: Attempt) -> str:
    portable = attempt.portable
    if portable and not portable.skipped and not portable.differs:
        return "With no delegate the output is right, which points at the delegate."
    return ""


def _quoted(*names: str, kind: str = "") -> tuple[str, ...]:
    return tuple(f"{kind}`{' '.join(name.replace('`', ' ').split())}`" for name in names)

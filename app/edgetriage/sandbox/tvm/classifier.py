"""Tells a limit of this host from a fault of TVM."""

import re
import signal
from dataclasses import replace

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.classifier import AttemptClassifier, AttemptOutcome, quoted_names
from edgetriage.sandbox.comparison import reference_of
from edgetriage.sandbox.events import ErrorEvent, ResultEvent
from edgetriage.sandbox.runtimes import Runtime
from edgetriage.sandbox.session import SandboxSession

_OLD_NAME = re.compile(r"module 'tvm[\w.]*' has no attribute|CLI target string form")
_NEEDS_A_TOOL = re.compile(
    r"Target triple should not be empty|[Cc]annot find compiler|\bnvcc\b|TVM_NDK_CC"
)
_REFERENCES_DIFFER = (
    "ONNX's reference evaluator agrees with TVM, so the fault may be onnxruntime's, or ONNX may "
    "leave this case open."
)


class TvmClassifier(AttemptClassifier):
    packages = ("tvm", "tvm_ffi")
    model_fails = "The model is refused without TVM too."
    needs_code = "code that imports, transforms or compiles a module"

    def classify(self, attempt: Attempt, session: SandboxSession) -> AttemptOutcome:
        """Once the CPU has stood in for a target, the script's own checks are about the CPU."""
        classified = super().classify(attempt, session)
        is_the_scripts = classified.error and classified.error.step.stage in ("start", "done")
        return (
            self.not_run(attempt, session.runtime)
            if attempt.not_run and is_the_scripts
            else classified
        )

    def not_run(self, attempt: Attempt, runtime: Runtime) -> AttemptOutcome:
        error = next(filter(attempt.is_for_want_of_them, attempt.errors), None)
        result = (
            attempt.fallback
            or attempt.mismatch
            or next(iter(attempt.compared + attempt.results), None)
        )
        clue = "Built for the CPU instead, it"
        if error:
            clue += " fails, which may or may not be the same fault."
        elif result and result.wrong:
            gap = f" by up to {result.difference:.2g}" if result.difference else ""
            clue += (
                f" differs from {reference_of(result)}{gap}, so the fault may not be the target's."
            )
        elif result and not result.skipped:
            clue += (
                f" matches {reference_of(result)}. That is a clue, and does not clear the target."
            )
        else:
            clue = f"{clue} gives no error, but no output was compared." * bool(result)
        reason = f"The sandbox has no device for its target. {clue}".strip()
        return AttemptOutcome(
            "cannot-run-here", reason, quoted_names(*attempt.not_run), error=error
        )

    def host_fault(self, error: ErrorEvent | None, seen: Diagnosis) -> str | None:
        if error is None:
            return None
        if error.cause == "import" and "relay" in f"{error.subject} {error.summary}":
            return "It uses Relay, which no release that can be installed still has."
        if error.cause == "import" or _OLD_NAME.search(error.root):
            return "It uses a name or a form that this release does not have."
        if any(module.startswith("tvm.script.parser") for module in error.modules):
            return "This release does not parse its TVMScript, whose syntax often changes."
        if error.signal == signal.SIGILL:
            return "It is built for instructions that this CPU does not have."
        if _NEEDS_A_TOOL.search(error.root):
            return "It needs a compiler, and the sandbox has none but LLVM."
        if any(module.startswith(("torch.cuda", "tvm.rpc")) for module in error.modules):
            return "It needs a GPU or a device."
        return None

    def of_mismatch(self, attempt: Attempt, mismatch: ResultEvent) -> AttemptOutcome:
        doubt = _REFERENCES_DIFFER if mismatch.cause == "references" else ""
        return replace(super().of_mismatch(attempt, mismatch), doubt=doubt)

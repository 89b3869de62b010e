"""Tells a limit of this host from a fault of ExecuTorch."""

from dataclasses import replace

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.classifier import (
    MISFIT,
    AttemptClassifier,
    AttemptOutcome,
    command_to_add,
    quoted_names,
)
from edgetriage.sandbox.events import ErrorEvent, ResultEvent
from edgetriage.sandbox.executorch.backends import BACKENDS, Backend, backend_named
from edgetriage.sandbox.executorch.comparison import why_it_differs
from edgetriage.sandbox.runtimes import Runtime

_BUILT_IN_KERNELS = ("aten::", "dim_order_ops::", "executorch_prim::")
# Every other part of `executorch.backends` needs a vendor's tools.
_USABLE = (
    *(f"executorch.backends.{name}" for name in ("transforms", "test")),
    *(backend.package for backend in BACKENDS),
)
_NEEDS_VGF = "executorch.backends.arm.vgf"


class ExecutorchClassifier(AttemptClassifier):
    packages = ("executorch", "torch", "torchao")
    model_fails = "The PyTorch model fails on these inputs without ExecuTorch."
    needs_code = "code that runs `torch.export.export`"
    self_explaining_codes = frozenset({0x14})  # A missing kernel.

    def not_run(self, attempt: Attempt, runtime: Runtime) -> AttemptOutcome:
        backend = backend_named(attempt.not_run[0])
        if backend and backend.runner and not backend.modules <= runtime.modules():
            return _lacks(backend, runtime)
        reason = (
            f"No {backend.title} program can run here" if backend else "Its backend is not here"
        )
        reason += ", so this says nothing about what happens on a device."
        return AttemptOutcome("cannot-run-here", reason, quoted_names(*attempt.not_run))

    def lacking(self, error: ErrorEvent, runtime: Runtime) -> AttemptOutcome | None:
        """A backend that lacks its packages fails in many ways, and none says anything."""
        modules = runtime.modules()
        involved = [
            backend
            for backend in BACKENDS
            if any(name.startswith(backend.package) for name in error.modules)
        ]
        # Two share a package, so the error alone may not say which of them the script uses.
        text = "\n".join(post.text for post in self.thread.reporter_posts())
        used = [backend for backend in involved if backend.partitioner_class in text]
        is_about_vela = "vela" in error.summary.lower()
        for backend in used or (involved if is_about_vela else involved[:1])[::-1]:
            if not backend.modules <= modules:
                return _lacks(backend, runtime)
        return super().lacking(error, runtime)

    def host_fault(self, error: ErrorEvent | None, seen: Diagnosis) -> str | None:
        operators = [finding.facts.get("operator") for finding in seen.findings]
        if any(op and "::" in op and not op.startswith(_BUILT_IN_KERNELS) for op in operators):
            return "It needs kernels that the sandbox's runtime does not link."
        if error is None:
            return None
        if error.cause == "import":
            return "It imports something that this release's wheel does not have."
        if error.summary.endswith("is not contiguous."):
            return "This release's Python bindings cannot pass a channels-last input."
        if any(module.startswith("torch.cuda") for module in error.modules):
            return "It needs a GPU."
        if any(name.startswith("coremltools.models") for name in error.modules[-1:]):
            return "It needs Core ML itself, which only macOS has."
        backends = [name for name in error.modules if name.startswith("executorch.backends.")]
        if any(not name.startswith(_USABLE) or name.startswith(_NEEDS_VGF) for name in backends):
            return "Its backend does not lower in the sandbox, which has no vendor's tools."
        return None

    def of_mismatch(self, attempt: Attempt, mismatch: ResultEvent) -> AttemptOutcome:
        return replace(
            super().of_mismatch(attempt, mismatch),
            reason=why_it_differs(attempt, mismatch),
            mistake=MISFIT if mismatch.cause == "layout" else "",
        )


def _lacks(backend: Backend, runtime: Runtime) -> AttemptOutcome:
    adding = command_to_add(runtime, f"--backends {backend.name}")
    return AttemptOutcome(
        "cannot-run-here", f"The {backend.title} backend is not installed. {adding}".strip()
    )

"""Puts together ExecuTorch's parts of a re-run."""

import re
from typing import Any

from edgetriage.sandbox.attempt import RunError
from edgetriage.sandbox.events import schema_with
from edgetriage.sandbox.executorch.api import API
from edgetriage.sandbox.executorch.backends import BACKENDS
from edgetriage.sandbox.executorch.classifier import ExecutorchClassifier
from edgetriage.sandbox.executorch.events import ExportEvent, RecipeEvent, TargetsEvent
from edgetriage.sandbox.executorch.runtime import RUNTIME
from edgetriage.sandbox.executorch.trial import ExecutorchRunner
from edgetriage.sandbox.project import Project
from edgetriage.sandbox.runtimes import Runtime
from edgetriage.sandbox.session import Guest
from edgetriage.script.torch_names import MODEL_LIBRARIES

# What the runtime logs about a failure, without the file and line, which vary between releases.
_RUNTIME_FAULT = re.compile(
    r"Missing operator: \[\d+\] (\S+)|KernelCall failed .* in operator (\S+):"
    r"|(CALL_DELEGATE|Init failed for backend)"
)


def _libraries(source: str) -> list[str]:
    named = [name for name in (*MODEL_LIBRARIES, "safetensors.torch") if name in source]
    return named + ["executorch.backends.xnnpack"] * ("xnnpack" in source.lower())


def _options(runtime: Runtime) -> dict[str, Any]:
    modules = runtime.modules()
    runnable = (one for one in BACKENDS if one.runner and one.modules <= modules)
    return {"backends": {b.delegate: {"runner": b.runner, "dtype": b.dtype} for b in runnable}}


def _fault_key(error: RunError) -> tuple[str, ...]:
    if error.step.stage in ("load", "execute") and (found := _RUNTIME_FAULT.search(error.output)):
        return (found[found.lastindex or 0],)
    # The message names nodes and shapes, which differ in a part of the graph.
    return error.event.root.partition(":")[0], error.event.raised_in


EXECUTORCH = Project(
    API,
    RUNTIME,
    Guest(
        ("executorch", "pytorch"),
        schema_with(ExportEvent, RecipeEvent, TargetsEvent),
        _libraries,
        _fault_key,
        _options,
    ),
    ExecutorchClassifier,
    ExecutorchRunner,
)

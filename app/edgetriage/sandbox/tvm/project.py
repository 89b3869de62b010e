"""Puts together TVM's parts of a re-run."""

import re
from dataclasses import replace

from edgetriage.evidence.rerun import Run
from edgetriage.sandbox.attempt import Attempt, RunError
from edgetriage.sandbox.classifier import AttemptOutcome
from edgetriage.sandbox.events import schema_with
from edgetriage.sandbox.project import Project
from edgetriage.sandbox.session import Guest
from edgetriage.sandbox.trial import TrialRunner
from edgetriage.sandbox.tvm.api import API
from edgetriage.sandbox.tvm.classifier import TvmClassifier
from edgetriage.sandbox.tvm.events import PassesEvent, RecipeEvent
from edgetriage.sandbox.tvm.runtime import RUNTIME
from edgetriage.sandbox.tvm.search import TvmSearch
from edgetriage.script.torch_names import MODEL_LIBRARIES

# By a word in the script.
_LIBRARIES = {
    "onnx": ["tvm.relax.frontend.onnx", "onnxruntime"],
    "torch": ["tvm.relax.frontend.torch"],
    **{name: [name] for name in (*MODEL_LIBRARIES, "safetensors.torch")},
}
_KEY_WORDS = 6


class TvmRunner(TrialRunner):
    search = TvmSearch

    def untried(self, attempt: Attempt) -> tuple[str, ...]:
        phrases = {
            "its own target": bool(attempt.not_run),
            "saving and loading the library": "library-kept-in-memory" in attempt.markers,
        }
        return tuple(phrase for phrase, applies in phrases.items() if applies)

    def summary(self, attempt: Attempt, classified: AttemptOutcome) -> Run:
        # What was built is for the CPU, and not the program that the script asked for.
        return replace(super().summary(attempt, classified), lowered_only=False)


def _libraries(source: str) -> list[str]:
    return [module for word, modules in _LIBRARIES.items() if word in source for module in modules]


def _fault_key(error: RunError) -> tuple[str, ...]:
    """The error's type and first plain words. Names and shapes differ in a part of the model."""
    message = re.sub(r"\([^()]*\)|\[[^][]*\]|'[^']*'|\"[^\"]*\"|`[^`]*`", " ", error.event.root)
    return tuple(re.findall(r"(?<![\w.])[A-Za-z]{2,}(?![\w.]\w|\d)", message)[:_KEY_WORDS])


TVM = Project(
    API,
    RUNTIME,
    Guest(("tvm", "pytorch"), schema_with(RecipeEvent, PassesEvent), _libraries, _fault_key),
    TvmClassifier,
    TvmRunner,
)

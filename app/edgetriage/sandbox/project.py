"""All that a re-run needs to know of one project. The rest of the sandbox knows none."""

from dataclasses import dataclass

from edgetriage.sandbox.classifier import AttemptClassifier
from edgetriage.sandbox.runtimes import RuntimeKind
from edgetriage.sandbox.session import Guest
from edgetriage.sandbox.trial import TrialRunner
from edgetriage.script import Api


@dataclass(frozen=True)
class Project:
    api: Api
    runtime: RuntimeKind
    guest: Guest
    classifier: type[AttemptClassifier]
    runner: type[TrialRunner]

    @property
    def name(self) -> str:
        """What a pack calls it under `reruns`, which is also its top-level module."""
        return self.runtime.name

"""An environment that is being built: installs packages into it, and checks the result."""

import subprocess
from collections.abc import Callable, Collection, Iterable, Sequence
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from edgetriage.errors import ExternalError
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import SandboxUnavailable
from edgetriage.sandbox.isolation.process import why_it_fails
from edgetriage.sandbox.runtimes.installers import Pip

Progress = Callable[[str], None]
# These would bring PyPI's CUDA build of torch.
_TORCH = ("torch", "torchaudio", "torchvision")


class Environment:
    """The output of all its installer's commands goes into one log."""

    def __init__(self, tool: Pip, log: Path, progress: Progress) -> None:
        self.tool, self.log, self.progress = tool, log, progress

    @property
    def interpreter(self) -> Interpreter:
        return Interpreter.at(Path(self.tool.python))

    def run(self, doing: str, command: Sequence[str]) -> None:
        doing = f"{doing} with {type(self.tool).__name__.lower()}"
        self.progress(doing)
        with self.log.open("a") as output:
            # The sandbox's user must be able to read what root installs.
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, umask=0o022
            )
        if done.returncode:
            last_line = self.log.read_text(errors="replace").strip().rpartition("\n")[2].strip()
            raise ExternalError(f"{doing} failed: {last_line[:300]} (the log is {self.log})")

    def install(self, what: str, *arguments: str) -> None:
        self.run(f"Installing {what}", self.tool.install(arguments))

    def add(self, what: str, packages: Sequence[str]) -> None:
        """Installs packages and what they lack, and changes the version of nothing that is there.

        Their pins would otherwise replace the NumPy that the runtime was checked with.
        """
        self.install(what, "--no-deps", *packages)
        wanted = self.needs_of(Requirement(package).name for package in packages)
        interpreter = self.interpreter
        if lacking := [str(one) for one in wanted if not distribution_in(interpreter, [one.name])]:
            self.install(f"what {what} needs", *lacking)

    def declared_by(self, package: str) -> list[Requirement]:
        wheel = distribution_in(self.interpreter, [package])
        return [Requirement(line) for line in (wheel and wheel.requires) or ()]

    def needs_of(self, packages: Iterable[str]) -> list[Requirement]:
        """What they declare, without extras, test tools, telemetry or another build of torch."""
        return [
            requirement
            for package in packages
            for requirement in self.declared_by(package)
            if (name := canonicalize_name(requirement.name)) not in _TORCH
            if not ("extra" in str(requirement.marker) or "telemetry" in name)
            if not name.startswith("pytest")
        ]

    def check(self, code: str, subject: str) -> None:
        check(self.interpreter, code, subject, self.progress)


def distribution_in(interpreter: Interpreter, names: Collection[str]) -> Distribution | None:
    """The first of these packages that is installed. Nothing is imported."""
    path = [str(folder) for folder in interpreter.site_packages]
    return next((found for name in names for found in distributions(name=name, path=path)), None)


def check(interpreter: Interpreter, code: str, subject: str, progress: Progress) -> None:
    """Runs the code where scripts will run, which sees less of the machine than we do."""
    progress(f"Checking {subject} in the sandbox")
    try:
        failure = why_it_fails(interpreter, code)
    except SandboxUnavailable as error:
        # An image is built, and a volume is filled, where no sandbox can start.
        progress(f"Nothing was checked. {error}".removesuffix("."))
        return
    if failure:
        raise ExternalError(f"{subject} does not work in the sandbox: {failure[:300]}")

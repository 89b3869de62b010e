"""Builds the environment for one ExecuTorch release, with the CPU torch that matches it."""

import fcntl
import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from pydantic import TypeAdapter

from edgetriage.errors import ExternalError, InputError
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.isolation.limits import SandboxUnavailable
from edgetriage.sandbox.isolation.process import why_it_fails
from edgetriage.sandbox.runtimes import catalogue
from edgetriage.sandbox.runtimes.installers import (
    INSTALLERS,
    NIGHTLY_WHEELS,
    Pip,
    has_conda_torch,
    pick_installer,
)
from edgetriage.script import MODEL_LIBRARIES

OLDEST = Version("0.4.0")
# The torch that a release was built with, for those whose wheels do not say.
UNDECLARED_TORCH = {(1, 3): "2.12", (1, 4): "2.13", (1, 5): "2.13"}
# These would bring PyPI's CUDA torch, or serve only tests and backends that cannot run here.
UNWANTED = {"torch", "torchaudio", "torchvision", "coremltools", "scikit-learn", "hypothesis"}
# A wheel may import beside another torch than its own, and then fail at its first call.
RUNTIME_CHECK = """
import torch
from executorch.exir import to_edge
from executorch.extension.pybindings.portable_lib import _load_for_executorch_from_buffer as load
model, x = torch.nn.Linear(4, 2), torch.ones(3, 4)
program = to_edge(torch.export.export(model, (x,))).to_executorch().buffer
torch.testing.assert_close(load(program).forward([x])[0], model(x))
"""
MODELS_CHECK = "import timm, torchvision; from transformers import BertModel"
_OLDER_SERIES_TO_TRY = 2
_BUILD_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,39}", re.ASCII)
_Progress = Callable[[str], None]


class _Steps:
    """Runs an installer's commands, with their output in one log."""

    def __init__(self, log: Path, progress: _Progress) -> None:
        self.log, self.progress = log, progress
        log.unlink(missing_ok=True)

    def run(self, doing: str, tool: Pip, command: Sequence[str]) -> None:
        doing = f"{doing} with {type(tool).__name__.lower()}"
        self.progress(doing)
        with self.log.open("a") as output:
            # The sandbox's user must be able to read what root installs.
            done = subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, umask=0o022
            )
        if done.returncode:
            last_line = self.log.read_text(errors="replace").strip().rpartition("\n")[2].strip()
            raise ExternalError(f"{doing} failed: {last_line[:300]} (the log is {self.log})")


def add_runtime(
    version: str,
    *,
    installer: str | None = None,
    torch_index: str | None = None,
    models: bool = False,
    progress: _Progress,
) -> catalogue.Runtime:
    """Installs a release, and with `models` the model libraries, unless they are there already.

    If the release fails to install, only its log is left. If the libraries do, the release stays.
    A nightly replaces the one before it.
    """
    release = None if version == catalogue.NIGHTLY else _full_release(version)
    torch_index = torch_index or (None if release else NIGHTLY_WHEELS)
    kind = INSTALLERS[pick_installer(installer)]
    folder = catalogue.runtimes_folders()[0] / str(release or version)
    with _locked(folder):
        steps = _Steps(folder.with_name(f"{folder.name}.log"), progress)
        if not (release and catalogue.added_runtime(folder)):
            with _replacing(folder):
                _build(release, kind(folder, torch_index), steps)
        runtime = catalogue.added_runtime(folder)
        assert runtime, "the check passed, so both packages are there"
        if "pytest" not in runtime.modules() and (folder / "bin").exists():
            tool = _tool_for(folder, kind, torch_index)
            steps.run("Installing pytest", tool, tool.install(["pytest"]))
        if models and runtime.model_libraries() != MODEL_LIBRARIES:
            _add_model_libraries(runtime, _tool_for(folder, kind, torch_index), steps)
        steps.log.unlink(missing_ok=True)
    return runtime


def link_runtime(name: str, python: Path, progress: _Progress) -> catalogue.Runtime:
    """Makes an environment that someone else has built a runtime, and changes nothing in it."""
    if not _BUILD_NAME.fullmatch(name):
        raise InputError(f"{name[:40]!r} is no name for a runtime: use letters, digits, . _ and -")
    try:
        interpreter = Interpreter.at(python.absolute(), editable=True)
    except (OSError, ValueError, IndexError, subprocess.CalledProcessError):
        raise InputError(f"{python} is not a Python that starts, such as ENV/bin/python") from None
    folder = catalogue.runtimes_folders()[0] / name
    if (found := catalogue.runtime_of(interpreter, folder)) is None:
        raise InputError(f"{python} does not have both executorch and torch")
    if name[0].isdigit() and name != found.release:
        raise InputError(f"{python} has executorch {found.release}: use that name, or a word")
    with _locked(folder):
        if (folder / "bin").exists():
            raise InputError(f"{name} is installed in {folder}: choose another name")
        _check(interpreter, RUNTIME_CHECK, "the runtime", progress)
        folder.mkdir(mode=0o755, exist_ok=True)
        _write_manifest(folder, interpreter)
    runtime = catalogue.added_runtime(folder)
    assert runtime, "it was found a moment ago"
    return runtime


def torch_series(release: Version, requirements: Sequence[Requirement]) -> str:
    """The torch series that the wheel was built with. A newer one may fail to load it."""
    for requirement in requirements:
        for clause in requirement.specifier if requirement.name == "torch" else ():
            if clause.operator in ("==", ">=", "~="):
                lowest = Version(clause.version.removesuffix(".*"))
                return f"{lowest.major}.{lowest.minor}"
    if series := UNDECLARED_TORCH.get((release.major, release.minor)):
        return series
    raise ExternalError(f"executorch {release} does not say which torch it needs")


def _build(release: Version | None, tool: Pip, steps: _Steps) -> None:
    steps.run("Creating an environment", tool, tool.create())
    if release is None:
        wheels = tool.install_from_index("--pre", "executorch", "torch", "torchao")
        steps.run("Installing the nightly executorch and torch", tool, wheels)
        _finish(tool, steps)
        return
    wheel = ["--no-deps", "--only-binary", ":all:", f"executorch=={release}"]
    steps.run(f"Installing executorch {release}", tool, tool.install(wheel))
    wanted = torch_series(release, _requirements("executorch", Interpreter.at(Path(tool.python))))
    failures = []
    for series, command in _torch_choices(wanted, tool):
        try:
            steps.run(f"Installing torch {series}", tool, command)
            _finish(tool, steps)
        except ExternalError as failure:
            failures.append(failure)
        else:
            if series != wanted:
                steps.progress(f"No torch {wanted} could be used, and {series} passes the check")
            return
    raise failures[0]


def _torch_choices(wanted: str, tool: Pip) -> Iterator[tuple[str, list[str]]]:
    """Each source of the right series, and then the series before it, for want of a CPU build."""
    yield from ((wanted, command) for command in tool.torch_sources(wanted))
    series = Version(wanted)
    for back in range(1, _OLDER_SERIES_TO_TRY + 1):
        older = f"{series.major}.{series.minor - back}"
        yield older, tool.torch_sources(older)[0]


def _finish(tool: Pip, steps: _Steps) -> None:
    interpreter = Interpreter.at(Path(tool.python))
    wanted = [*_requirements("executorch", interpreter), *_requirements("torch", interpreter)]
    others = [str(requirement) for requirement in wanted if _is_needed(requirement)]
    others.append("pytest")  # Contributors report a fault as a test.
    found = catalogue.runtime_of(interpreter, tool.environment)
    if found and Version(found.release).major == 0:
        others.append("setuptools<80")  # They import pkg_resources without requiring it.
    steps.run("Installing the other requirements", tool, tool.install(others))
    _check(interpreter, RUNTIME_CHECK, "the runtime", steps.progress)
    _write_manifest(tool.environment, interpreter)


def _write_manifest(folder: Path, interpreter: Interpreter) -> None:
    (folder / catalogue.MANIFEST).write_bytes(TypeAdapter(Interpreter).dump_json(interpreter))


def _check(interpreter: Interpreter, code: str, subject: str, progress: _Progress) -> None:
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


def _tool_for(folder: Path, preferred: type[Pip], torch_index: str | None) -> Pip:
    """An installer that can add to the environment as it was built."""
    if not (folder / "bin").exists():
        raise InputError(f"{folder.name} is linked: install packages into its own environment")
    if has_conda_torch(folder):
        preferred = INSTALLERS[pick_installer("micromamba")]
    elif not (folder / "bin" / "pip").exists():
        preferred = INSTALLERS[pick_installer("uv")]
    return preferred(folder, torch_index)


def _add_model_libraries(runtime: catalogue.Runtime, tool: Pip, steps: _Steps) -> None:
    torch = Version(runtime.torch)
    torchvision = tool.install_torchvision(f"{torch.major}.{torch.minor}")
    steps.run("Installing torchvision", tool, torchvision)
    # Without its requirements, which could replace the CPU torch.
    steps.run("Installing timm", tool, tool.install(["--no-deps", "timm"]))
    requirements = [
        str(wanted)
        for package in ("torchvision", "timm")
        for wanted in _requirements(package, runtime.interpreter)
        if _is_needed(wanted)
    ]
    steps.run("Installing transformers", tool, tool.install(["transformers", *requirements]))
    _check(runtime.interpreter, MODELS_CHECK, "the model libraries", steps.progress)


def _requirements(package: str, interpreter: Interpreter) -> list[Requirement]:
    path = [str(folder) for folder in interpreter.site_packages]
    wheel = next(iter(distributions(name=package, path=path)))
    return [Requirement(line) for line in wheel.requires or ()]


def _is_needed(requirement: Requirement) -> bool:
    name = canonicalize_name(requirement.name)
    optional = "extra" in str(requirement.marker)
    return not (optional or name in UNWANTED or name.startswith("pytest"))


def _full_release(text: str) -> Version:
    release = catalogue.parse_release(text)
    if release.is_prerelease or release.local:
        raise InputError(f"{release} is a build between releases; name a release, or nightly")
    if release < OLDEST:
        raise InputError(f"executorch {release} is too old: re-runs need {OLDEST} or newer")
    return Version(f"{release.major}.{release.minor}.{release.micro}")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Makes a second installation of the same release wait for the first."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = folder.with_name(f".{folder.name}.lock").open("w")
    except OSError as error:
        raise InputError(
            f"cannot write to {folder.parent} ({error.strerror}); set EDGETRIAGE_RUNTIMES_PATH"
        ) from None
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def _replacing(folder: Path) -> Iterator[None]:
    """Clears the folder for a new environment, and puts a working one back if that fails."""
    earlier = folder.with_name(f".{folder.name}.earlier")
    if catalogue.added_runtime(folder):
        shutil.rmtree(earlier, ignore_errors=True)
        folder.rename(earlier)
    shutil.rmtree(folder, ignore_errors=True)
    try:
        yield
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(FileNotFoundError):
            earlier.rename(folder)
        raise
    shutil.rmtree(earlier, ignore_errors=True)

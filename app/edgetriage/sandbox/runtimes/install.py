"""Builds the environment for one ExecuTorch release, with the CPU torch that matches it."""

import fcntl
import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from pydantic import TypeAdapter

from edgetriage.errors import ExternalError, InputError
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.runtimes import catalogue
from edgetriage.sandbox.runtimes.installers import INSTALLERS, Pip, has_conda_torch, pick_installer
from edgetriage.script import MODEL_LIBRARIES

OLDEST = Version("0.4.0")
# The torch that a release was built with, for those whose wheels do not say.
UNDECLARED_TORCH = {(1, 3): "2.12", (1, 4): "2.13", (1, 5): "2.13"}
# These would bring PyPI's CUDA torch, or serve only tests and backends that cannot run here.
UNWANTED = {"torch", "torchaudio", "torchvision", "coremltools", "scikit-learn", "hypothesis"}
IMPORT_CHECK = "import executorch.exir, executorch.extension.pybindings.portable_lib"
MODELS_CHECK = "import timm, torchvision; from transformers import BertModel"
_Step = Callable[[str, Sequence[str]], None]


def add_runtime(
    version: str,
    *,
    installer: str | None = None,
    torch_index: str | None = None,
    models: bool = False,
    progress: Callable[[str], None],
) -> catalogue.Runtime:
    """Installs a release, and with `models` the model libraries, unless they are there already.

    If the release fails to install, only its log is left. If the libraries do, the release stays.
    """
    release = _full_release(version)
    tool = pick_installer(installer)
    folder = catalogue.runtimes_folder() / str(release)
    with _locked(folder):
        log = folder.with_name(f"{release}.log")
        log.unlink(missing_ok=True)

        def step(doing: str, command: Sequence[str]) -> None:
            progress(f"{doing} with {tool}")
            _run(f"{doing} with {tool}", command, log)

        if not catalogue.added_runtime(folder):
            shutil.rmtree(folder, ignore_errors=True)
            try:
                _build(release, INSTALLERS[tool](folder, torch_index), step)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
        runtime = catalogue.added_runtime(folder)
        assert runtime, "the import check passed, so both packages are there"
        if models and runtime.model_libraries() != MODEL_LIBRARIES:
            # The tool must be one that can add to the environment as it was built.
            if has_conda_torch(folder):
                tool = pick_installer("micromamba")
            elif not (folder / "bin" / "pip").exists():
                tool = pick_installer("uv")
            _add_model_libraries(runtime, INSTALLERS[tool](folder, torch_index), step)
        log.unlink(missing_ok=True)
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


def _build(release: Version, tool: Pip, step: _Step) -> None:
    step("Creating an environment", tool.create())
    wheel = ["--no-deps", "--only-binary", ":all:", f"executorch=={release}"]
    step(f"Installing executorch {release}", tool.install(wheel))
    interpreter = Interpreter.at(Path(tool.python))
    requirements = _requirements("executorch", interpreter)
    series = torch_series(release, requirements)
    step(f"Installing torch {series}", tool.install_torch(series))
    requirements += _requirements("torch", interpreter)
    others = [str(wanted) for wanted in requirements if _is_needed(wanted)]
    if release.major == 0:
        others.append("setuptools<80")  # They import pkg_resources without requiring it.
    step("Installing the other requirements", tool.install(others))
    step("Checking what was installed", [tool.python, "-I", "-c", IMPORT_CHECK])
    manifest = TypeAdapter(Interpreter).dump_json(Interpreter.at(Path(tool.python)))
    (tool.environment / catalogue.MANIFEST).write_bytes(manifest)


def _add_model_libraries(runtime: catalogue.Runtime, tool: Pip, step: _Step) -> None:
    torch = Version(runtime.torch)
    step("Installing torchvision", tool.install_torchvision(f"{torch.major}.{torch.minor}"))
    # Without its requirements, which could replace the CPU torch.
    step("Installing timm", tool.install(["--no-deps", "timm"]))
    requirements = [
        str(wanted)
        for package in ("torchvision", "timm")
        for wanted in _requirements(package, runtime.interpreter)
        if _is_needed(wanted)
    ]
    step("Installing transformers", tool.install(["transformers", *requirements]))
    step("Checking the model libraries", [tool.python, "-I", "-c", MODELS_CHECK])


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
        raise InputError(f"{release} is a build between releases; name a release such as 1.0.1")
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


def _run(doing: str, command: Sequence[str], log: Path) -> None:
    with log.open("a") as output:
        # The sandbox's user must be able to read what root installs.
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, umask=0o022
        )
    if done.returncode:
        last_line = log.read_text(errors="replace").strip().rpartition("\n")[2].strip()
        raise ExternalError(f"{doing} failed: {last_line[:300]} (the log is {log})")

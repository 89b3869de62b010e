"""Adds a runtime: builds the environment for a release, or links one that exists."""

import fcntl
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from packaging.version import Version
from pydantic import TypeAdapter

from edgetriage.errors import InputError
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.runtimes import catalogue
from edgetriage.sandbox.runtimes.catalogue import Runtime, RuntimeKind
from edgetriage.sandbox.runtimes.environment import Environment, Progress, check
from edgetriage.sandbox.runtimes.installers import (
    INSTALLERS,
    NIGHTLY_WHEELS,
    Pip,
    has_conda_torch,
    pick_installer,
)
from edgetriage.sandbox.runtimes.torch_packages import install_model_libraries
from edgetriage.script.torch_names import MODEL_LIBRARIES

_BUILD_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,39}", re.ASCII)


def add_runtime(
    kinds: Sequence[RuntimeKind],
    name: str,
    *,
    installer: str | None = None,
    torch_index: str | None = None,
    models: bool = False,
    backends: Sequence[str] = (),
    progress: Progress,
) -> Runtime:
    """Installs a release, its model libraries and its backends, unless they are there already.

    If the release fails to install, only its log is left. If the rest does, the release stays.
    A nightly replaces the one before it.
    """
    kind = max((k for k in kinds if name.startswith(k.prefix)), key=lambda kind: len(kind.prefix))
    version = name.removeprefix(kind.prefix)
    release = None if version == catalogue.NIGHTLY else _full_release(kind, version)
    _refuse_unknown(kind, backends)
    torch_index = torch_index or (None if release else NIGHTLY_WHEELS)
    preferred = INSTALLERS[pick_installer(installer)]
    folder = catalogue.runtimes_folders()[0] / f"{kind.prefix}{release or version}"
    log = folder.with_name(f"{folder.name}.log")
    with _locked(folder):
        log.unlink(missing_ok=True)
        if not (release and catalogue.added_runtime(kind, folder)):
            with _replacing(folder):
                new = Environment(preferred(folder, torch_index), log, progress)
                new.run("Creating an environment", new.tool.create())
                kind.build(new, release)
                _write_manifest(folder, new.interpreter)

        def environment() -> Environment:
            return Environment(_tool_for(folder, preferred, torch_index), log, progress)

        if (folder / "bin").exists():
            if "pytest" not in _added(kind, folder).modules():
                environment().install("pytest", "pytest")  # Contributors report a fault as a test.
            kind.complete(environment())
        if models and (runtime := _added(kind, folder)).model_libraries() != MODEL_LIBRARIES:
            install_model_libraries(environment(), Version(runtime.torch))
        for backend in dict.fromkeys(backends):
            kind.backends[backend].install(environment())
        log.unlink(missing_ok=True)
    return _added(kind, folder)


def link_runtime(
    kinds: Sequence[RuntimeKind], name: str, python: Path, progress: Progress
) -> Runtime:
    """Makes an environment that someone else has built a runtime, and changes nothing in it."""
    if not _BUILD_NAME.fullmatch(name):
        raise InputError(f"{name[:40]!r} is no name for a runtime: use letters, digits, . _ and -")
    try:
        interpreter = Interpreter.at(python.absolute(), editable=True)
    except (OSError, ValueError, IndexError, subprocess.CalledProcessError):
        raise InputError(f"{python} is not a Python that starts, such as ENV/bin/python") from None
    folder = catalogue.runtimes_folders()[0] / name
    held = [one for kind in kinds if (one := catalogue.runtime_of(kind, interpreter, folder))]
    if not held:
        pairs = ", or ".join(f"both {kind.distributions[0]} and {kind.needs}" for kind in kinds)
        raise InputError(f"{python} does not have {pairs}")
    found = next((one for one in held if one.full_name == name), held[0])
    if catalogue.RELEASE_NAME.match(name) and name != found.full_name:
        has = f"{found.kind.name} {found.release}"
        raise InputError(f"{python} has {has}: call it {found.full_name}, or a word")
    with _locked(folder):
        if (folder / "bin").exists():
            raise InputError(f"{name} is installed in {folder}: choose another name")
        check(interpreter, found.kind.check, "the runtime", progress)
        folder.mkdir(mode=0o755, exist_ok=True)
        _write_manifest(folder, interpreter)
    return _added(found.kind, folder)


def _added(kind: RuntimeKind, folder: Path) -> Runtime:
    runtime = catalogue.added_runtime(kind, folder)
    assert runtime, "its packages were installed or found a moment ago"
    return runtime


def _refuse_unknown(kind: RuntimeKind, backends: Sequence[str]) -> None:
    for backend in backends:
        if backend not in kind.backends:
            known = ", ".join(kind.backends) or "none"
            raise InputError(f"{backend[:40]!r} is no backend to add: {kind.title} has {known}")


def _write_manifest(folder: Path, interpreter: Interpreter) -> None:
    (folder / catalogue.MANIFEST).write_bytes(TypeAdapter(Interpreter).dump_json(interpreter))


def _tool_for(folder: Path, preferred: type[Pip], torch_index: str | None) -> Pip:
    """An installer that can add to the environment as it was built."""
    if not (folder / "bin").exists():
        raise InputError(f"{folder.name} is linked: install packages into its own environment")
    if has_conda_torch(folder):
        preferred = INSTALLERS[pick_installer("micromamba")]
    elif not (folder / "bin" / "pip").exists():
        preferred = INSTALLERS[pick_installer("uv")]
    return preferred(folder, torch_index)


def _full_release(kind: RuntimeKind, text: str) -> Version:
    release = catalogue.parse_release(text)
    if release.is_prerelease or release.local:
        raise InputError(f"{release} is a build between releases; name a release, or nightly")
    if release < kind.oldest:
        raise InputError(f"{kind.name} {release} is too old: re-runs need {kind.oldest} or newer")
    post = "" if release.post is None else f".post{release.post}"
    return Version(f"{release.major}.{release.minor}.{release.micro}{post}")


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
    if (folder / catalogue.MANIFEST).exists():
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

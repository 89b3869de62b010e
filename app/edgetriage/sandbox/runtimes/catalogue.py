"""Finds the installed runtimes, and picks those that suit a report."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.metadata import distributions
from pathlib import Path

import platformdirs
from packaging.version import InvalidVersion, Version
from pydantic import TypeAdapter, ValidationError

from edgetriage.errors import InputError
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.script import MODEL_LIBRARIES

NIGHTLY = "nightly"
MANIFEST = "interpreter.json"
"""The file that is written last, so that a folder without it is an unfinished installation."""


@dataclass(frozen=True)
class Runtime:
    release: str
    torch: str
    interpreter: Interpreter
    location: Path
    build: str = ""
    """The name of a nightly or a linked build, which stands for no release."""

    @property
    def name(self) -> str:
        return self.build or self.release

    def modules(self) -> frozenset[str]:
        """The top-level modules that it has besides the standard library."""
        entries = (entry for folder in self.interpreter.site_packages for entry in folder.iterdir())
        return frozenset(entry.name.partition(".")[0] for entry in entries)

    def model_libraries(self) -> tuple[str, ...]:
        modules = self.modules()
        return tuple(name for name in MODEL_LIBRARIES if name in modules)


def runtimes_folders() -> list[Path]:
    """Where runtimes are looked for. New ones go into the first."""
    chosen = os.environ.get("EDGETRIAGE_RUNTIMES_PATH", "").split(os.pathsep)
    folders = [Path(name).expanduser().resolve() for name in chosen if name]
    return folders or [platformdirs.user_data_path("edgetriage") / "runtimes"]


def parse_release(text: str) -> Version:
    try:
        return Version(text)
    except InvalidVersion:
        raise InputError(f"{text[:40]!r} is not a release number such as 1.0.1") from None


def runtime_of(interpreter: Interpreter, location: Path) -> Runtime | None:
    """The runtime in an environment, if it has both packages. Nothing is imported."""
    path = [str(folder) for folder in interpreter.site_packages]
    executorch, torch = (
        next((found.version for found in distributions(name=name, path=path)), None)
        for name in ("executorch", "torch")
    )
    if not (executorch and torch and interpreter.executable.exists()):
        return None
    return Runtime(executorch.partition("+")[0], torch, interpreter, location)


def added_runtime(folder: Path) -> Runtime | None:
    try:
        interpreter = TypeAdapter(Interpreter).validate_json((folder / MANIFEST).read_bytes())
    except (OSError, ValidationError):
        return None
    runtime = runtime_of(interpreter, folder)
    if runtime is None or runtime.release == folder.name:
        return runtime
    return replace(runtime, build=folder.name)


def own_runtime() -> Runtime | None:
    """The environment that edgetriage itself runs in, if it has the packages."""
    return runtime_of(Interpreter.current(), Path(sys.prefix))


def added() -> list[Runtime]:
    """The runtimes that were added or linked: releases, oldest first, and then builds.

    The service uses no others, because a script can print whatever its runtime holds.
    """
    return _in_order([added_runtime(folder) for folder in _folders()])


def installed() -> list[Runtime]:
    """The added runtimes and edgetriage's own environment, for a person at a terminal."""
    return _in_order([*added(), own_runtime()])


def named(runtimes: Sequence[Runtime], name: str) -> Runtime:
    for runtime in runtimes:
        if name == runtime.name or (not runtime.build and _is_release(name, runtime.release)):
            return runtime
    adding = f"add {name}" if name[:1].isdigit() or name == NIGHTLY else f"link {name} PYTHON"
    raise InputError(f"{name} is not installed: run `edgetriage runtimes {adding}`")


def unusable() -> list[Path]:
    """Folders whose installation is unfinished, damaged or was moved."""
    ours = (path for path in _folders() if path.name[0].isdigit() or (path / MANIFEST).exists())
    return [path for path in ours if not added_runtime(path)]


def _folders() -> list[Path]:
    return [path for folder in runtimes_folders() for path in sorted(folder.glob("[!.]*/"))]


def _in_order(found: Sequence[Runtime | None]) -> list[Runtime]:
    """Of two with one name, the first is kept."""
    by_name = {runtime.name: runtime for runtime in reversed(found) if runtime}
    return sorted(by_name.values(), key=lambda runtime: (runtime.build, Version(runtime.release)))


def _is_release(text: str, release: str) -> bool:
    try:
        return Version(text) == Version(release)
    except InvalidVersion:
        return False


def choose(
    runtimes: Sequence[Runtime], reported: Version | None, *, before: Version | None = None
) -> list[Runtime]:
    """The runtime nearest to the reported release, then the newest if that is another.

    With no release reported, the last one that is older than `before` stands in.
    """
    newest = runtimes[-1]
    if reported is None and before is not None:
        releases = (Version(runtime.release) for runtime in runtimes)
        reported = max((release for release in releases if release < before), default=before)
    if reported is None:
        return [newest]
    # On a tie the older one wins: it is likelier to still have the reporter's failure.
    nearest = min(runtimes, key=lambda runtime: _distance(Version(runtime.release), reported))
    return [newest] if nearest is newest else [nearest, newest]


def _distance(first: Version, second: Version) -> tuple[int, int]:
    return abs(_series(first) - _series(second)), abs(first.micro - second.micro)


def _series(release: Version) -> int:
    """The position of a release among the minor releases, where 1.0 follows 0.7."""
    return release.minor if release.major == 0 else 8 + 100 * (release.major - 1) + release.minor

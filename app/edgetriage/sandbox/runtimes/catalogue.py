"""Finds the installed runtimes, and picks those that suit a report."""

import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import platformdirs
from packaging.version import InvalidVersion, Version
from pydantic import TypeAdapter, ValidationError

from edgetriage.errors import InputError
from edgetriage.sandbox.isolation.interpreter import Interpreter
from edgetriage.sandbox.runtimes.environment import Environment, distribution_in
from edgetriage.script.torch_names import MODEL_LIBRARIES

NIGHTLY = "nightly"
MANIFEST = "interpreter.json"
"""The file that is written last, so that a folder without it is an unfinished installation."""
RELEASE_NAME = re.compile(r"(?P<prefix>[a-z]+-(?=\d+\.\d)|)\d")
"""How the name of a release's runtime starts, as `1.5.1` and `tvm-0.27.0` do."""


@dataclass(frozen=True)
class Extra:
    """Packages that a runtime gets only on request."""

    modules: frozenset[str]
    """The top-level modules by which it is known to be there."""
    install: Callable[[Environment], None]


@dataclass(frozen=True, eq=False)
class RuntimeKind:
    """What makes an environment a runtime of one project, and how one is built."""

    name: str
    title: str
    prefix: str
    """What stands before the release's number in a runtime's name."""
    distributions: tuple[str, ...]
    """The names that the project may be installed under."""
    needs: str
    """The package without which it has nothing to compare with."""
    oldest: Version
    usual: str
    """The arguments of `runtimes add` to suggest to someone who has none."""
    check: str
    """Code that runs a small model, and fails unless its output is right."""
    build: Callable[[Environment, Version | None], None]
    """Installs a release, or with None the nightly, and checks it."""
    last_minor_of_0: int = 99
    """The minor release that 1.0 follows."""
    complete: Callable[[Environment], None] = lambda _: None
    """Adds what a runtime can do without, if it is lacking."""
    backends: Mapping[str, Extra] = field(default_factory=dict)

    @property
    def none_added(self) -> str:
        return (
            f"No {self.title} release has been added: run `edgetriage runtimes add {self.usual}`."
        )


@dataclass(frozen=True)
class Runtime:
    kind: RuntimeKind
    release: str
    torch: str
    """Its version, or empty if the runtime has none."""
    interpreter: Interpreter
    location: Path
    build: str = ""
    """The name of a nightly or a linked build, which stands for no release."""

    @property
    def name(self) -> str:
        """Unique within its project."""
        return self.build or self.release

    @property
    def full_name(self) -> str:
        """What the commands call it."""
        return self.build or self.kind.prefix + self.release

    def __str__(self) -> str:
        return f"{self.kind.name} {self.release}" + f" with torch {self.torch}" * bool(self.torch)

    def modules(self) -> frozenset[str]:
        """The top-level modules that it has besides the standard library."""
        entries = (entry for folder in self.interpreter.site_packages for entry in folder.iterdir())
        return frozenset(entry.name.partition(".")[0] for entry in entries)

    def model_libraries(self) -> tuple[str, ...]:
        modules = self.modules()
        return tuple(name for name in MODEL_LIBRARIES if name in modules)

    def backends(self) -> tuple[str, ...]:
        """Those of its kind's further backends that are installed."""
        modules = self.modules()
        return tuple(name for name, extra in self.kind.backends.items() if extra.modules <= modules)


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


def runtime_of(kind: RuntimeKind, interpreter: Interpreter, location: Path) -> Runtime | None:
    """The runtime in an environment, if it has the packages."""
    project, needed, torch = (
        distribution_in(interpreter, names)
        for names in (kind.distributions, [kind.needs], ["torch"])
    )
    if not (project and needed and interpreter.executable.exists()):
        return None
    release = project.version.partition("+")[0]
    return Runtime(kind, release, torch.version if torch else "", interpreter, location)


def added_runtime(kind: RuntimeKind, folder: Path) -> Runtime | None:
    if (name := RELEASE_NAME.match(folder.name)) and name["prefix"] != kind.prefix:
        return None
    try:
        interpreter = TypeAdapter(Interpreter).validate_json((folder / MANIFEST).read_bytes())
    except (OSError, ValidationError):
        return None
    runtime = runtime_of(kind, interpreter, folder)
    if runtime is None or runtime.full_name == folder.name:
        return runtime
    return replace(runtime, build=folder.name)


def own_runtime(kind: RuntimeKind) -> Runtime | None:
    """The environment that edgetriage itself runs in, if it has the packages."""
    return runtime_of(kind, Interpreter.current(), Path(sys.prefix))


def added(*kinds: RuntimeKind) -> list[Runtime]:
    """Each kind's runtimes that were added or linked: releases, oldest first, and then builds.

    The service uses no others, because a script can print whatever its runtime holds.
    """
    found = ([added_runtime(kind, folder) for folder in _folders()] for kind in kinds)
    return [runtime for runtimes in found for runtime in _in_order(runtimes)]


def installed(*kinds: RuntimeKind) -> list[Runtime]:
    """The added runtimes and edgetriage's own environment, for a person at a terminal."""
    return [one for kind in kinds for one in _in_order([*added(kind), own_runtime(kind)])]


def named(runtimes: Sequence[Runtime], name: str) -> Runtime:
    for runtime in runtimes:
        number = name.removeprefix(runtime.kind.prefix)
        is_its_release = name.startswith(runtime.kind.prefix) and _is_release(
            number, runtime.release
        )
        if name == runtime.full_name or (is_its_release and not runtime.build):
            return runtime
    adding = f"add {name}" if RELEASE_NAME.match(name) or name == NIGHTLY else f"link {name} PYTHON"
    raise InputError(f"{name} is not installed: run `edgetriage runtimes {adding}`")


def newest(runtimes: Sequence[Runtime]) -> Runtime:
    """The newest release of one project's runtimes, or else a build."""
    return ([runtime for runtime in runtimes if not runtime.build] or runtimes)[-1]


def unusable(*kinds: RuntimeKind) -> list[Path]:
    """Folders whose installation is unfinished, damaged or was moved."""
    ours = (p for p in _folders() if RELEASE_NAME.match(p.name) or (p / MANIFEST).exists())
    return [path for path in ours if not any(added_runtime(kind, path) for kind in kinds)]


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
    last = runtimes[-1]
    if reported is None and before is not None:
        releases = (Version(runtime.release) for runtime in runtimes)
        reported = max((release for release in releases if release < before), default=before)
    if reported is None:
        return [last]
    # On a tie the older one wins: it is likelier to still have the reporter's failure.
    nearest = min(runtimes, key=lambda runtime: _distance(runtime, reported))
    return [last] if nearest is last else [nearest, last]


def _distance(runtime: Runtime, reported: Version) -> tuple[int, int, bool]:
    def series(release: Version) -> int:
        """Its position among the minor releases."""
        before = runtime.kind.last_minor_of_0 + 1 + 100 * (release.major - 1)
        return release.minor + (before if release.major else 0)

    own = Version(runtime.release)
    return abs(series(own) - series(reported)), abs(own.micro - reported.micro), own != reported

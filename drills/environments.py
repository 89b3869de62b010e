"""Finds or makes the Python environments in which drills run."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

READY = "ready"
"""Written last, so that an interrupted installation is made again."""


@dataclass(frozen=True)
class Environment:
    prefix: Path

    @property
    def python(self) -> Path:
        return self.prefix / "bin" / "python"

    @property
    def site_packages(self) -> Path:
        return next(self.prefix.glob("lib/python3.*/site-packages"))

    def package_folders(self) -> list[Path]:
        """Its own site-packages, and the packages that it borrows."""
        borrowed = _borrowed_folder(self.prefix)
        return [self.site_packages, *([borrowed] if borrowed.is_dir() else [])]

    def package(self, name: str) -> Distribution:
        path = [str(folder) for folder in self.package_folders()]
        return next(iter(distributions(name=name, path=path)))

    @property
    def release(self) -> Version:
        return Version(Version(self.package("executorch").version).public)

    def has_required_torch(self) -> bool:
        """Whether pip would leave its torch in place when asked to install its ExecuTorch."""
        requirements = map(Requirement, self.package("executorch").requires or ())
        torch = self.package("torch").version
        return all(torch in wanted.specifier for wanted in requirements if wanted.name == "torch")


def installed() -> Environment:
    return Environment(Path(sys.prefix))


def for_release(name: str, cache: Path) -> Environment:
    """The environment of a release number, of `installed` or of `newest`."""
    current = installed()
    if name == "installed":
        return current
    release = _newest_release() if name == "newest" else Version(name)
    if release == current.release:
        return current
    if release > current.release:
        return _beside_installed_torch(release, cache)
    # Not into the folder of the sandbox's runtimes, where it would change what re-runs use.
    environment = Environment(cache / str(release))
    if not (environment.prefix / READY).exists():
        add = [current.prefix / "bin" / "edgetriage", "runtimes", "add", str(release)]
        subprocess.run(add, env={**os.environ, "EDGETRIAGE_RUNTIMES_PATH": str(cache)}, check=True)
        # Runtimes come without these, which re-runs cannot use.
        wanted = environment.package("executorch").requires or ()
        coreml = [line for line in wanted if Requirement(line).name == "coremltools"]
        _pip(environment, "install", "pytorch-tokenizers", *coreml)
        (environment.prefix / READY).touch()
    return environment


def borrowing(base: Environment, prefix: Path, without: Collection[str]) -> Environment:
    """A new environment with the packages of `base`, less some. pip cannot change `base` in it."""
    subprocess.run([base.python, "-m", "venv", "--clear", "--without-pip", prefix], check=True)
    left_out = {"edgetriage", *without}
    hidden = {
        file.parts[0]
        for package in distributions(path=[str(folder) for folder in base.package_folders()])
        if canonicalize_name(package.name) in left_out
        for file in package.files or ()
    }
    borrowed = _borrowed_folder(prefix)
    shutil.rmtree(borrowed, ignore_errors=True)
    borrowed.mkdir()
    for folder in base.package_folders():
        for entry in folder.iterdir():
            if entry.name not in hidden and not (borrowed / entry.name).exists():
                (borrowed / entry.name).symlink_to(entry)
    environment = Environment(prefix)
    (environment.site_packages / "borrowed.pth").write_text(f"{borrowed}\n")
    pip = prefix / "bin" / "pip"
    pip.write_text(f'#!/bin/sh\nexec "{environment.python}" -m pip "$@"\n')
    pip.chmod(0o755)
    return environment


def with_tools(requirements: Sequence[str], cache: Path) -> Environment:
    """A cached environment with the installed packages and these from PyPI, such as a CMake."""
    key = hashlib.sha256(f"{sys.prefix} {requirements}".encode()).hexdigest()[:12]
    prefix = cache / f"tools-{key}"
    if not (prefix / READY).exists():
        _pip(borrowing(installed(), prefix, ()), "install", *requirements)
        (prefix / READY).touch()
    return Environment(prefix)


def _beside_installed_torch(release: Version, cache: Path) -> Environment:
    """A new release asks for a new torch, whose CPU build may not be at hand."""
    environment = Environment(cache / str(release))
    if not (environment.prefix / READY).exists():
        borrowing(installed(), environment.prefix, ["executorch"])
        _pip(environment, "install", "--no-deps", f"executorch=={release}")
        (environment.prefix / READY).touch()
    return environment


def _borrowed_folder(prefix: Path) -> Path:
    # pip uninstalls nothing that lies outside the environment's own folder.
    return prefix.with_name(f"borrowed-by-{prefix.name}")


def _newest_release() -> Version:
    first_line = _pip(installed(), "index", "versions", "executorch").splitlines()[0]
    return Version(first_line.removeprefix("executorch (").removesuffix(")"))


def _pip(environment: Environment, *arguments: str) -> str:
    command = [str(environment.python), "-m", "pip", "--disable-pip-version-check", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

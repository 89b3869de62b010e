"""The commands with which micromamba, uv and pip each build an environment."""

import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.version import Version

from edgetriage.errors import ExternalError, InputError

CPU_WHEELS = "https://download.pytorch.org/whl/cpu"
NIGHTLY_WHEELS = "https://download.pytorch.org/whl/nightly/cpu"
# Every release that can be added has wheels for these.
PYTHONS = ("3.11", "3.12", "3.10")


@dataclass(frozen=True)
class Pip:
    environment: Path
    torch_index: str | None

    @property
    def python(self) -> str:
        return str(self.environment / "bin" / "python")

    def create(self) -> list[str]:
        return [_suitable_python(), "-m", "venv", str(self.environment)]

    def install(self, arguments: Sequence[str]) -> list[str]:
        return [self.python, "-m", "pip", "install", "--no-input", *arguments]

    def torch_sources(self, series: str) -> list[list[str]]:
        """Commands of which any one installs the series, the best first."""
        return [self.install_from_index(f"torch=={series}.*")]

    def install_torchvision(self, torch_series: str) -> list[str]:
        return self.install_from_index(f"torchvision=={_torchvision_for(torch_series)}.*")

    def install_from_index(self, *arguments: str) -> list[str]:
        # PyPI's torch for Linux needs 3 GB of CUDA libraries, and its torchvision fits no other.
        index = self.torch_index or CPU_WHEELS
        source = ["--no-index", "--find-links"] if Path(index).is_dir() else ["--index-url"]
        return self.install(["--no-deps", *source, index, *arguments])


class Uv(Pip):
    def create(self) -> list[str]:
        return ["uv", "venv", "--no-project", "--python", PYTHONS[0], str(self.environment)]

    def install(self, arguments: Sequence[str]) -> list[str]:
        # The sandbox cannot write bytecode, and would compile torch again in every run.
        return ["uv", "pip", "install", "--compile-bytecode", "--python", self.python, *arguments]


class Micromamba(Pip):
    def create(self) -> list[str]:
        return self._micromamba("create", f"python={PYTHONS[0]}", "pip")

    def torch_sources(self, series: str) -> list[list[str]]:
        wheels = super().torch_sources(series)
        # Wheels for an older torch use the C++ ABI from before C++11, which conda-forge's lacks.
        if self.torch_index or Version(series) < Version("2.7"):
            return wheels
        return [self._micromamba("install", f"pytorch={series}.*=cpu_generic*"), *wheels]

    def install_torchvision(self, torch_series: str) -> list[str]:
        if not has_conda_torch(self.environment):
            return super().install_torchvision(torch_series)
        torchvision = f"torchvision={_torchvision_for(torch_series)}.*=cpu*"
        return self._micromamba("install", f"pytorch={torch_series}.*=cpu_generic*", torchvision)

    def _micromamba(self, verb: str, *packages: str) -> list[str]:
        channel = ["--override-channels", "--channel", "conda-forge"]
        return ["micromamba", verb, "--yes", "--prefix", str(self.environment), *channel, *packages]


INSTALLERS: dict[str, type[Pip]] = {"micromamba": Micromamba, "uv": Uv, "pip": Pip}


def pick_installer(name: str | None) -> str:
    """The named installer, or the first that this machine has."""
    present = [tool for tool in INSTALLERS if tool == "pip" or shutil.which(tool)]
    if name is None:
        return present[0]
    if name not in INSTALLERS:
        raise InputError(f"--installer must be one of {', '.join(INSTALLERS)}, not {name!r}")
    if name not in present:
        raise InputError(f"{name} is not on PATH")
    return name


def has_conda_torch(environment: Path) -> bool:
    return any(environment.glob("conda-meta/pytorch-*.json"))


def _torchvision_for(torch_series: str) -> str:
    """The torchvision series that is released with a torch 2 series: 0.20 with 2.5."""
    return f"0.{Version(torch_series).minor + 15}"


def _suitable_python() -> str:
    if f"{sys.version_info.major}.{sys.version_info.minor}" in PYTHONS:
        return sys.executable
    for version in PYTHONS:
        if found := shutil.which(f"python{version}"):
            return found
    raise ExternalError("pip needs Python 3.10 to 3.12 on PATH; uv and micromamba bring their own")

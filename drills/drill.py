"""The format of a drill, and the loader of `cases/*.toml`. docs/drills.md describes the keys."""

import tomllib
from pathlib import Path

from packaging.version import Version
from pydantic import BaseModel, ConfigDict

CASES = Path(__file__).parent / "cases"

PYTHON_START = """\
import torch
from torch import nn
from app_helpers import check, load, lower, save

"""
CMAKE_START = """\
cmake_minimum_required(VERSION 3.28)
project(app CXX)
find_package(executorch CONFIG REQUIRED)
add_executable(app main.cpp)
"""
# What a C++ drill gets for each part that it leaves out.
CPP_DEFAULTS = {
    "python": "save(lower(torch.export.export(nn.ReLU(), (torch.ones(4),))))\n",
    "cpp": 'int main() {\n  Module module("model.pte");\n  return run(module);\n}\n',
    "cmake": "target_link_libraries(app PRIVATE executorch::kernels_optimized)\n",
    "shell": "cmake -S . -B build -G Ninja\ncmake --build build\nbuild/app\n",
}
FIRST_WHEEL_WITH_LIBRARIES = Version("1.5.0")


class Drill(BaseModel):
    """A small project that fails, with the place marked where the comment's code goes."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    failure: str
    name: str
    since: str = "0"
    before: str | None = None
    once: bool = False
    slow: bool = False
    report: str = ""
    step: str = ""
    fill: dict[str, str] = {}
    tools: tuple[str, ...] = ()
    without: tuple[str, ...] | None = None
    needs_required_torch: bool = False
    setup: str = ""
    python: str = ""
    cpp: str = ""
    cmake: str = ""
    shell: str = ""
    files: dict[str, str] = {}

    @property
    def builds_cpp(self) -> bool:
        return bool(self.cpp or self.cmake)

    def exists_in(self, release: Version) -> bool:
        if self.builds_cpp and release < FIRST_WHEEL_WITH_LIBRARIES:
            return False
        return Version(self.since) <= release and not (
            self.before and release >= Version(self.before)
        )

    def project(self) -> dict[str, str]:
        """The text of each file by its name, marks included."""
        defaults = CPP_DEFAULTS if self.builds_cpp else {}
        parts = {
            "script.py": (PYTHON_START, self.python or defaults.get("python")),
            "main.cpp": ('#include "app.h"\n', self.cpp or defaults.get("cpp")),
            "CMakeLists.txt": (CMAKE_START, self.cmake or defaults.get("cmake")),
            "run.sh": ("", self.shell or defaults.get("shell")),
        }
        return self.files | {name: start + text for name, (start, text) in parts.items() if text}

    def all_tools(self) -> tuple[str, ...]:
        return (*self.tools, "cmake==3.31.*", "ninja") if self.builds_cpp else self.tools


def load_drills() -> list[Drill]:
    return [
        Drill.model_validate(entry)
        for path in sorted(CASES.glob("*.toml"))
        for entry in tomllib.loads(path.read_text())["drill"]
    ]

"""The resource caps of a sandbox, and the errors that it raises."""

from dataclasses import dataclass
from typing import Literal

from edgetriage.limits import MB

Cap = Literal["time", "memory", "processes", "disk", "output"]


@dataclass(frozen=True)
class Limits:
    """Each cap covers all processes and all attempts on one release."""

    seconds: float = 300
    search_seconds: float = 300
    """For finding the faulty operator, on top of `seconds`. With 0 there is no search."""
    memory_bytes: int = 4096 * MB
    processes: int = 128
    """Threads count too."""
    disk_bytes: int = 512 * MB
    files: int = 10_000
    output_bytes: int = 1 * MB

    def describe(self, cap: Cap) -> str:
        return {
            "time": f"{self.seconds:g} seconds",
            "memory": f"{in_units(self.memory_bytes)} of memory",
            "processes": f"{self.processes} processes and threads",
            "disk": f"{in_units(self.disk_bytes)} of disk in {self.files:,} files",
            "output": f"{in_units(self.output_bytes)} of output",
        }[cap]


class OverLimit(Exception):
    def __init__(self, cap: Cap) -> None:
        super().__init__(cap)
        self.cap = cap


class SandboxUnavailable(Exception):
    """This host cannot confine a program. The message is a sentence that says why."""


def in_units(size: int) -> str:
    for unit, name in ((1024 * MB, "GB"), (MB, "MB"), (1024, "KB")):
        if size >= unit:
            return f"{round(size / unit, 1):,g} {name}"
    return f"{size} bytes"

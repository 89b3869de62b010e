"""What one check found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Result:
    level: Literal["ok", "note", "fault"]
    finding: str
    remedy: str = ""


def ok(finding: str) -> Result:
    return Result("ok", finding)


def note(finding: str, remedy: str = "") -> Result:
    """Worth knowing, but the bot works."""
    return Result("note", finding, remedy)


def fault(finding: str, remedy: str = "") -> Result:
    return Result("fault", finding, remedy)

"""What one check found."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class CheckResult:
    level: Literal["ok", "note", "fault"]
    finding: str
    remedy: str = ""


def ok(finding: str) -> CheckResult:
    return CheckResult("ok", finding)


def note(finding: str, remedy: str = "") -> CheckResult:
    """Worth knowing, but the bot works."""
    return CheckResult("note", finding, remedy)


def fault(finding: str, remedy: str = "") -> CheckResult:
    return CheckResult("fault", finding, remedy)

"""The result of one check of `edgetriage doctor`."""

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
    """A result that is worth knowing but does not stop the bot from working."""
    return CheckResult("note", finding, remedy)


def fault(finding: str, remedy: str = "") -> CheckResult:
    return CheckResult("fault", finding, remedy)

"""A change to the script that is to be tried."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from edgetriage.sandbox.attempt import Call
from edgetriage.script.editor import Edit, Script


@dataclass(frozen=True)
class Change:
    source: str
    diff: str
    call: Call | None = None
    """A call that must work afterwards, besides the example inputs."""
    sketch: bool = False

    @classmethod
    def of(cls, script: Script, edits: Iterable[Edit], call: Call | None = None) -> Self:
        before = script.code
        script.edit(edits)
        return cls(script.code, diff_of(before, script.code), call)


def diff_of(before: str, after: str) -> str:
    lines = before.splitlines(), after.splitlines()
    return "\n".join(difflib.unified_diff(*lines, "export.py", "export.py", n=1, lineterm=""))

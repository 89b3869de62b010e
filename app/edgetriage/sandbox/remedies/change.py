"""A change to the script that is to be tried, and how to find the export call that it edits."""

import ast
import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from edgetriage.sandbox.events import ExportEvent
from edgetriage.sandbox.replay import Call
from edgetriage.script.editor import Edit, Script
from edgetriage.script.syntax import calls, last_name

_EXPORTERS = ("export", "export_for_training")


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


def export_call(script: Script, export: ExportEvent) -> ast.Call | None:
    """The call that made an export. Only its line number is taken from the guest."""
    aliases = (node for node in ast.walk(script.tree) if isinstance(node, ast.alias))
    names = {*_EXPORTERS, *(alias.asname for alias in aliases if alias.name in _EXPORTERS)}
    for call in calls(script.tree):
        on_line = call.lineno <= export.line <= (call.func.end_lineno or 0)
        if on_line and (call.args or call.keywords) and last_name(call.func) in names:
            return call
    return None


def diff_of(before: str, after: str) -> str:
    lines = before.splitlines(), after.splitlines()
    return "\n".join(difflib.unified_diff(*lines, "export.py", "export.py", n=1, lineterm=""))

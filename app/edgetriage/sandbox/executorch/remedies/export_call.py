"""Finds the call in a script that made an export."""

import ast

from edgetriage.sandbox.executorch.events import ExportEvent
from edgetriage.script.editor import Script
from edgetriage.script.syntax import calls, last_name

_EXPORTERS = ("export", "export_for_training")


def export_call(script: Script, export: ExportEvent) -> ast.Call | None:
    """The call that made an export. Only its line number is taken from the guest."""
    aliases = (node for node in ast.walk(script.tree) if isinstance(node, ast.alias))
    names = {*_EXPORTERS, *(alias.asname for alias in aliases if alias.name in _EXPORTERS)}
    for call in calls(script.tree):
        on_line = call.lineno <= export.line <= (call.func.end_lineno or 0)
        if on_line and (call.args or call.keywords) and last_name(call.func) in names:
            return call
    return None

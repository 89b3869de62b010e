"""Puts the model in inference mode before it is exported."""

import ast
from collections.abc import Iterator, Sequence

from edgetriage.sandbox.attempt import Attempt, Call
from edgetriage.sandbox.executorch.events import ExportEvent
from edgetriage.sandbox.executorch.remedies.export_call import export_call
from edgetriage.sandbox.remedies.change import Change
from edgetriage.script.editor import Script
from edgetriage.script.syntax import argument


def changes(before: Attempt, calls: Sequence[Call]) -> Iterator[Change]:
    script = Script(before.source)
    # Only the first: a later export takes the traced module, which refuses `eval()`.
    export = next((export for export in before.all_of(ExportEvent) if export.training), None)
    site = export_call(script, export) if export else None
    if site and (model := argument(site, 0, "mod")):
        text = script.text_of(model)
        plain = isinstance(model, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
        yield Change.of(script, [(model, f"{text}.eval()" if plain else f"({text}).eval()")])

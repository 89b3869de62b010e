"""Puts the model in inference mode before it is exported."""

import ast
from collections.abc import Iterator, Sequence

from edgetriage.sandbox.remedies.edits import Change, Editor, argument
from edgetriage.sandbox.replay import Call
from edgetriage.sandbox.session import Attempt


def changes(before: Attempt, calls: Sequence[Call]) -> Iterator[Change]:
    editor = Editor(before.source)
    # Only the first: a later export takes the traced module, which refuses `eval()`.
    export = next((export for export in before.exports if export.training), None)
    site = editor.export_call(export) if export else None
    if site and (model := argument(site, 0, "mod")):
        text = editor.text_of(model)
        plain = isinstance(model, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
        editor.replace(model, f"{text}.eval()" if plain else f"({text}).eval()")
        yield editor.change()

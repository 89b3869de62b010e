"""Lowers to XNNPACK a model that the script gives to no delegate."""

from collections.abc import Iterator

from edgetriage.sandbox.executorch.api import API
from edgetriage.sandbox.remedies.change import Change
from edgetriage.script.editor import Edit, Script
from edgetriage.script.syntax import calls, keyword, last_name

_LOWER, _PARTITIONER = "to_edge_transform_and_lower", "XnnpackPartitioner"


def changes(source: str) -> Iterator[Change]:
    script = Script(source)
    sites = [call for call in calls(script.tree) if last_name(call.func) in ("to_edge", _LOWER)]
    if not sites or any(len(call.args) > 1 for call in sites):
        return
    imported = {
        name
        for node in script.tree.body
        if node.lineno < min(call.lineno for call in sites)
        for alias in getattr(node, "names", ())
        if (name := getattr(alias, "name", None))
    }
    lines = [
        f"from {API.member_modules[name]} import {name}"
        for name in (_PARTITIONER, _LOWER)
        if name not in imported
    ]
    edits: list[Edit] = [script.insertion(min(sites, key=lambda call: call.lineno), lines)]
    for call in sites:
        edits.append(script.keyword_edit(call, "partitioner", f"[{_PARTITIONER}()]"))
        edits += [(call.func, _LOWER)] * (keyword(call, "partitioner") is None)
    yield Change.of(script, edits)

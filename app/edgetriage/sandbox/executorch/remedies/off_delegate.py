"""Keeps a faulty operator away from its delegate, so that the portable kernel runs it."""

import json
from collections.abc import Iterator, Sequence
from itertools import product

from edgetriage.sandbox.executorch.api import imports_for
from edgetriage.sandbox.executorch.backends import Backend
from edgetriage.sandbox.remedies.change import Change
from edgetriage.script.editor import Script
from edgetriage.script.syntax import calls, keyword, last_name


def changes(source: str, backend: Backend, choices: Sequence[Sequence[str]]) -> Iterator[Change]:
    """A change for each set of operators to leave out."""
    for names, bypass in product(choices, backend.bypasses):
        script = Script(source)
        sites = [c for c in calls(script.tree) if last_name(c.func) == backend.partitioner_class]
        if not sites or any(keyword(call, bypass.keyword) for call in sites):
            return
        lists = {
            "names": json.dumps(names),
            "short_names": json.dumps([name.partition(".")[2] for name in names]),
            "operators": f"[{', '.join(f'exir_ops.edge.{name}' for name in names)}]",
        }
        lines = [*imports_for(bypass.value), *(line.format(**lists) for line in bypass.lines)]
        edits = []
        if bypass.keyword:
            variable = script.unused_name(bypass.keyword)
            lines.append(f"{variable} = {bypass.value.format(**lists)}")
            edits = [script.keyword_edit(call, bypass.keyword, variable) for call in sites]
        first = min(sites, key=lambda call: call.lineno)
        yield Change.of(script, [script.insertion(first, lines), *edits])

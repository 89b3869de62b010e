"""Keeps a faulty operator away from XNNPACK, so that the portable kernel runs it."""

import json
from collections.abc import Iterator, Sequence

from edgetriage.sandbox.remedies.change import Change
from edgetriage.script.editor import Script
from edgetriage.script.syntax import calls, last_name

_IMPORT = "from executorch.backends.xnnpack.partition.config import ALL_PARTITIONER_CONFIGS"


def changes(source: str, choices: Sequence[Sequence[str]]) -> Iterator[Change]:
    """A change for each set of the partitioner's targets to leave out."""
    for targets in choices:
        script = Script(source)
        name = script.unused_name("configs")
        sites = [
            call for call in calls(script.tree) if last_name(call.func) == "XnnpackPartitioner"
        ]
        if not sites or any(call.args or "configs=" in script.text_of(call) for call in sites):
            return
        kept = f"[c for c in ALL_PARTITIONER_CONFIGS if c.target_name not in {json.dumps(targets)}]"
        first = min(sites, key=lambda call: call.lineno)
        edits = [script.keyword_edit(call, "configs", name) for call in sites]
        yield Change.of(script, [script.insertion(first, [_IMPORT, f"{name} = {kept}"]), *edits])

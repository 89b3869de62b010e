"""Stores the first value of the buffers that a model changes, which a .pte usually omits."""

import json
import re
from collections.abc import Iterator, Sequence

from edgetriage.sandbox.attempt import Attempt, Call
from edgetriage.sandbox.remedies.change import Change
from edgetriage.script.editor import Script
from edgetriage.script.syntax import calls, last_name

_IMPORTS = [
    "from executorch.exir import ExecutorchBackendConfig",
    "from executorch.exir.passes.init_mutable_pass import InitializedMutableBufferPass",
]


def changes(before: Attempt, _: Sequence[Call]) -> Iterator[Change]:
    script = Script(before.source)
    sites = [call for call in calls(script.tree) if last_name(call.func) == "to_executorch"]
    buffers = before.mismatch.buffers if before.mismatch else ()
    # The pass looks for these in the names of the graph's nodes.
    names = sorted({re.sub(r"\W", "_", name.rpartition(".")[2]).lower() for name in buffers})
    if names and sites and not any(call.args or call.keywords for call in sites):
        name = script.unused_name("config")
        config = (
            f"ExecutorchBackendConfig(passes=[InitializedMutableBufferPass({json.dumps(names)})])"
        )
        first = min(sites, key=lambda call: call.lineno)
        edits = [script.keyword_edit(call, "config", name) for call in sites]
        yield Change.of(
            script, [script.insertion(first, [*_IMPORTS, f"{name} = {config}"]), *edits]
        )

"""Passes every input that the program was exported with."""

from collections.abc import Iterator, Sequence

from edgetriage.sandbox.attempt import Attempt, Call
from edgetriage.sandbox.executorch.events import ExportEvent
from edgetriage.sandbox.executorch.remedies.export_call import export_call
from edgetriage.sandbox.remedies.change import Change
from edgetriage.script import syntax
from edgetriage.script.editor import Script
from edgetriage.script.syntax import argument, last_name


def changes(before: Attempt, calls: Sequence[Call]) -> Iterator[Change]:
    if before.program is None:
        return
    if before.replayed is None:
        yield from _in_snippet(before)
        return
    # The call is in the app, which cannot run here: the export stays, and the replay changes.
    inputs = before.program.inputs
    passed = [declared.name for declared in inputs[: len(before.replayed)]]
    passed += ["extra"] * (len(before.replayed) - len(inputs))
    lines = [
        f"-forward({', '.join(passed)})",
        f"+forward({', '.join(declared.name for declared in inputs)})",
    ]
    lines += (f"+  // {declared}" for declared in inputs)
    yield Change(before.source, "\n".join(lines), sketch=True)


def _in_snippet(before: Attempt) -> Iterator[Change]:
    script = Script(before.source)
    exports = before.all_of(ExportEvent)
    site = export_call(script, exports[-1]) if exports else None
    examples = argument(site, 1, "args") if site else None
    if site is None or examples is None:
        return
    edits = [
        (call.args[-1], script.text_of(examples))
        for call in syntax.calls(script.tree)
        if last_name(call.func) in ("execute", "forward", "run_method")
        if call.args and call.lineno > site.lineno
    ]
    if edits:
        yield Change.of(script, edits)

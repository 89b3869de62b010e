"""Passes every input that the program was exported with."""

from collections.abc import Iterator, Sequence

from edgetriage.sandbox.remedies.edits import Change, Editor, argument, called_name
from edgetriage.sandbox.replay import Call
from edgetriage.sandbox.session import Attempt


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
    editor = Editor(before.source)
    site = editor.export_call(before.exports[-1]) if before.exports else None
    examples = argument(site, 1, "args") if site else None
    if site is None or examples is None:
        return
    runs = [
        call
        for call in editor.calls
        if called_name(call) in ("execute", "forward", "run_method")
        and call.args
        and call.lineno > site.lineno
    ]
    for call in runs:
        editor.replace(call.args[-1], editor.text_of(examples))
    if runs:
        yield editor.change()

"""Small edits to Python source that leave the rest of it as it was written."""

import ast
import difflib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from edgetriage.sandbox.events import ExportEvent
from edgetriage.sandbox.replay import Call

_EXPORTERS = ("export", "export_for_training")


@dataclass(frozen=True)
class Change:
    source: str
    diff: str
    call: Call | None = None
    """What must work afterwards, besides the example inputs."""
    sketch: bool = False


class Editor:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tree = ast.parse(source)
        self.calls = [node for node in ast.walk(self.tree) if isinstance(node, ast.Call)]
        self._bytes = source.encode()  # The tree counts columns in bytes.
        self._line_starts = [0, *accumulate(map(len, self._bytes.splitlines(keepends=True)))]
        self._edits: dict[tuple[int, int], str] = {}

    def export_call(self, export: ExportEvent) -> ast.Call | None:
        """The call that made an export. Only its line is taken from the guest."""
        near = [
            call
            for call in self.calls
            if call.lineno <= export.line <= (call.func.end_lineno or 0)
            and (call.args or call.keywords)
        ]
        aliases = {
            node.asname
            for node in ast.walk(self.tree)
            if isinstance(node, ast.alias) and node.name in _EXPORTERS and node.asname
        }
        return next((call for call in near if called_name(call) in {*_EXPORTERS, *aliases}), None)

    def text_of(self, node: ast.expr) -> str:
        start, end = self._span(node)
        return self._bytes[start:end].decode()

    def replace(self, node: ast.expr, text: str) -> None:
        self._edits[self._span(node)] = text

    def set_keyword(self, call: ast.Call, name: str, value: str) -> None:
        if existing := keyword(call, name):
            self.replace(existing, value)
            return
        last = max(call.args + [one.value for one in call.keywords], key=self._span)
        # The last argument's own brackets and comment may lie between it and the call's end.
        after, close = self._span(last)[1], self._span(call)[1] - 1
        tail = self._bytes[after:close].decode()
        code = "".join(line.partition("#")[0] for line in tail.splitlines()).strip()
        comma = "" if code.endswith(",") else ","
        head, newline, indent = tail.rpartition("\n")
        if newline and comma == "" and not indent.strip():
            text = f"{head}\n{indent}    {name}={value},\n{indent}"
        elif code.strip(",") or "#" in tail:
            text = f"{tail}{comma} {name}={value}"
        else:
            text = f", {name}={value}{tail.replace(',', '')}"
        self._edits[after, close] = text

    def insert_before(self, node: ast.expr, lines: Iterable[str]) -> None:
        """Adds lines at the top level, before the statement that holds the node."""
        holder = next(one for one in self.tree.body if (one.end_lineno or 0) >= node.lineno)
        first = min(part.lineno for part in (holder, *getattr(holder, "decorator_list", ())))
        start = self._line_starts[first - 1]
        self._edits[start, start] = "".join(f"{line}\n" for line in lines)

    def unused_name(self, wanted: str) -> str:
        taken = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        while wanted in taken:
            wanted += "_"
        return wanted

    def change(self, call: Call | None = None) -> Change:
        edited = self._bytes
        for (start, end), text in sorted(self._edits.items(), reverse=True):
            edited = edited[:start] + text.encode() + edited[end:]
        return Change(edited.decode(), diff_of(self.source, edited.decode()), call)

    def _span(self, node: ast.expr) -> tuple[int, int]:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)


def diff_of(before: str, after: str) -> str:
    lines = before.splitlines(), after.splitlines()
    return "\n".join(difflib.unified_diff(*lines, "export.py", "export.py", n=1, lineterm=""))


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def keyword(call: ast.Call, name: str) -> ast.expr | None:
    return next((one.value for one in call.keywords if one.arg == name), None)


def argument(call: ast.Call, place: int, name: str) -> ast.expr | None:
    return call.args[place] if place < len(call.args) else keyword(call, name)

"""Edits Python source in place, so that everything else stays as it was written."""

import ast
from collections.abc import Iterable
from itertools import accumulate

from edgetriage.script.syntax import keyword, parse_or_raise, syntax_error

Span = tuple[int, int]
"""Byte offsets into the source, as the tree counts columns in bytes."""
Edit = tuple[ast.expr | ast.stmt | Span, str]
"""What to replace, and its new text."""


class Script:
    """Code that compiles, with the repairs made to it so far."""

    def __init__(self, code: str) -> None:
        self._load(code)
        self.repairs: list[str] = []

    def edit(self, edits: Iterable[Edit], repairs: Iterable[str] = ()) -> None:
        """Applies the edits together. Of two nested ones, only the outer is applied."""
        spans = [(old if isinstance(old, tuple) else self._span(old), text) for old, text in edits]
        pieces, done = [], 0
        for (start, end), text in sorted(spans, key=lambda edit: (edit[0][0], -edit[0][1])):
            if start >= done:
                pieces += [self._bytes[done:start], text.encode(errors="replace")]
                done = end
        if spans:
            self.rewrite(b"".join([*pieces, self._bytes[done:]]).decode(errors="replace"), repairs)

    def rewrite(self, code: str, repairs: Iterable[str]) -> None:
        """Replaces the whole code, unless the new code does not compile."""
        if syntax_error(code) is None:
            self._load(code)
            self.repairs += repairs

    def prepend(self, lines: str, repairs: Iterable[str]) -> None:
        """Adds lines at the top, below any `from __future__` import."""
        futures = (node for node in self.tree.body if getattr(node, "module", "") == "__future__")
        start = self._line_starts[max((node.end_lineno or 0 for node in futures), default=0)]
        self.edit([((start, start), lines.rstrip("\n") + "\n")], repairs)

    def text_of(self, node: ast.expr) -> str:
        return self._bytes[slice(*self._span(node))].decode()

    def removal(self, statement: ast.stmt) -> Edit:
        """An edit that removes a statement with its line, or leaves `pass` where one is needed."""
        start, end = self._span(statement)
        rest = self._bytes[end:].partition(b"\n")[0]
        if statement.col_offset or b";" in rest:
            return statement, "pass"
        return (start, end + (not rest)), ""

    def insertion(self, node: ast.expr, lines: Iterable[str]) -> Edit:
        """An edit that adds lines before the top-level statement that holds the node."""
        holder = next(top for top in self.tree.body if (top.end_lineno or 0) >= node.lineno)
        first = min(part.lineno for part in (holder, *getattr(holder, "decorator_list", ())))
        start = self._line_starts[first - 1]
        return (start, start), "".join(f"{line}\n" for line in lines)

    def keyword_edit(self, call: ast.Call, name: str, value: str) -> Edit:
        """An edit that sets a keyword argument of a call."""
        if existing := keyword(call, name):
            return existing, value
        if not (call.args or call.keywords):
            bracket = self._span(call)[1] - 1
            return (bracket, bracket), f"{name}={value}"
        last = max(call.args + [option.value for option in call.keywords], key=self._span)
        # The last argument's own brackets and comment may lie between it and the call's end.
        span = self._span(last)[1], self._span(call)[1] - 1
        tail = self._bytes[slice(*span)].decode()
        code = "".join(line.partition("#")[0] for line in tail.splitlines()).strip()
        comma = "" if code.endswith(",") else ","
        head, newline, indent = tail.rpartition("\n")
        if newline and comma == "" and not indent.strip():
            return span, f"{head}\n{indent}    {name}={value},\n{indent}"
        if code.strip(",") or "#" in tail:
            return span, f"{tail}{comma} {name}={value}"
        return span, f", {name}={value}{tail.replace(',', '')}"

    def unused_name(self, wanted: str) -> str:
        taken = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        while wanted in taken:
            wanted += "_"
        return wanted

    def _load(self, code: str) -> None:
        self.code, self.tree, self._bytes = code, parse_or_raise(code), code.encode()
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._bytes.split(b"\n"))]

    def _span(self, node: ast.expr | ast.stmt) -> Span:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)

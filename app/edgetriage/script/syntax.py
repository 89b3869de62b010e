"""Parses untrusted Python, asks simple questions of the tree, and edits the text in place."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from itertools import accumulate

FILENAME = "<snippet>"
# Tools that recurse over the tree, pyflakes among them, need several frames for each level.
_DEEPEST_TREE = 120

# The parser warns about a reporter's style, such as "\d" in a string.
warnings.filterwarnings("ignore", module=FILENAME)

Located = ast.expr | ast.stmt | ast.keyword
Edit = tuple[Located, str]


def parse(code: str) -> ast.Module | None:
    try:
        return _parse(code)
    except SyntaxError:
        return None


def syntax_error(code: str) -> str | None:
    """Why the code does not compile. Compiling runs none of it."""
    try:
        compile(_parse(code), FILENAME, "exec", dont_inherit=True)
    except SyntaxError as error:
        if not error.lineno:
            return error.msg
        line = "".join(code.split("\n")[error.lineno - 1 : error.lineno]).strip()
        return f"{line[:40]}: {error.msg}"
    return None


def _parse(code: str) -> ast.Module:
    try:
        tree = ast.parse(code, FILENAME)
    except ValueError:
        raise SyntaxError("a character that source code cannot contain") from None
    except (RecursionError, MemoryError):
        raise SyntaxError("code that is nested too deeply") from None
    level: list[ast.AST] = [tree]
    for _ in range(_DEEPEST_TREE):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return tree
    raise SyntaxError("code that is nested too deeply")


def dotted(node: ast.AST) -> str:
    """`a.b.c` for a chain of attributes. One that starts at an expression starts with a dot."""
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST) -> str:
    return dotted(node).rpartition(".")[2]


def calls(tree: ast.AST) -> Iterator[ast.Call]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Call))


def argument(call: ast.Call, position: int, *keywords: str) -> ast.expr | None:
    if position < len(call.args):
        return call.args[position]
    return next((keyword.value for keyword in call.keywords if keyword.arg in keywords), None)


def string_value(node: ast.AST | None) -> str | None:
    """The value of a string literal."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def names_read(tree: ast.AST) -> set[str]:
    return {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Store)
    }


def names_bound(tree: ast.AST) -> set[str]:
    """Variables and parameters, in any scope."""
    nodes = list(ast.walk(tree))
    return {node.arg for node in nodes if isinstance(node, ast.arg)} | {
        node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }


def source(node: ast.AST) -> str:
    """The node as code. Before Python 3.12, some f-strings cannot be written back."""
    try:
        return ast.unparse(node)
    except ValueError:
        return "..."


class Script:
    """Code that compiles, with the repairs made to it so far."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.tree = _parse(code)
        self.repairs: list[str] = []

    def edit(self, edits: Iterable[Edit], repairs: Iterable[str]) -> None:
        """Replaces nodes with text. Of two nested nodes, only the outer is replaced."""
        data = self.code.encode()
        starts = [0, *accumulate(len(line) + 1 for line in data.split(b"\n"))]
        spans = []
        for node, text in edits:
            start = starts[node.lineno - 1] + node.col_offset
            end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
            # A statement that is removed takes its line with it.
            whole_line = not text and node.col_offset == 0 and data[end : end + 1] == b"\n"
            spans.append((start, end + whole_line, text))
        pieces, done = [], 0
        for start, end, text in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                pieces += [data[done:start], text.encode(errors="replace")]
                done = end
        if spans:
            self.rewrite(b"".join([*pieces, data[done:]]).decode(errors="replace"), repairs)

    def removal(self, statement: ast.stmt) -> Edit:
        line = self.code.split("\n")[(statement.end_lineno or 0) - 1]
        return statement, "" if statement.col_offset == 0 and ";" not in line else "pass"

    def rewrite(self, code: str, repairs: Iterable[str]) -> None:
        """A repair that would break the code is not made."""
        if syntax_error(code) is None:
            self.code, self.tree = code, _parse(code)
            self.repairs += repairs

    def prepend(self, lines: str, repairs: Iterable[str]) -> None:
        """Adds lines at the top, below any `from __future__` import."""
        futures = [
            node.end_lineno or 0
            for node in self.tree.body
            if isinstance(node, ast.ImportFrom) and node.module == "__future__"
        ]
        old = self.code.split("\n")
        top = max(futures, default=0)
        self.rewrite("\n".join([*old[:top], *lines.splitlines(), *old[top:]]), repairs)

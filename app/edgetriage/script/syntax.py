"""Parses untrusted Python within limits, and reads names and arguments from the tree."""

import ast
import warnings
from collections.abc import Iterator

FILENAME = "<snippet>"
# Tools that recurse over the tree, pyflakes among them, need several frames for each level.
_DEEPEST_TREE = 120

# The parser warns about a reporter's style, such as "\d" in a string.
warnings.filterwarnings("ignore", module=FILENAME)


def parse(code: str) -> ast.Module | None:
    try:
        return parse_or_raise(code)
    except SyntaxError:
        return None


def syntax_error(code: str) -> str | None:
    """Why the code does not compile. Compiling runs none of it."""
    try:
        compile(parse_or_raise(code), FILENAME, "exec", dont_inherit=True)
    except SyntaxError as error:
        if not error.lineno:
            return error.msg
        line = "".join(code.split("\n")[error.lineno - 1 : error.lineno]).strip()
        return f"{line[:40]}: {error.msg}"
    return None


def parse_or_raise(code: str) -> ast.Module:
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
    return call.args[position] if position < len(call.args) else keyword(call, *keywords)


def keyword(call: ast.Call, *names: str) -> ast.expr | None:
    return next((option.value for option in call.keywords if option.arg in names), None)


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

"""Small pieces of the scripts that the search hands over."""

import ast
from collections.abc import Iterator

from edgetriage.script.syntax import names_read, source

_MOST_STATEMENTS = 12


def literal(text: str) -> str:
    """A checked literal as code."""
    return f'float("{text}")' if text.lstrip("-") in ("inf", "nan") else text


def lines_behind(expression: ast.expr, tree: ast.Module) -> list[str] | None:
    """The script's imports and assignments that an expression needs. None if they are many."""
    needed, kept = names_read(expression), []
    earlier = (
        n for n in ast.walk(tree) if isinstance(n, ast.stmt) and n.lineno < expression.lineno
    )
    for statement in sorted(earlier, key=lambda node: -node.lineno):
        for name, line in _definitions(statement):
            if name in needed:
                needed = needed - {name} | names_read(statement)
                kept.append(line)
    return kept[::-1] if len(kept) <= _MOST_STATEMENTS else None


def _definitions(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]):
            yield name, source(statement)
        case ast.Import(names=aliases):
            for alias in aliases:
                yield alias.asname or alias.name.partition(".")[0], source(ast.Import([alias]))
        case ast.ImportFrom(module=module, names=aliases, level=level):
            for alias in aliases:
                yield alias.asname or alias.name, source(ast.ImportFrom(module, [alias], level))

"""Finds the messages that a Python file raises, asserts or logs, and the wording of each."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Mapping

from edgetriage.knowledge.releases.build.calls import FREE, Call, mark_conversions, wording_of

_FORMAT_FIELD = re.compile(r"\{[^{}]*\}")
_BLOCKS = ("body", "handlers", "orelse", "finalbody", "cases")


def find_python_calls(source: str, printers: Collection[str]) -> Iterator[Call]:
    """Each `raise`, `assert` and call of a printer whose message has two fixed words in a row."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):
        return  # A template for generated code, or a newer Python's syntax.
    variables: dict[str, str] = {}
    for statement in _statements(module):
        _note_assignment(statement, variables)
        for argument in _message_arguments(statement, printers):
            # Only a message's first line is on the line of its error.
            first_line, _, rest = _text(argument, variables).strip().partition("\n")
            if wording := wording_of(f"{first_line} {FREE}" if rest else first_line):
                yield Call(wording, statement.lineno, statement.end_lineno or statement.lineno)
                break


def _statements(node: ast.AST) -> Iterator[ast.stmt]:
    """The statements at every depth, in the order of the source."""
    for block in _BLOCKS:
        for child in getattr(node, block, ()):
            if isinstance(child, ast.stmt):
                yield child
            yield from _statements(child)


def _note_assignment(statement: ast.stmt, variables: dict[str, str]) -> None:
    """Tracks each name's latest text, for `message = "..."` followed by `raise Error(message)`."""
    match statement:
        case ast.Assign(targets=[ast.Name(name)], value=value):
            variables[name] = _text(value, variables)
        case ast.AugAssign(target=ast.Name(name)):
            variables[name] = f"{variables.get(name, '')} {FREE}"
        case ast.FunctionDef(args=parameters):
            for parameter in (*parameters.args, *parameters.kwonlyargs):
                variables.pop(parameter.arg, None)


def _message_arguments(statement: ast.stmt, printers: Collection[str]) -> list[ast.expr]:
    match statement:
        case ast.Assert(msg=ast.expr() as message):
            return [message]
        case ast.Raise(exc=ast.Call() as call):
            return [*call.args, *(keyword.value for keyword in call.keywords)]
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name)) as call) if (
            name in printers
        ):
            return [*call.args, *(keyword.value for keyword in call.keywords)]
    return []


def _text(expression: ast.expr, variables: Mapping[str, str]) -> str:
    """An expression's literal text, with `FREE` for whatever is only known when it runs."""
    match expression:
        case ast.Constant(str(literal)):
            return mark_conversions(literal)
        case ast.JoinedStr(parts):
            return "".join(_text(part, variables) for part in parts)
        case ast.BinOp(left, ast.Add(), right):
            return _text(left, variables) + _text(right, variables)
        case ast.BinOp(left, ast.Mod()):
            return _text(left, variables)
        case ast.Call(ast.Attribute(template, "format")):
            return _FORMAT_FIELD.sub(FREE, _text(template, variables))
        case ast.Name(name):
            return variables.get(name, FREE)
    return FREE

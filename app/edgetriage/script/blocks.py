"""Turns a post into blocks of top-level statements, each with the names it needs and gives."""

import ast
import builtins
import re
import symtable
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from edgetriage.limits import SNIPPET_BYTES
from edgetriage.report.thread import Post
from edgetriage.script.api import Api
from edgetriage.script.indentation import inferred_depths, pasted_depths
from edgetriage.script.lines import LineRole, indent_of, read_lines
from edgetriage.script.statements import CLAUSES, Statement, StatementGroup, find_groups
from edgetriage.script.syntax import FILENAME, parse
from edgetriage.script.torch_names import EXPORT
from edgetriage.script.values import SnippetTooLarge

_BUILT_IN = {*dir(builtins), "__file__"}
# What torch prints for an exported graph. It parses as Python, but is output.
_PRINTED_GRAPH = re.compile(
    r"\Aclass GraphModule\(|= (?:executorch_exir_dialects_|fx_pytree\.)"
    r"|\Adef forward\([^;]*;  \w+ = "
)
_WORKS = re.compile(r"\b(?:works|worked|working|succeeds|workaround|runs fine)\b", re.IGNORECASE)
# Words that undo a nearby "works".
_FAILS = re.compile(
    r"\b(?:fail\w*|errors?|crash\w*|not|never|but|minimal|working on)\b|n['\u2019]t\b",
    re.IGNORECASE,
)
_RESTORED = "Restored the lost indentation."
_GUESSED = "Restored the lost indentation. Where each loop or `if` ends is a guess."


@dataclass(frozen=True, eq=False)
class Unit:
    """A top-level statement, with its body."""

    code: str
    statements: tuple[Statement, ...]
    place: tuple[int, int, int]
    """The number of its post, of its block in the post, and of its statement in the block."""
    repairs: tuple[str, ...]
    api: Api

    @property
    def post(self) -> int:
        return self.place[0]

    @cached_property
    def original(self) -> str:
        lines = (
            line for statement in self.statements for line in (*statement.above, *statement.lines)
        )
        return "\n".join(line.original for line in lines)

    @cached_property
    def exports(self) -> bool:
        return any(self.api.export.search(statement.text) for statement in self.statements)

    @cached_property
    def lowers(self) -> bool:
        return any(self.api.lowering.search(statement.text) for statement in self.statements)

    @property
    def is_import(self) -> bool:
        return self.statements[0].keyword in ("import", "from")

    @cached_property
    def binds(self) -> set[str]:
        if self._scope is None:
            found = re.match(r"(?:def |class )?(\w+)(?: =|[(:])", self.statements[0].text)
            return {found[1]} if found else set()
        symbols = self._scope.get_symbols()
        return {
            symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()
        }

    @cached_property
    def reads(self) -> set[str]:
        """The names that it takes from the rest of the script."""
        if self._scope is None:
            return set().union(*(statement.reads for statement in self.statements)) - _BUILT_IN
        names = {
            symbol.get_name() for symbol in self._scope.get_symbols() if symbol.is_referenced()
        }
        scopes = list(self._scope.get_children())
        while scopes:
            scope = scopes.pop()
            names |= {symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global()}
            scopes += scope.get_children()
        own = self.binds if len(self.statements) > 1 else set()
        return names - own - _BUILT_IN

    @cached_property
    def changes(self) -> set[str]:
        """The names that it may alter without binding them, as `model.eval()` does."""
        if self.exports or self.lowers or self.statements[0].keyword in ("def", "class", "@"):
            return set()
        nodes = [
            (statement, statement.tree.body[0]) for statement in self.statements if statement.tree
        ]
        return {
            name
            for statement, node in nodes
            if isinstance(node, ast.Expr | ast.AugAssign) or not statement.binds
            if statement.keyword not in ("print", "assert")
            for name in statement.reads | statement.binds
        }

    @cached_property
    def _scope(self) -> symtable.SymbolTable | None:
        if len(self.code) > SNIPPET_BYTES or parse(self.code) is None:
            return None
        try:
            return symtable.symtable(self.code, FILENAME, "exec")
        except SyntaxError:
            return None


@dataclass(frozen=True, eq=False)
class Block:
    units: tuple[Unit, ...]
    said_to_work: bool
    """The prose beside the block presents it as the variant that does not fail."""

    @cached_property
    def is_about_a_model(self) -> bool:
        return any(
            unit.exports or unit.lowers or unit.api.model.search(unit.code) for unit in self.units
        )

    @cached_property
    def only_defines_a_model(self) -> bool:
        return all(
            unit.statements[0].keyword == "@"
            and unit.api.model.search(unit.code)
            and not unit.lowers
            for unit in self.units
        )


def find_blocks(post: Post, api: Api, earlier_lines: Collection[str]) -> Iterator[Block]:
    groups: list[StatementGroup] = []
    for group in find_groups(list(read_lines(post.text, earlier_lines))):
        text = "\n".join(statement.text for statement in group.statements)
        if _PRINTED_GRAPH.search(text) or not any(
            _is_usable(statement) for statement in group.statements
        ):
            continue
        if len(text) > SNIPPET_BYTES and (api.export.search(text) or api.lowering.search(text)):
            raise SnippetTooLarge
        if groups and _continues(groups[-1], group):
            groups[-1].statements += group.statements
        else:
            groups.append(group)
    for number, group in enumerate(groups):
        yield Block(tuple(_units(group.statements, api, post.number, number)), _said_to_work(group))


def _is_usable(statement: Statement) -> bool:
    return statement.tree is not None or len(statement.text) > SNIPPET_BYTES


def _continues(earlier: StatementGroup, group: StatementGroup) -> bool:
    """Whether prose or a fence fell in the middle of a definition."""
    first, last = group.statements[0], earlier.statements[-1]
    if last.opens_block:
        return True
    recent = earlier.statements[-60:]
    if first.is_method:
        name = first.text.partition("(")[0] + "("
        clash = any(
            statement.text.startswith(name) or EXPORT.search(statement.text) for statement in recent
        )
        return any(statement.keyword == "class" for statement in recent) and not clash
    inner = "self" in first.reads or first.keyword in ("return", *CLAUSES)
    unfinished = last.keyword != "return" and (last.indent > 0 or "self" in last.reads | last.binds)
    return (inner and unfinished) or (0 < first.indent == last.indent > recent[0].indent)


def _said_to_work(group: StatementGroup) -> bool:
    sentence = re.split(r"[.!?] ", group.before)[-1]
    remark = (
        group.after if re.match(r"[a-z]|This\b", group.after) and group.after[-1:] != ":" else ""
    )
    prose = f"{sentence} {remark}"
    return bool(_WORKS.search(prose)) and not _FAILS.search(prose)


def _units(statements: Sequence[Statement], api: Api, post: int, block: int) -> Iterator[Unit]:
    depths = pasted_depths(statements)
    repair: tuple[str, ...] = ()
    if depths is None:
        depths = inferred_depths(statements)
        guessed = any(
            statement.keyword in ("for", "while", "if") and "__name__" not in statement.reads
            for statement in statements
        )
        repair = (_GUESSED if guessed else _RESTORED,)
    starts = [
        index
        for index, statement in enumerate(statements)
        if index == 0
        or not (
            depths[index] or statement.keyword in CLAUSES or statements[index - 1].keyword == "@"
        )
    ]
    for start, end in zip(starts, [*starts[1:], len(statements)], strict=True):
        own = tuple(statements[start:end])
        code = "\n".join(map(_render, own, depths[start:end]))
        repairs = [note for statement in own for note in _repairs(statement)]
        yield Unit(code, own, (post, block, start), (*dict.fromkeys(repairs), *repair), api)


def _repairs(statement: Statement) -> list[str]:
    lines = (*statement.above, *statement.lines)
    return [*(note for line in lines if line.text for note in line.repairs), *statement.repairs]


def _render(statement: Statement, depth: int) -> str:
    margin = "    " * depth
    above = [line.text.strip() for line in statement.above if line.role is LineRole.TEXT]
    first, *rest = statement.text.split("\n")
    # Moving the later lines of a string would change its value.
    if "'''" not in statement.text and '"""' not in statement.text and "\\\n" not in statement.text:
        rest = [
            margin + " " * max(0, indent_of(line) - statement.indent) + line.lstrip()
            for line in rest
        ]
    return "\n".join([*(margin + line if line else "" for line in above), margin + first, *rest])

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
from edgetriage.script.indentation import inferred_depths, pasted_depths
from edgetriage.script.lines import LineRole, indent_of, read_lines
from edgetriage.script.signs import EXPORT, LOWERING, MODEL
from edgetriage.script.statements import CLAUSES, Statement, StatementGroup, find_runs
from edgetriage.script.syntax import FILENAME, parse
from edgetriage.script.values import SnippetTooLarge

_BUILT_IN = {*dir(builtins), "__file__"}
_PRINTED_GRAPH = re.compile(
    r"\Aclass GraphModule\(|= (?:executorch_exir_dialects_|fx_pytree\.)"
    r"|\Adef forward\([^;]*;  \w+ = "
)
_WORKS = re.compile(r"\b(?:works|worked|working|succeeds|workaround|runs fine)\b", re.IGNORECASE)
_FAILS = re.compile(
    r"\b(?:fail\w*|errors?|crash\w*|not|never|but|minimal|working on)\b|n['\u2019]t\b",
    re.IGNORECASE,
)
_LOST = "Restored the lost indentation."
_GUESSED = "Restored the lost indentation. Where each loop or `if` ends is a guess."


@dataclass(frozen=True, eq=False)
class Unit:
    """A top-level statement, with its body."""

    code: str
    statements: tuple[Statement, ...]
    place: tuple[int, int, int]
    """The numbers of its post, its block and itself."""
    repairs: tuple[str, ...]

    @property
    def post(self) -> int:
        return self.place[0]

    @cached_property
    def original(self) -> str:
        lines = (line for each in self.statements for line in (*each.above, *each.lines))
        return "\n".join(line.original for line in lines)

    @cached_property
    def exports(self) -> bool:
        return any(EXPORT.search(each.text) for each in self.statements)

    @cached_property
    def lowers(self) -> bool:
        return any(LOWERING.search(each.text) for each in self.statements)

    @property
    def is_import(self) -> bool:
        return self.statements[0].keyword in ("import", "from")

    @cached_property
    def binds(self) -> set[str]:
        if self._scope is None:
            found = re.match(r"(?:def |class )?(\w+)(?: =|[(:])", self.statements[0].text)
            return {found[1]} if found else set()
        symbols = self._scope.get_symbols()
        return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}

    @cached_property
    def reads(self) -> set[str]:
        """The names that it takes from the rest of the script."""
        if self._scope is None:
            return set().union(*(each.reads for each in self.statements)) - _BUILT_IN
        names = {each.get_name() for each in self._scope.get_symbols() if each.is_referenced()}
        scopes = list(self._scope.get_children())
        while scopes:
            scope = scopes.pop()
            names |= {each.get_name() for each in scope.get_symbols() if each.is_global()}
            scopes += scope.get_children()
        own = self.binds if len(self.statements) > 1 else set()
        return names - own - _BUILT_IN

    @cached_property
    def changes(self) -> set[str]:
        """The names that it may alter without binding them, as `model.eval()` does."""
        if self.exports or self.lowers or self.statements[0].keyword in ("def", "class", "@"):
            return set()
        nodes = [(each, each.tree.body[0]) for each in self.statements if each.tree]
        return {
            name
            for each, node in nodes
            if isinstance(node, ast.Expr | ast.AugAssign) or not each.binds
            if each.keyword not in ("print", "assert")
            for name in each.reads | each.binds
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
    """The prose beside it presents it as the variant that does not fail."""

    @cached_property
    def is_about_a_model(self) -> bool:
        return any(unit.exports or unit.lowers or MODEL.search(unit.code) for unit in self.units)


def find_blocks(post: Post, said_before: Collection[str]) -> Iterator[Block]:
    runs: list[StatementGroup] = []
    for run in find_runs(list(read_lines(post.text, said_before))):
        text = "\n".join(statement.text for statement in run.statements)
        if _PRINTED_GRAPH.search(text) or not any(_is_substance(each) for each in run.statements):
            continue
        if len(text) > SNIPPET_BYTES and (EXPORT.search(text) or LOWERING.search(text)):
            raise SnippetTooLarge
        if runs and _continues(runs[-1], run):
            runs[-1].statements += run.statements
        else:
            runs.append(run)
    for number, run in enumerate(runs):
        yield Block(tuple(_units(run.statements, post.number, number)), _said_to_work(run))


def _is_substance(statement: Statement) -> bool:
    return statement.tree is not None or len(statement.text) > SNIPPET_BYTES


def _continues(earlier: StatementGroup, run: StatementGroup) -> bool:
    """Whether prose or a fence fell in the middle of a definition."""
    first, last = run.statements[0], earlier.statements[-1]
    if last.opens_block:
        return True
    recent = earlier.statements[-60:]
    if first.is_method:
        name = first.text.partition("(")[0] + "("
        clash = any(each.text.startswith(name) or EXPORT.search(each.text) for each in recent)
        return any(each.keyword == "class" for each in recent) and not clash
    inner = "self" in first.reads or first.keyword in ("return", *CLAUSES)
    unfinished = last.keyword != "return" and (last.indent > 0 or "self" in last.reads | last.binds)
    return (inner and unfinished) or (0 < first.indent == last.indent > recent[0].indent)


def _said_to_work(run: StatementGroup) -> bool:
    sentence = re.split(r"[.!?] ", run.before)[-1]
    remark = run.after if re.match(r"[a-z]|This\b", run.after) and run.after[-1:] != ":" else ""
    prose = f"{sentence} {remark}"
    return bool(_WORKS.search(prose)) and not _FAILS.search(prose)


def _units(statements: Sequence[Statement], post: int, block: int) -> Iterator[Unit]:
    depths = pasted_depths(statements)
    repair: tuple[str, ...] = ()
    if depths is None:
        depths = inferred_depths(statements)
        guessed = any(
            each.keyword in ("for", "while", "if") and "__name__" not in each.reads
            for each in statements
        )
        repair = (_GUESSED if guessed else _LOST,)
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
        repairs = [note for each in own for note in _repairs(each)]
        yield Unit(code, own, (post, block, start), (*dict.fromkeys(repairs), *repair))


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

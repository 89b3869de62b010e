"""Tells Python statements from prose, logs and other languages, whatever their indentation."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from edgetriage.limits import SNIPPET_BYTES
from edgetriage.script.lines import Line, LineRole, indent_of
from edgetriage.script.syntax import names_bound, names_read, parse

CLAUSES = ("elif", "else", "except", "finally")

# How a statement can begin: a keyword, a call or assignment, a decorator, a bracket or a string.
_START = re.compile(
    r"(?:import|from|def|class|if|elif|else|for|while|with|try|except|finally|return|raise|assert"
    r"|del|pass|break|continue|global|nonlocal|yield|async|match|case)\b"
    r"|[^\W\d][\w.]*(?:[(\[,]|: | ?(?:[-+*/@|&%]|//|\*\*)?=| +=)|[@*]\w|[(\[]"
    r"|r?(?:\"\"\"|''')|\.\.\.$"
)
_TOKEN = re.compile(r"""\\.?|\"\"\"|'''|["'#()\[\]{}]""")
# Java, Kotlin, Swift and shell lines that also parse as Python.
_NOT_PYTHON = re.compile(
    r"import (?:org|com|java|javax|android|androidx|kotlin|kotlinx|[A-Z]\w+Kit|Foundation|SwiftUI"
    r"|ExecuTorch)\b|[A-Z_]+=[^\s(]*$|[^#]*(?:\bModule\.load\(|\.fromBlob\(|\bLog\.[deivw]\()"
)
# Clearly meant as Python, so that dropping it would change what the script does.
_MEANT_AS_CODE = re.compile(
    r"(?:[a-z_][\w.]* = |def \w+\(|class \w+\(|from [\w.]+ import |self\.\w+[.(])(?!.*[;{]$)"
)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2212\u2013", "''\"\"--") | {0x2026: "..."}
# `__init__`, `__name__` and `__main__` after Markdown has rendered them as bold text.
_LOST_UNDERSCORES = re.compile(
    r"(?<=def )(?:\*\*)?(init)(?:\*\*)?(?=\(self)|(?<=\)\.)(?:\*\*)?(init)(?:\*\*)?(?=\()"
    r"|(?<=^if )(?:\*\*)?(name)(?:\*\*)?(?= == .\**main\b)|(?<=== [\"'])(?:\*\*)?(main)(?:\*\*)?\b"
)
# Code to put around a clause so that it parses alone.
_BEFORE = {
    "elif": "if _: pass\n", "else": "if _: pass\n", "except": "try: pass\n",
    "finally": "try: pass\n", "case": "match _:\n ",
}  # fmt: skip
_AFTER = {"try": "\nfinally: pass", "@": "\ndef _(): pass"}
# Bounds the reading ahead that a bracket causes when it is never closed.
_READS_OF_EACH_CHARACTER = 20


@dataclass(frozen=True)
class Statement:
    """One logical line: a simple statement, or the header of a block."""

    text: str
    indent: int
    tree: ast.Module | None
    """None when it was meant as Python but does not parse."""
    opens_block: bool
    lines: tuple[Line, ...]
    repairs: tuple[str, ...] = ()
    above: tuple[Line, ...] = ()
    """The comments, blank lines and skipped lines just before it."""

    @cached_property
    def keyword(self) -> str:
        return _first_word(self.text)

    @cached_property
    def reads(self) -> set[str]:
        return names_read(self.tree) - {"_"} if self.tree else set()

    @cached_property
    def binds(self) -> set[str]:
        return names_bound(self.tree) if self.tree else set()

    @property
    def is_method(self) -> bool:
        return re.match(r"def \w+\(\s*(?:self|cls|ctx)\b", self.text) is not None


@dataclass
class StatementGroup:
    """Statements with nothing but comments between them."""

    before: str = ""
    """The last line of prose above."""
    after: str = ""
    statements: list[Statement] = field(default_factory=list)


def find_groups(lines: Sequence[Line]) -> Iterator[StatementGroup]:
    reader = _StatementReader(lines)
    group, ended, prose = StatementGroup(), False, ""
    above: list[Line] = []
    number = 0
    while number < len(lines):
        line, text = lines[number], lines[number].text.strip()
        statement = reader.statement_at(number, () if ended else group.statements)
        number += len(statement.lines) if statement else 1
        if statement:
            if ended and group.statements:
                yield group
                group = StatementGroup()
            if not group.statements:
                group.before, above = prose, _attached(above)
            group.statements.append(replace(statement, above=tuple(above)))
            above, ended, prose = [], False, ""
        elif line.role is LineRole.SKIPPED or (
            line.role is LineRole.TEXT and text[:1] in ("", "#")
        ):
            above.append(line)
        else:
            above, ended = [], True
            prose = text or prose
            group.after = (group.after or text) if group.statements else ""
    if group.statements:
        yield group


def _attached(above: list[Line]) -> list[Line]:
    """The comments directly above a first statement. A `#` line before a gap is a heading."""
    last_gap = max((index for index, line in enumerate(above) if not line.text.strip()), default=-1)
    return [line for index, line in enumerate(above) if index > last_gap or line.repairs]


class _StatementReader:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._budget = _READS_OF_EACH_CHARACTER * sum(len(line.text) + 1 for line in lines)
        self._underscores_lost = any(
            re.search(r"\bsuper\([\w, ]*\)\.\**init\**\(|^if \**name\** == .\**main\b", line.text)
            for line in lines
        )

    def statement_at(self, start: int, earlier: Sequence[Statement]) -> Statement | None:
        line = self._lines[start]
        first = line.text.strip()
        if line.role is not LineRole.TEXT or not _START.match(first) or _NOT_PYTHON.match(first):
            return None
        for straighten in (False, True):
            lines = self._logical_line(start, straighten)
            statement = self._parse(lines, straighten) if lines else None
            if statement:
                is_code = _is_code(statement, earlier) or self._is_module_docstring(
                    start, len(lines)
                )
                return statement if is_code else None
        if _MEANT_AS_CODE.match(first):
            return Statement(first, indent_of(line.text), None, first.endswith(":"), (line,))
        return None

    def _is_module_docstring(self, start: int, length: int) -> bool:
        """Whether a string stands above imports. Elsewhere its quotes may be meant as a fence."""
        below = "".join(line.text for line in self._lines[start + length : start + length + 3])
        return self._lines[start].text.startswith('"""') and below.startswith(("import ", "from "))

    def _logical_line(self, start: int, straighten: bool) -> Sequence[Line]:
        """The lines up to where every bracket and string is closed, or none."""
        depth, quote = 0, ""
        for end in range(start, len(self._lines)):
            text = self._lines[end].text
            self._budget -= len(text) + 1
            if self._lines[end].role is LineRole.BREAK or (end > start and self._budget < 0):
                break
            depth, quote = _scan(text.translate(_TYPOGRAPHY) if straighten else text, depth, quote)
            if depth < 0 or (len(quote) == 1 and not text.endswith("\\")):
                break
            if not (depth or quote or text.endswith("\\")):
                return self._lines[start : end + 1]
        return ()

    def _parse(self, lines: Sequence[Line], straighten: bool) -> Statement | None:
        indent = indent_of(lines[0].text)
        text = "\n".join(line.text for line in lines).strip()
        if len(text) > SNIPPET_BYTES:
            return Statement(text, indent, None, False, tuple(lines))
        repairs = []
        if straighten:
            text = text.translate(_TYPOGRAPHY)
            repairs.append("Replaced typographic quotes and dashes.")
        if self._underscores_lost and _LOST_UNDERSCORES.search(text):
            text = _LOST_UNDERSCORES.sub(lambda found: f"__{found[found.lastindex or 0]}__", text)
            repairs.append("Restored double underscores that Markdown had turned into bold text.")
        word = _first_word(text)
        for body in ("", "\n  case _: pass" if word == "match" else "\n  pass"):
            tree = parse(text + body) or (
                parse(_BEFORE.get(word, "") + text + body + _AFTER.get(word, ""))
                if word in _BEFORE or word in _AFTER
                else None
            )
            if tree and tree.body:
                return Statement(text, indent, tree, bool(body), tuple(lines), tuple(repairs))
        return None


def _first_word(text: str) -> str:
    found = re.match(r"(?:async )?(@|\w*)", text)
    return found[1] if found else ""


def _scan(text: str, depth: int, quote: str) -> tuple[int, str]:
    for token in _TOKEN.findall(text):
        if quote:
            quote = "" if token.startswith(quote) else quote
        elif token == "#":
            break
        elif token[0] in "\"'":
            quote = token
        else:
            depth += (token in "([{") - (token in ")]}")
    return depth, quote


def _is_code(statement: Statement, earlier: Sequence[Statement]) -> bool:
    """Whether a statement is code, and not prose that parses, such as `OS: Ubuntu`."""
    node = statement.tree.body[0] if statement.tree else None
    previous = earlier[-1] if earlier else None
    if isinstance(node, ast.AnnAssign) and (
        node.value is None or re.match(r"[A-Z]\w*[a-z]", statement.text)
    ):
        return previous is not None and _may_precede_field(previous, statement)
    if not isinstance(node, ast.Expr):
        return True
    if isinstance(node.value, ast.Constant):
        return previous is not None and isinstance(node.value.value, str | type(...))
    printed = re.match(r"(?:tensor|array|torch\.Size)\(", statement.text)
    return isinstance(node.value, ast.Call | ast.Yield | ast.YieldFrom) and not printed


def _may_precede_field(previous: Statement, statement: Statement) -> bool:
    node = previous.tree.body[0] if previous.tree else None
    in_step = previous.indent == statement.indent
    if in_step and statement.indent:
        return True
    is_field = isinstance(node, ast.AnnAssign) and not isinstance(node.value, ast.Call)
    return previous.keyword == "class" or (in_step and is_field)

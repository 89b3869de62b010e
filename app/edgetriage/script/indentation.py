"""Gives each statement its depth: from the pasted indentation, or else from what the code says."""

import re
from collections.abc import Sequence

from edgetriage.script.statements import CLAUSES, Statement
from edgetriage.script.torch_names import EXPORT

_FOLLOWS = {
    "elif": ("if", "elif"),
    "else": ("if", "elif", "except"),
    "except": ("try", "except"),
    "finally": ("try", "except", "else"),
}
_EXITS = ("return", "raise", "break", "continue", "pass")
_DEFINITIONS = ("def", "class", "@")
# Keeps the time linear. A block that is longer than this is ended early.
_LOOK_AHEAD = 60
_DEEPEST = 50


def pasted_depths(statements: Sequence[Statement]) -> list[int] | None:
    """The depths that the pasted indentation gives, or None if it is inconsistent."""
    indents = [statement.indent for statement in statements]
    # A selection that starts at the first word leaves only that line without its margin.
    if len(indents) > 1 and not statements[0].opens_block:
        indents[0] = max(indents[0], indents[1])
    levels, depths, opened = indents[:1], [], False
    for statement, indent in zip(statements, indents, strict=True):
        if opened != (indent > levels[-1]) or len(levels) > _DEEPEST:
            return None
        if opened:
            levels.append(indent)
        while len(levels) > 1 and indent < levels[-1]:
            levels.pop()
        if indent > levels[-1]:
            return None
        levels[-1] = indent
        depths.append(len(levels) - 1)
        opened = statement.opens_block
    return depths


def inferred_depths(statements: Sequence[Statement]) -> list[int]:
    inner = _inner_functions(statements)
    # An inner function counts as plain statements while the outer one's depths are found.
    plain = Statement("", 0, None, False, ())
    depths = _depths(
        [plain if position in inner else statement for position, statement in enumerate(statements)]
    )
    for index, header in inner.items():
        depths[index] = depths[header] + (index != header)
    return depths


def _inner_functions(statements: Sequence[Statement]) -> dict[int, int]:
    """Maps each statement of a nested function, such as a torch.cond branch, to its header."""
    found: dict[int, int] = {}
    pending: dict[int, int] = {}
    header, in_function = None, False
    for index, statement in enumerate(statements):
        if header is not None and not statement.opens_block:
            pending[index] = header
            header = None if statement.keyword == "return" else header
        elif statement.keyword == "def" and in_function and not statement.is_method:
            pending = pending if header is None else {}
            header = pending[index] = index
        elif statement.keyword in ("def", "class") or header is not None:
            header, pending, in_function = None, {}, statement.keyword == "def"
        elif statement.keyword == "return":
            # Only this second `return` shows that the outer function had not ended.
            found |= pending
            pending, in_function = {}, False
    return found


def _depths(statements: Sequence[Statement]) -> list[int]:
    owners = _clause_owners(statements)
    clause_of = {header: clause for clause, header in owners.items()}
    open_blocks: list[tuple[int, int]] = []  # Each header, and the statement that ends its block.
    depths = []
    for index, statement in enumerate(statements):
        if not (index and statements[index - 1].opens_block):
            _close_blocks(open_blocks, index, owners.get(index))
        depths.append(min(len(open_blocks), _DEEPEST))
        if statement.opens_block:
            open_blocks.append((index, clause_of.get(index) or _end(statements, index)))
    return depths


def _close_blocks(blocks: list[tuple[int, int]], index: int, owner: int | None) -> None:
    if owner is not None:
        while blocks and blocks[-1][0] >= owner:
            blocks.pop()
        return
    while blocks and blocks[-1][1] <= index:
        blocks.pop()


def _clause_owners(statements: Sequence[Statement]) -> dict[int, int]:
    """For each `else` and the like, the header that it continues."""
    owners: dict[int, int] = {}
    waiting: list[int] = []
    for index, statement in enumerate(statements):
        if statement.keyword in ("def", "class"):
            waiting.clear()
        if statement.keyword in CLAUSES:
            while waiting and index not in owners:
                header = waiting.pop()
                if statements[header].keyword in _FOLLOWS[statement.keyword]:
                    owners[index] = header
        if statement.keyword in ("if", "try", "elif", "except") or (
            index in owners and statements[owners[index]].keyword == "except"
        ):
            waiting.append(index)
    return owners


def _end(statements: Sequence[Statement], header: int) -> int:
    match statements[header].keyword:
        case "class":
            return _class_end(statements, header)
        case "def":
            return _function_end(statements, header)
        case _ if _is_main_guard(statements[header]):
            return _next_definition(statements, header)
        case _:
            return _block_end(statements, header)


def _is_main_guard(statement: Statement) -> bool:
    return statement.keyword == "if" and "__name__" in statement.reads


def _next_definition(statements: Sequence[Statement], after: int) -> int:
    for index in range(after + 1, len(statements)):
        if statements[index].keyword in _DEFINITIONS or _is_main_guard(statements[index]):
            return index
    return len(statements)


def _starts_method(statements: Sequence[Statement], index: int) -> bool:
    for statement in statements[index : index + _LOOK_AHEAD]:
        if statement.keyword != "@":
            return statement.is_method
        if statement.text.startswith("@staticmethod"):
            return True
    return False


def _class_end(statements: Sequence[Statement], header: int) -> int:
    """Where a class ends: after its last method's header, as that method's block extends it."""
    end = index = _next_definition(statements, header)
    if not _starts_method(statements, index):
        fields = range(header + 2, index)
        return next((position for position in fields if not _is_field(statements[position])), index)
    while _starts_method(statements, index):
        while statements[index].keyword == "@" and index + 1 < len(statements):
            index += 1
        end, index = index + 1, _next_definition(statements, index)
    return end


def _is_field(statement: Statement) -> bool:
    annotated = re.match(r"\w+: ", statement.text)
    constant = re.match(r"\w+ ?= ?[^(]*$", statement.text)
    return bool(annotated or (constant and not _after_gap(statement)))


def _after_gap(statement: Statement) -> bool:
    return any(not line.text.strip() for line in statement.above)


def _function_end(statements: Sequence[Statement], header: int) -> int:
    limit = _next_definition(statements, header)
    if _starts_method(statements, limit):
        return limit
    body = range(header + 1, limit)
    inside = [position for position in body if _only_in_function(statements[position])]
    end = max(inside, default=header + 1) + 1
    if inside and statements[end - 1].keyword == "return":
        return end
    own_name = re.split(r"[\s(]+", statements[header].text)[1]
    local = set().union(*(statement.binds for statement in statements[header:end]))
    for index in range(end, limit):
        statement = statements[index]
        connected = bool(statement.reads & local) or statement.text == "..."
        apart = statements[header].is_method or (_after_gap(statement) and limit == len(statements))
        if own_name in statement.reads or (apart and not connected):
            return index
        local |= statement.binds
    return limit


def _only_in_function(statement: Statement) -> bool:
    return statement.keyword in ("return", "yield") or bool(statement.reads & {"self", "super"})


def _block_end(statements: Sequence[Statement], header: int) -> int:
    """Where a block ends: a loop or `with` at the last use of its variables, others at once."""
    opening = statements[header]
    if opening.keyword == "with" and not opening.binds:
        return _setting_end(statements, header)
    variables = set(opening.binds)
    outer = set().union(
        *(earlier.binds for earlier in statements[max(0, header - _LOOK_AHEAD) : header])
    )
    end = header + 2
    for index in range(header + 1, min(len(statements), header + _LOOK_AHEAD)):
        statement, first = statements[index], index == header + 1
        rebinds = statement.opens_block and statement.binds & variables
        if statement.keyword in _DEFINITIONS or rebinds or (first and statement.keyword in _EXITS):
            break
        if statement.keyword in ("return", "raise"):
            return index + 1 if _is_early_exit(statements, header, index) else end
        if opening.keyword == "for" and not first and EXPORT.search(statement.text):
            variables &= opening.binds
        inside = bool(statement.reads & variables)
        variables -= statement.binds - statement.reads
        if inside:
            end = max(end, index + 1)
        if inside and opening.keyword == "for":
            variables |= statement.binds - statement.reads - outer
    return end


def _setting_end(statements: Sequence[Statement], header: int) -> int:
    """Where a `with` that binds nothing, such as no_grad(), ends: with its paragraph."""
    limit = min(len(statements), header + _LOOK_AHEAD)
    for index in range(header + 2, limit):
        statement, previous = statements[index], statements[index - 1]
        exported = EXPORT.search(previous.text) and not EXPORT.search(statement.text)
        left = statement.keyword in _DEFINITIONS or previous.keyword in _EXITS
        if exported or left or _after_gap(statement):
            return index
    return limit


def _is_early_exit(statements: Sequence[Statement], header: int, index: int) -> bool:
    """Whether the function goes on after this `return`, which must then be inside the `if`."""
    between = statements[header + 1 : index]
    if statements[header].keyword != "if" or any(inner.opens_block for inner in between):
        return False
    for statement in statements[index + 1 : index + _LOOK_AHEAD]:
        if statement.keyword in _DEFINITIONS:
            return False
        if _only_in_function(statement):
            return True
    return False

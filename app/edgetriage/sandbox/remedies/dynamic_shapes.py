"""Declares as dynamic the sizes that the app changes, or raises their maximum."""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from edgetriage.sandbox.events import Argument, ExportEvent, ProgramEvent
from edgetriage.sandbox.remedies.edits import Change, Editor, called_name, keyword
from edgetriage.sandbox.replay import Call
from edgetriage.sandbox.session import Attempt

_FACTORIES = ("rand", "randn", "randint", "ones", "zeros", "empty", "full")


@dataclass
class _Dim:
    axes: list[tuple[int, int]]
    """Each is an input's place and one of its dimensions."""
    lower: int
    upper: int
    declared_upper: int | None
    """None for a size that was static."""


def changes(before: Attempt, calls: Sequence[Call]) -> Iterator[Change]:
    # A convolution, say, cannot take every small size, so a minimum is the second try.
    for with_minimum in (False, True):
        for call in calls:
            dims = _dims(before.program, call) if before.program else []
            if dims and (change := _declare(before, dims, call, with_minimum)):
                yield change


def _dims(program: ProgramEvent, call: Call) -> list[_Dim]:
    """One for each size that must vary. Sizes that change alike share one."""
    dims: dict[object, _Dim] = {}
    if len(call) != len(program.inputs):
        return []
    for place, (example, tensor) in enumerate(zip(program.inputs, call, strict=True)):
        if len(example.shape or ()) != len(tensor.shape or ()):
            return []
        declared = {axis.dimension: axis for axis in example.dynamic}
        for dimension, sizes in enumerate(
            zip(example.shape or (), tensor.shape or (), strict=True)
        ):
            if axis := declared.get(dimension):
                new = _Dim([], axis.lower, max(axis.upper, *sizes), axis.upper)
                dims.setdefault(axis.symbol, new).axes.append((place, dimension))
            elif sizes[0] != sizes[1]:
                new = _Dim([], min(sizes), max(sizes), None)
                dims.setdefault(sizes, new).axes.append((place, dimension))
    return list(dims.values())


def _declare(before: Attempt, dims: list[_Dim], call: Call, with_minimum: bool) -> Change | None:
    editor = Editor(before.source)
    if _raise_maxima(editor, dims):
        return editor.change(call)
    sites = {site: export for export in before.exports if (site := editor.export_call(export))}
    if not sites or before.program is None:
        return None
    labels = ["size"] if len(dims) == 1 else [f"size{number}" for number in range(len(dims))]
    names = [editor.unused_name(label) for label in labels]
    first = min(sites, key=lambda site: site.lineno)
    lines = [] if _imports_dim(editor, first.lineno) else ["from torch.export import Dim"]
    for name, dim in zip(names, dims, strict=True):
        bounded_below = dim.lower > 2 and (with_minimum or dim.declared_upper is not None)
        minimum = f"min={dim.lower}, " if bounded_below else ""
        lines.append(f'{name} = Dim("{name}", {minimum}max={dim.upper})')
    editor.insert_before(first, lines)
    axes = {axis: name for name, dim in zip(names, dims, strict=True) for axis in dim.axes}
    for site, export in sites.items():
        if len(site.args) > 3 or not _can_be_named(export):
            return None
        editor.set_keyword(
            site, "dynamic_shapes", _shapes_code(Argument(named=export.arguments), axes)
        )
    _grow_examples(editor, before.program, [axis for dim in dims for axis in dim.axes])
    return editor.change(call)


def _raise_maxima(editor: Editor, dims: list[_Dim]) -> bool:
    """The smallest change, where every size is dynamic already and its `Dim` is plain to see."""
    if any(dim.declared_upper is None for dim in dims):
        return False
    declarations = [call for call in editor.calls if called_name(call) == "Dim"]
    raised = {}
    for dim in (dim for dim in dims if dim.upper != dim.declared_upper):
        found = [
            call for call in declarations if _constant(keyword(call, "max")) == dim.declared_upper
        ]
        found = declarations if len(declarations) == len(dims) == 1 else found
        if len(found) != 1:
            return False
        raised[found[0]] = dim.upper
    for declaration, upper in raised.items():
        editor.set_keyword(declaration, "max", str(upper))
    return bool(raised)


def _grow_examples(editor: Editor, program: ProgramEvent, axes: list[tuple[int, int]]) -> None:
    """Export takes a size of 1 in the example for a constant, whatever is declared."""
    factories = [call for call in editor.calls if called_name(call) in _FACTORIES]
    for place, dimension in axes:
        shape = program.inputs[place].shape or ()
        for sizes in map(_sizes, factories) if shape[dimension] == 1 else ():
            if len(sizes) == len(shape) and not _in_class(editor, sizes[0]):
                written = zip(map(_constant, sizes), shape, strict=True)
                if all(constant in (None, size) for constant, size in written):
                    editor.replace(sizes[dimension], "2")


def _sizes(factory: ast.Call) -> list[ast.expr]:
    candidates = (keyword(factory, "size"), *factory.args)
    grouped = next((node for node in candidates if isinstance(node, ast.Tuple | ast.List)), None)
    return grouped.elts if grouped else factory.args


def _in_class(editor: Editor, node: ast.expr) -> bool:
    """A tensor that is made there belongs to the model, and is no example."""
    classes = (
        statement for statement in ast.walk(editor.tree) if isinstance(statement, ast.ClassDef)
    )
    return any(
        statement.lineno <= node.lineno <= (statement.end_lineno or 0) for statement in classes
    )


def _constant(node: ast.expr | None) -> object:
    return node.value if isinstance(node, ast.Constant) else None


def _imports_dim(editor: Editor, line: int) -> bool:
    imports = (statement for statement in editor.tree.body if isinstance(statement, ast.ImportFrom))
    names = (
        alias
        for statement in imports
        if (statement.end_lineno or 0) < line
        for alias in statement.names
    )
    return any(alias.name == "Dim" and not alias.asname for alias in names)


def _can_be_named(export: ExportEvent) -> bool:
    return bool(export.arguments) and all(map(str.isidentifier, export.arguments))


def _shapes_code(value: Argument, axes: Mapping[tuple[int, int], str]) -> str:
    """The `dynamic_shapes` that mirrors an argument."""
    if value.place is not None:
        dims = [
            f"{axis[1]}: {name}" for axis, name in sorted(axes.items()) if axis[0] == value.place
        ]
        return f"{{{', '.join(dims)}}}" if dims else "None"
    if value.named is not None:
        pairs = (f"{json.dumps(key)}: {_shapes_code(item, axes)}" for key, item in value.named.items())
        return f"{{{', '.join(pairs)}}}"
    items = ", ".join(_shapes_code(item, axes) for item in value.items)
    return f"[{items}]" if value.is_list else f"({items}{',' * (len(value.items) == 1)})"

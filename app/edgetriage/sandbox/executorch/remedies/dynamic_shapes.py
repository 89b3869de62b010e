"""Declares as dynamic the sizes that the app changes, or raises their maximum."""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from edgetriage.sandbox.attempt import Attempt, Call
from edgetriage.sandbox.events import ProgramEvent
from edgetriage.sandbox.executorch.events import Argument, ExportEvent
from edgetriage.sandbox.executorch.remedies.export_call import export_call
from edgetriage.sandbox.remedies.change import Change
from edgetriage.script import syntax
from edgetriage.script.editor import Edit, Script
from edgetriage.script.syntax import keyword, last_name

_FACTORIES = ("rand", "randn", "randint", "ones", "zeros", "empty", "full")
_Axes = Mapping[tuple[int, int], str]
"""The name of the `Dim` for each pair of an input's index and a dimension."""


@dataclass
class _Dim:
    axes: list[tuple[int, int]]
    """Pairs of an input's index and one of its dimensions."""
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
    """A `_Dim` for each size that must vary. Sizes that change alike share one."""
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
    script = Script(before.source)
    if edits := _raised_maxima(script, dims):
        return Change.of(script, edits, call)
    sites = {
        site: export
        for export in before.all_of(ExportEvent)
        if (site := export_call(script, export))
    }
    if not sites or before.program is None:
        return None
    labels = ["size"] if len(dims) == 1 else [f"size{number}" for number in range(len(dims))]
    names = [script.unused_name(label) for label in labels]
    first = min(sites, key=lambda site: site.lineno)
    lines = [] if _imports_dim(script, first.lineno) else ["from torch.export import Dim"]
    for name, dim in zip(names, dims, strict=True):
        bounded_below = dim.lower > 2 and (with_minimum or dim.declared_upper is not None)
        minimum = f"min={dim.lower}, " if bounded_below else ""
        lines.append(f'{name} = Dim("{name}", {minimum}max={dim.upper})')
    edits.append(script.insertion(first, lines))
    axes = {axis: name for name, dim in zip(names, dims, strict=True) for axis in dim.axes}
    for site, export in sites.items():
        if len(site.args) > 3 or not _can_be_named(export):
            return None
        shapes = _shapes_code(Argument(named=export.arguments), axes)
        edits.append(script.keyword_edit(site, "dynamic_shapes", shapes))
    return Change.of(script, [*edits, *_grown_examples(script, before.program, axes)], call)


def _raised_maxima(script: Script, dims: list[_Dim]) -> list[Edit]:
    """Edits of `max` alone, if every size is dynamic already and its `Dim` call can be found."""
    if any(dim.declared_upper is None for dim in dims):
        return []
    declarations = [call for call in syntax.calls(script.tree) if last_name(call.func) == "Dim"]
    raised = {}
    for dim in (dim for dim in dims if dim.upper != dim.declared_upper):
        found = [
            call for call in declarations if _constant(keyword(call, "max")) == dim.declared_upper
        ]
        found = declarations if len(declarations) == len(dims) == 1 else found
        if len(found) != 1:
            return []
        raised[found[0]] = dim.upper
    return [script.keyword_edit(call, "max", str(upper)) for call, upper in raised.items()]


def _grown_examples(script: Script, program: ProgramEvent, axes: _Axes) -> Iterator[Edit]:
    """Edits that turn an example's size 1 into 2, as export treats a size of 1 as a constant."""
    factories = [call for call in syntax.calls(script.tree) if last_name(call.func) in _FACTORIES]
    for place, dimension in axes:
        shape = program.inputs[place].shape or ()
        for sizes in map(_sizes, factories) if shape[dimension] == 1 else ():
            if len(sizes) == len(shape) and not _in_class(script, sizes[0]):
                written = zip(map(_constant, sizes), shape, strict=True)
                if all(constant in (None, size) for constant, size in written):
                    yield sizes[dimension], "2"


def _sizes(factory: ast.Call) -> list[ast.expr]:
    candidates = (keyword(factory, "size"), *factory.args)
    grouped = next((node for node in candidates if isinstance(node, ast.Tuple | ast.List)), None)
    return grouped.elts if grouped else factory.args


def _in_class(script: Script, node: ast.expr) -> bool:
    """Whether the node is inside a class, where a tensor is the model's and not an example."""
    classes = (
        statement for statement in ast.walk(script.tree) if isinstance(statement, ast.ClassDef)
    )
    return any(
        statement.lineno <= node.lineno <= (statement.end_lineno or 0) for statement in classes
    )


def _constant(node: ast.expr | None) -> object:
    return node.value if isinstance(node, ast.Constant) else None


def _imports_dim(script: Script, line: int) -> bool:
    imports = (statement for statement in script.tree.body if isinstance(statement, ast.ImportFrom))
    names = (
        alias
        for statement in imports
        if (statement.end_lineno or 0) < line
        for alias in statement.names
    )
    return any(alias.name == "Dim" and not alias.asname for alias in names)


def _can_be_named(export: ExportEvent) -> bool:
    return bool(export.arguments) and all(map(str.isidentifier, export.arguments))


def _shapes_code(value: Argument, axes: _Axes) -> str:
    """The `dynamic_shapes` that mirrors an argument."""
    if value.place is not None:
        dims = [
            f"{axis[1]}: {name}" for axis, name in sorted(axes.items()) if axis[0] == value.place
        ]
        return f"{{{', '.join(dims)}}}" if dims else "None"
    if value.named is not None:
        pairs = (
            f"{json.dumps(key)}: {_shapes_code(item, axes)}" for key, item in value.named.items()
        )
        return f"{{{', '.join(pairs)}}}"
    items = ", ".join(_shapes_code(item, axes) for item in value.items)
    return f"[{items}]" if value.is_list else f"({items}{',' * (len(value.items) == 1)})"

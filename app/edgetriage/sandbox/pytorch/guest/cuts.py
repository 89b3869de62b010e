"""Cuts parts out of an exported graph, as models whose inputs are what eager PyTorch fed them."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch

from .models import Export
from .sizes import Ranges
from .tensors import is_channels_last

_ACTIVATIONS = ("aten.relu.", "aten.hardtanh.", "aten.relu6.")
_QUANTIZERS = ("quantize_per", "quantize_affine", "choose_qparams")
_MOST_CALLS = 6


@dataclass(frozen=True)
class Cut:
    nodes: list[Any]
    """The calls, in the graph's order."""
    sources: dict[Any, Any]
    """The value of each node outside the cut that it reads."""
    constants: dict[Any, str]
    """`parameter` or `buffer`, for the sources that the model holds itself."""
    outputs: list[Any]
    dynamic: dict[Any, list[dict[str, Any]]]
    """The dynamic dimensions of each input. Empty for a cut with fixed sizes."""
    example: list[Any]
    """The inputs to export it with."""
    earlier: list[list[Any]]
    """The inputs of the calls to make first."""

    def export(self) -> Any:
        module, example = self.module(), tuple(self.example)
        if not any(self.dynamic.values()):
            return torch.export.export(module, example, strict=False)

        def with_dims(make: Any) -> Any:
            axes = {axis["symbol"]: axis for axes in self.dynamic.values() for axis in axes}
            dims = {symbol: make(place, axis) for place, (symbol, axis) in enumerate(axes.items())}
            shapes = [
                {axis["dimension"]: dims[axis["symbol"]] for axis in self.dynamic[node]}
                for node in self.inputs
            ]
            return torch.export.export(module, example, dynamic_shapes=shapes, strict=False)

        dim = torch.export.Dim
        try:
            return with_dims(lambda at, axis: dim(f"d{at}", min=axis["lower"], max=axis["upper"]))
        except Exception:  # Two of its sizes depend on each other.
            return with_dims(lambda _, axis: dim.AUTO(max=axis["upper"]))

    @property
    def inputs(self) -> dict[Any, Any]:
        return {
            node: value
            for node, value in self.sources.items()
            if isinstance(value, torch.Tensor) and node not in self.constants
        }

    def module(self) -> Any:
        root, graph = torch.nn.Module(), torch.fx.Graph()
        new = {node: graph.placeholder(node.name) for node in self.inputs}
        for node, value in self.sources.items():
            if self.constants.get(node) == "buffer":
                root.register_buffer(node.name, value)
            elif node in self.constants:
                setattr(root, node.name, torch.nn.Parameter(value, requires_grad=False))
            elif isinstance(value, torch.nn.Module):  # The branch of a `cond`.
                setattr(root, node.name, value)
            if node not in new:
                new[node] = graph.get_attr(node.name) if hasattr(root, node.name) else value
        for node in self.nodes:
            args, kwargs = torch.fx.map_arg((node.args, node.kwargs), new.__getitem__)
            new[node] = graph.call_function(node.target, tuple(args), dict(kwargs))
        graph.output(tuple(new[node] for node in self.outputs))
        return torch.fx.GraphModule(root, graph)


class Graph:
    """A graph without in-place operators, as a list of operators to choose from."""

    def __init__(self, export: Export, calls: Sequence[list[Any]]) -> None:
        """`calls` has the inputs of each call in order, and ends with the one that fails."""
        program = export.program
        if any(_needs_tracing_again(node) for node in program.graph.nodes):
            program = program.run_decompositions({})
            program._example_inputs = export.program.example_inputs
        self._module, self._signature = program.graph_module, program.graph_signature
        self._keeps_layout = any(map(is_channels_last, calls[-1]))
        self._ranges = Ranges(Export(program))
        self._constants: dict[Any, str] = {}
        self._inputs: list[Any] = []
        self._buffers: dict[str, Any] = {}
        held, start = {**program.state_dict, **program.constants, **export.buffers}, {}
        placeholders = (node for node in program.graph.nodes if node.op == "placeholder")
        for node, spec in zip(placeholders, self._signature.input_specs, strict=True):
            if spec.kind.name == "USER_INPUT":
                self._inputs.append(node)
                continue
            start[node] = held[spec.target]
            if spec.target in self._signature.buffers_to_mutate.values():
                self._buffers[spec.target] = node  # To a cut, state is an input like any other.
            else:
                self._constants[node] = "parameter" if spec.kind.name == "PARAMETER" else "buffer"
        self._example = start | dict(zip(self._inputs, export.examples, strict=True))
        self._calls = self._with_state(start, [*calls])[-_MOST_CALLS:]
        self.operators = [node for node in program.graph.nodes if _is_operator(node)]
        self.is_dynamic = bool(self._ranges.example)

    def _with_state(self, held: dict[Any, Any], calls: list[list[Any]]) -> list[dict[Any, Any]]:
        """The placeholders' values in each call, with the buffers as the one before left them."""
        by_name = {node.name: node for node in self._module.graph.nodes}
        changes = self._signature.buffers_to_mutate.items()
        written = {self._buffers[target]: by_name[name] for name, target in changes}
        values = []
        for inputs in calls:
            values.append(held | dict(zip(self._inputs, inputs, strict=True)))
            new = self._evaluate(list(written.values()), values[-1])
            held = held | {buffer: new[source] for buffer, source in written.items()}
        return values

    def cut(self, chosen: Sequence[int], *, dynamic: bool) -> Cut:
        """With `dynamic` it keeps its dynamic sizes, and the calls that came before."""
        operators = [self.operators[index] for index in chosen]
        # Their results, with the quantization that follows, and then the quantization before them.
        results = _closure(operators, lambda node: filter(_follows, node.users))
        inside = _closure(results, lambda node: filter(_precedes, node.all_input_nodes))
        if dynamic:
            inside = _closure(inside, lambda node: filter(_is_a_size, node.all_input_nodes))
        nodes = [node for node in self._module.graph.nodes if node in inside]
        read = {source: None for node in nodes for source in node.all_input_nodes}
        outputs = [
            node
            for node in nodes
            if node in results
            and _is_tensor(node)
            and any(user not in inside for user in node.users)
        ]
        outside = [node for node in read if node not in inside]
        sources = self._evaluate(outside, self._calls[-1])
        constants = {node: self._constants[node] for node in sources if node in self._constants}
        cut = Cut(nodes, sources, constants, outputs, {}, [], [])
        if not dynamic:
            return replace(cut, example=list(cut.inputs.values()))
        example, *earlier = (
            list(self._evaluate(list(cut.inputs), values).values())
            for values in (self._example, *self._calls[:-1])
        )
        axes = {node: self._ranges.axes(node) for node in cut.inputs}
        return replace(cut, dynamic=axes, example=example, earlier=earlier)

    def _evaluate(self, wanted: Sequence[Any], given: dict[Any, Any]) -> dict[Any, Any]:
        """Runs the graph as far as needed. Keeping every value instead could take gigabytes."""
        needed = _closure(wanted, lambda node: node.all_input_nodes)
        interpreter = torch.fx.Interpreter(self._module)
        values = interpreter.env = dict(given)
        torch.manual_seed(0)
        with torch.no_grad():
            for node in self._module.graph.nodes:
                if node in needed and node not in values:
                    values[node] = interpreter.run_node(node)
                needed.discard(node)
                for source in node.all_input_nodes:
                    if source not in wanted and needed.isdisjoint(source.users):
                        values.pop(source, None)
        return {node: self._dense(values[node]) for node in wanted}

    def _dense(self, value: Any) -> Any:
        if not isinstance(value, torch.Tensor):
            return value
        if self._keeps_layout and is_channels_last(value):
            return value.detach().clone()
        return value.detach().clone(memory_format=torch.contiguous_format)


def _closure(start: Iterable[Any], neighbours: Any) -> set[Any]:
    found, waiting = set(), list(start)
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += neighbours(node)
    return found


def _needs_tracing_again(node: Any) -> bool:
    """Whether it writes in place, or hides operators inside `no_grad` or `autocast`."""
    schema = getattr(node.target, "_schema", None)
    return bool(schema and schema.is_mutable) or str(node.target).startswith("wrap_with_")


def _is_tensor(node: Any) -> bool:
    return isinstance(node.meta.get("val"), torch.Tensor)


def _is_a_size(node: Any) -> bool:
    return node.op == "call_function" and isinstance(node.meta.get("val"), torch.SymInt)


def _is_operator(node: Any) -> bool:
    """Whether the search can choose it. Sizes and assertions are left out of every cut."""
    if node.op != "call_function" or not node.users or _follows(node) or _precedes(node):
        return False
    return _is_tensor(node) or isinstance(node.meta.get("val"), list | tuple)


def _precedes(node: Any) -> bool:
    """Whether it quantizes or dequantizes, and so belongs to each operator that reads it."""
    if node.target is operator.getitem:
        return _precedes(node.args[0])
    return node.op == "call_function" and any(name in str(node.target) for name in _QUANTIZERS)


def _follows(node: Any) -> bool:
    """Whether it belongs to the operator before it, which a backend lowers together with it."""
    name = str(node.target)
    if name.startswith(_ACTIVATIONS):
        source = node.args[0]
        is_fused = source.op == "call_function" and not _precedes(source)
        return is_fused and all(map(_precedes, node.users))
    is_a_result = node.target is operator.getitem and bool(node.users)
    return is_a_result or name.endswith("quantize_per_tensor.default")

"""The dynamic sizes of an exported graph, and how much work the graph is at given sizes."""

import math
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import sympy
import torch
from torch.utils import _pytree as pytree

from .models import Export

Sizes = dict[Any, int]
"""A value for each symbol."""
_Measure = Callable[[Any], tuple[int, ...]]


class Ranges:
    """Each symbol's size in the example, and the least and the most that the program takes."""

    def __init__(self, export: Export) -> None:
        self.example: Sizes = {}
        for node, example in zip(export.input_nodes, export.examples, strict=False):
            for size, actual in zip(_sizes_of(node), getattr(example, "shape", ()), strict=False):
                for symbol in size.free_symbols - self.example.keys():
                    self.example[symbol] = int(sympy.solve(size - actual, symbol)[0])
        self.lower, self.upper = dict(self.example), dict(self.example)
        for symbol in self.example.keys() & export.program.range_constraints.keys():
            limits = export.program.range_constraints[symbol]
            self.lower[symbol] = max(1, int(limits.lower))
            # With no maximum given, ExecuTorch takes the example's size as the bound.
            if limits.upper < 2**62:
                self.upper[symbol] = int(limits.upper)

    def axes(self, node: Any) -> list[dict[str, Any]]:
        """The dynamic dimensions of a node's tensor."""
        bounds = measure(self.lower)(node), measure(self.upper)(node)
        return [
            {"dimension": at, "symbol": str(size)[:200], "lower": min(ends), "upper": max(ends)}
            for at, (size, *ends) in enumerate(zip(_sizes_of(node), *bounds, strict=True))
            if size.free_symbols and size.free_symbols <= self.example.keys()
        ]


def measure(sizes: Sizes) -> _Measure:
    """Gives the shape of a node's tensor. A size that depends on the data counts as 1."""

    @cache
    def value(size: Any) -> int:
        known = size.xreplace({symbol: sympy.Integer(n) for symbol, n in sizes.items()})
        return max(0, int(known)) if known.is_number else 1

    return lambda node: tuple(map(value, _sizes_of(node)))


def operators_in(graph: Any) -> list[Any]:
    """The calls that compute a tensor."""
    calls = (node for node in graph.nodes if node.op == "call_function")
    return [
        node for node in calls if hasattr(node.target, "_schema") and _tensor_of(node) is not None
    ]


def elements(nodes: Iterable[Any], shape_of: _Measure) -> int:
    return sum(math.prod(shape_of(node)) for node in nodes)


def arithmetic(node: Any, shape_of: _Measure) -> int:
    """Roughly, its multiplications: one for each element, times the length of the sum behind it."""
    name = node.target._schema.name.partition("::")[2]
    operands = [shape_of(source) for source in node.args if isinstance(source, torch.fx.Node)]
    length: tuple[int, ...] = ()
    if len(operands) > 1 and name.startswith("conv"):
        length = operands[1][1:]
    elif len(operands) > 1 and name in ("linear", "mm", "bmm", "matmul", "addmm"):
        length = operands[name == "addmm"][-1:]
    elif len(operands) > 1 and name == "scaled_dot_product_attention":
        length = (2, *operands[1][-2:-1])
    return math.prod(shape_of(node)) * math.prod(length)


def _tensor_of(node: Any) -> Any:
    values = pytree.tree_leaves(node.meta.get("val"))
    return next((value for value in values if isinstance(value, torch.Tensor)), None)


def _sizes_of(node: Any) -> list[Any]:
    shape = getattr(_tensor_of(node), "shape", ())
    return [
        size.node.expr if isinstance(size, torch.SymInt) else sympy.Integer(size) for size in shape
    ]

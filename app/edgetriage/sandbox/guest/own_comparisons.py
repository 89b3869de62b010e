"""Watches a script compare two results itself, as many only print the gap and never fail."""

import ast
import math
import operator
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy

from .arrays import as_array, dtype_of
from .channel import Channel
from .compare import finite_or_zero, gap_between, largest

WATCHED = "__triage_compared__"
_COMPARISONS = ("allclose", "isclose", "equal", "array_equal")
_DISTANCES = ("abs", "norm", "max")
# As a share of the largest value. A script's tolerance may be tighter than rounding allows.
_ROUNDING, _COARSE_ROUNDING = 0.01, 0.1
_MOST_GAPS = 20


class Watch(ast.NodeTransformer):
    """Wraps `allclose(a, b)` and the like, and the subtraction in `(a - b).abs()`."""

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        is_model = any(getattr(member, "name", "") == "forward" for member in node.body)
        return node if is_model else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if name in _COMPARISONS and len(node.args) >= 2:
            node.func = _watching(node.func)
        elif name in _DISTANCES:
            node.args[:1] = map(_watching_difference, node.args[:1])
            if isinstance(node.func, ast.Attribute):
                node.func.value = _watching_difference(node.func.value)
        return node


def _watching(*function: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(WATCHED, ast.Load()), [*function], [])


def _watching_difference(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        return ast.copy_location(ast.Call(_watching(), [node.left, node.right], []), node)
    return node


class OwnComparisons:
    def __init__(self, channel: Channel, is_tracing: Callable[[], bool]) -> None:
        self._channel, self._is_tracing, self._gaps = channel, is_tracing, 0

    def watched(self, function: Callable[..., Any] = operator.sub) -> Callable[..., Any]:
        if self._is_tracing():
            return function

        def compare(first: Any, second: Any, *args: Any, **kwargs: Any) -> Any:
            result = function(first, second, *args, **kwargs)
            frames = traceback.walk_stack(sys._getframe())
            in_a_model = any(frame.f_code.co_name == "forward" for frame, _ in frames)
            if result is not True and not in_a_model and self._gaps < _MOST_GAPS:
                with suppress(Exception), numpy.errstate(all="ignore"):
                    self._report(first, second)
            return result

        return compare

    def _report(self, first: Any, second: Any) -> None:
        is_coarse = any("float16" in dtype_of(side) for side in (first, second))
        first, second = (as_array(side).astype(numpy.float64) for side in (first, second))
        if first.shape != second.shape or not first.ndim:
            return
        gap = largest(gap_between(first, second))
        scale = largest(finite_or_zero(numpy.maximum(abs(first), abs(second))))
        if gap > scale * (_COARSE_ROUNDING if is_coarse else _ROUNDING):
            self._gaps += 1
            self._channel.send("gap", difference=gap if math.isfinite(gap) else None)

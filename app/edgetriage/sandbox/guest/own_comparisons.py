"""Watches a script compare two results itself, as many only print the gap and never fail."""

import ast
import operator
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import torch

from .channel import Channel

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
    def __init__(self, channel: Channel) -> None:
        self._channel, self._gaps = channel, 0

    def watched(self, function: Callable[..., Any] = operator.sub) -> Callable[..., Any]:
        if torch.compiler.is_compiling():
            return function

        def compare(first: Any, second: Any, *args: Any, **kwargs: Any) -> Any:
            result = function(first, second, *args, **kwargs)
            frames = traceback.walk_stack(sys._getframe())
            in_a_model = any(frame.f_code.co_name == "forward" for frame, _ in frames)
            if result is not True and not in_a_model and self._gaps < _MOST_GAPS:
                with suppress(Exception):
                    self._report(torch.as_tensor(first), torch.as_tensor(second))
            return result

        return compare

    def _report(self, first: Any, second: Any) -> None:
        if first.shape != second.shape or not first.dim():
            return
        is_coarse = torch.float16 in (first.dtype, second.dtype) or first.dtype == torch.bfloat16
        first, second = first.detach().double(), second.detach().double()
        same = (first == second) | (first.isnan() & second.isnan())
        gap = (first - second).abs().masked_fill(same, 0).max()
        scale = torch.maximum(first.abs(), second.abs()).nan_to_num(0, 0, 0).max()
        if not gap <= scale * (_COARSE_ROUNDING if is_coarse else _ROUNDING):
            self._gaps += 1
            self._channel.send("gap", difference=gap.item() if gap.isfinite() else None)

"""Compares a program's outputs with a PyTorch model's, which is watched at every operator."""

import math
from collections.abc import Callable, Collection
from contextlib import nullcontext
from typing import Any

import torch
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

from edgetriage.sandbox.guest import compare as arrays
from edgetriage.sandbox.guest.arrays import dtype_of
from edgetriage.sandbox.guest.compare import Outputs, Precision, Rounding

from .models import is_quantized

# The usual observers never choose a step below 2**-12, so a smaller signal gets under 32 levels.
_FAINT = 2**-7
_BREAK_TIES_FREELY = ("aten::topk", "aten::sort")


def precision_of(graph: Any, backend_dtypes: Collection[str] = ()) -> Precision:
    dtypes = {dtype_of(node.meta.get("val")) for node in graph.nodes}
    return arrays.precision_for({*dtypes, *backend_dtypes}, quantized=is_quantized(graph))


def compare(
    run_model: Callable[[], Outputs], actual: Outputs, precision: Precision
) -> list[dict[str, Any]]:
    """The facts of the comparison, for each call."""
    return arrays.compare(lambda rounding: rounded(run_model, rounding), actual, precision)


def rounded(run_model: Callable[[], Outputs], rounding: Rounding | None) -> Outputs:
    # The fused eager path of transformer layers puts zeros where the exported one computes.
    torch.backends.mha.set_fastpath_enabled(False)
    with _RoundedOperands(rounding) if rounding else nullcontext():
        return run_model()


def signal_to_noise(run_model: Callable[[], Outputs], actual: Outputs) -> list[dict[str, Any]]:
    """For each call, the lowest ratio in decibels over its outputs, against the float model."""
    with _Peaks() as peaks:
        expected = run_model()
    facts = []
    for outputs in zip(expected, actual, strict=True):
        ratios = [
            pair.decibels()
            for pair in arrays.pairs_of(*outputs)
            if pair.key[0] == "output" and pair.is_float and pair.scale
        ]
        facts.append({"decibels": min(ratios), "faint": peaks.lowest < _FAINT} if ratios else {})
    return facts


class _RoundedOperands(TorchDispatchMode):  # type: ignore[misc]
    def __init__(self, rounding: Rounding) -> None:
        super().__init__()
        self._rounding = rounding

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kept = len(args) if op.is_view else int(op._schema.is_mutable)
        args, kwargs = (*args[:kept], *pytree.tree_map(self._round, args[kept:])), kwargs or {}
        if op._schema.name in _BREAK_TIES_FREELY and not kwargs.get("stable") and args[0].dim():
            return self._shuffled(op, args, kwargs)
        return op(*args, **kwargs)

    def _shuffled(self, op: Any, args: Any, kwargs: Any) -> Any:
        """Orders equal values in another way, since any order of them is right."""
        names = (argument.name for argument in op._schema.arguments)
        dim = (dict(zip(names, args, strict=False)) | kwargs).get("dim", -1)
        generator = torch.Generator().manual_seed(self._rounding.seed)
        order = torch.randperm(args[0].shape[dim], generator=generator)
        order = order.flip(0) if self._rounding.flip else order
        values, places = op(args[0].index_select(dim, order), *args[1:], **kwargs)
        return values, order[places]

    def _round(self, value: Any) -> Any:
        is_plain = type(value) in (torch.Tensor, torch.nn.Parameter)
        if not (is_plain and value.dtype in (torch.float32, torch.float16, torch.bfloat16)):
            return value
        bits = self._rounding.of_bits(value.float().view(torch.int32))
        new = bits.view(torch.float32).to(value.dtype)
        return torch.where(new.isfinite() & value.isfinite(), new, value)


class _Peaks(TorchDispatchMode):  # type: ignore[misc]
    """Finds the weakest output of a convolution or linear layer, by its largest value."""

    lowest = math.inf

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = op(*args, **(kwargs or {}))
        if op._schema.name in ("aten::convolution", "aten::addmm", "aten::mm") and result.numel():
            self.lowest = min(self.lowest, float(result.abs().max()) or math.inf)
        return result

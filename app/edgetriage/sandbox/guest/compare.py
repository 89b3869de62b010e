"""Compares a program's outputs with a model's, element by element.

No fixed tolerance suits both a box of 640 pixels and a score of 0.4 beside it, or both one layer
and a hundred. So each element gets its own: the model is run again with every operand rounded to
fewer bits, and an element may differ by a few times as much as that moved it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import torch
from torch.utils import _pytree as pytree
from torch.utils._python_dispatch import TorchDispatchMode

from .models import Values

Outputs = list[Values]
"""Those of each call."""


@dataclass(frozen=True)
class Precision:
    kept_bits: int
    """Of the 23 in a float32's fraction."""
    noise_factor: float
    relative: float
    stable_below: float
    """A larger share of the largest value is never called a match, even if rounding explains it."""


FLOAT32 = Precision(kept_bits=19, noise_factor=8, relative=1e-3, stable_below=0.01)
FLOAT16 = Precision(kept_bits=7, noise_factor=6, relative=1e-2, stable_below=0.1)
BFLOAT16 = Precision(kept_bits=5, noise_factor=6, relative=4e-2, stable_below=0.2)
QUANTIZED = Precision(kept_bits=7, noise_factor=2.5, relative=1e-3, stable_below=0.25)
# Kernels approximate functions such as gelu to about this, in absolute terms.
_ABSOLUTE = 1e-5
_ROUNDING_SEEDS = (0x2545F491, 0x61C88647)
# The usual observers never choose a step below 2**-12, so a smaller signal gets under 32 levels.
_FAINT = 2**-7


def precision_of(graph: Any, quantized: bool) -> Precision:
    dtypes = {getattr(node.meta.get("val"), "dtype", None) for node in graph.nodes}
    if torch.bfloat16 in dtypes:
        return BFLOAT16
    return QUANTIZED if quantized else FLOAT16 if torch.float16 in dtypes else FLOAT32


def compare(
    run_model: Callable[[], Outputs], actual: Outputs, precision: Precision
) -> list[dict[str, Any]]:
    """The facts of the comparison, for each call."""
    calls = [_pairs(*outputs) for outputs in zip(run_model(), actual, strict=True)]
    for seed in _ROUNDING_SEEDS:
        if not any(pair.wrong(precision).any() for pairs in calls for pair in pairs):
            break
        for flip in (0, 1):
            # A model that cannot run like this keeps the fixed part of the tolerance.
            with suppress(Exception):
                with _Rounding(precision.kept_bits, seed, flip):
                    rounded = run_model()
                for pairs, outputs in zip(calls, rounded, strict=True):
                    for pair in pairs:
                        pair.add_noise(outputs[pair.key])
    return [_facts(pairs, precision) for pairs in calls]


def signal_to_noise(run_model: Callable[[], Outputs], actual: Outputs) -> list[dict[str, Any]]:
    """For each call, the lowest ratio in decibels over its outputs, against the float model."""
    with _Peaks() as peaks:
        expected = run_model()
    facts = []
    for outputs in zip(expected, actual, strict=True):
        ratios = [
            pair.decibels()
            for pair in _pairs(*outputs)
            if pair.key[0] == "output" and pair.is_float and pair.scale
        ]
        facts.append({"decibels": min(ratios), "faint": peaks.lowest < _FAINT} if ratios else {})
    return facts


class _Pair:
    """One value of the model, and the program's for it."""

    def __init__(self, key: tuple[str, Any], expected: Any, actual: Any) -> None:
        expected, actual = torch.as_tensor(expected), torch.as_tensor(actual)
        self.key = key
        self.is_float = expected.is_floating_point() or expected.is_complex()
        self.shapes = [list(expected.shape), list(actual.shape)]
        self.expected = _flat(expected)
        self.actual = _flat(actual)
        self.fits = self.shapes[0] == self.shapes[1] and len(self.actual) == len(self.expected)
        self.is_alike = self.fits and expected.dtype == actual.dtype
        if not self.fits:
            self.actual = torch.full_like(self.expected, math.nan)
        self.error = _gap(self.expected, self.actual)
        self.size = self.expected.abs().nan_to_num(0, 0, 0)
        self.scale = _largest(self.size)
        self._noise = torch.zeros_like(self.size)

    def add_noise(self, rounded: Any) -> None:
        gap = _gap(self.expected, _flat(torch.as_tensor(rounded)))
        self._noise = torch.maximum(self._noise, gap.nan_to_num(0, 0, 0))

    def wrong(self, precision: Precision) -> Any:
        noise = self._noise
        if precision is QUANTIZED and self.is_float:
            noise = _largest(noise)  # Any element may land on the next step.
        elif self.is_float and noise.any():
            # By chance, a few runs hardly move some elements.
            noise = torch.maximum(noise, torch.minimum(noise[noise > 0].median(), 30 * noise))
        allowed = precision.noise_factor * noise
        if self.is_float:
            allowed = allowed + precision.relative * self.size + _ABSOLUTE * min(1, self.scale or 1)
        return self.error > allowed

    def decibels(self) -> float:
        noise = self.error.square().sum().item()
        ratio = self.size.square().sum().item() / noise if noise else math.inf
        return round(10 * math.log10(min(max(ratio, 1e-10), 1e20)), 1)


def _pairs(expected: Values, actual: Values) -> list[_Pair]:
    if any(key[0] == "output" for key in expected.keys() ^ actual.keys()):
        return []
    with suppress(TypeError, ValueError, RuntimeError):
        shared = (key for key in actual if expected.get(key) is not None)
        pairs = [_Pair(key, expected[key], actual[key]) for key in shared]
        # A pass may keep a buffer in another form than the model does.
        return [pair for pair in pairs if pair.key[0] != "buffer" or pair.is_alike]
    return []


def _facts(pairs: Sequence[_Pair], precision: Precision) -> dict[str, Any]:
    if not pairs:
        return {"skipped": "unlike-outputs"}
    difference = max(_largest(pair.error) for pair in pairs)
    facts = {
        "difference": difference if math.isfinite(difference) else None,
        "scale": max(pair.scale for pair in pairs),
        "elements": sum(len(pair.error) for pair in pairs),
        "parts": sorted({pair.key[0] for pair in pairs}),
    }
    if unlike := next((pair for pair in pairs if not pair.fits), None):
        shapes = [str(shape[:8]) for shape in unlike.shapes]
        return {**facts, "wrong": max(1, len(unlike.error)), "worst": shapes, "key": unlike.key}
    if wrong := list(_wrong_elements(pairs, precision)):
        # A wrong output says more than the state behind it.
        _, _, worst, key = max(wrong, key=lambda found: (found[3][0] == "output", found[0]))
        return {**facts, "wrong": sum(found[1] for found in wrong), "worst": worst, "key": key}
    if any(_largest(pair.error) > _stable_limit(pair, precision) for pair in pairs):
        return {**facts, "skipped": "unstable"}
    if not any(pair.expected.isfinite().any() for pair in pairs):
        return {"skipped": "not-finite"}
    return facts


def _wrong_elements(
    pairs: Sequence[_Pair], precision: Precision
) -> Iterator[tuple[float, int, list[str], tuple[str, Any]]]:
    """For each wrong value: its largest error, how many are wrong, the worst one, and its key."""
    for pair in pairs:
        if count := int((wrong := pair.wrong(precision)).sum()):
            place = pair.error.masked_fill(~wrong, 0).argmax()
            digits = 4 if pair.is_float else 19
            values = [f"{side[place].item():.{digits}g}" for side in (pair.expected, pair.actual)]
            yield pair.error[place].item(), count, values, pair.key


def _stable_limit(pair: _Pair, precision: Precision) -> float:
    if pair.is_float:
        return precision.stable_below * pair.scale if pair.scale else _ABSOLUTE
    return 0


def _flat(tensor: Any) -> Any:
    real = torch.view_as_real(tensor.resolve_conj()) if tensor.is_complex() else tensor
    return real.detach().double().flatten()


def _gap(first: Any, second: Any) -> Any:
    """The absolute difference: 0 between two NaNs, and infinite between a NaN and a number."""
    same = (first == second) | (first.isnan() & second.isnan())
    return (first - second).abs().nan_to_num(math.inf, math.inf).masked_fill(same, 0)


def _largest(values: Any) -> float:
    return float(values.max()) if values.numel() else 0.0


class _Rounding(TorchDispatchMode):  # type: ignore[misc]
    """Rounds each operand up or down to fewer bits, as its own value and the seed decide.

    So equal values stay equal and short ones stay exact, and no comparison or index flips.
    """

    def __init__(self, kept_bits: int, seed: int, flip: int) -> None:
        super().__init__()
        self._dropped, self._seed, self._flip = 23 - kept_bits, seed, flip

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kept = len(args) if op.is_view else int(op._schema.is_mutable)
        return op(*args[:kept], *pytree.tree_map(self._round, args[kept:]), **(kwargs or {}))

    def _round(self, value: Any) -> Any:
        is_plain = type(value) in (torch.Tensor, torch.nn.Parameter)
        if not (is_plain and value.dtype in (torch.float32, torch.float16, torch.bfloat16)):
            return value
        bits, low = value.float().view(torch.int32), 2**self._dropped - 1
        up = (((bits >> self._dropped) * self._seed >> 15) & 1) ^ self._flip
        rounded = ((bits + up * low) & ~low).view(torch.float32).to(value.dtype)
        return torch.where(rounded.isfinite() & value.isfinite(), rounded, value)


class _Peaks(TorchDispatchMode):  # type: ignore[misc]
    """Finds the weakest output of a convolution or linear layer, by its largest value."""

    lowest = math.inf

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = op(*args, **(kwargs or {}))
        if op._schema.name in ("aten::convolution", "aten::addmm", "aten::mm"):
            self.lowest = min(self.lowest, _largest(result.abs()) or math.inf)
        return result

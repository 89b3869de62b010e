"""Compares a program's outputs with a model's, element by element.

No fixed tolerance suits both a box of 640 pixels and a score of 0.4 beside it, or both one layer
and a hundred. So each element gets its own: the model is run again with its operands rounded to
fewer bits, and an element may differ by a few times as much as that moved it.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy

from .arrays import as_array, dtype_of

Values = dict[tuple[str, Any], Any]
"""What one call gave or changed: each `output` and `input` by place, and each `buffer` by name."""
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


def precision_for(dtypes: set[str], *, quantized: bool) -> Precision:
    """That of the coarsest type that the model or its backend computes in."""
    if "bfloat16" in dtypes:
        return BFLOAT16
    return QUANTIZED if quantized else FLOAT16 if "float16" in dtypes else FLOAT32


@dataclass(frozen=True)
class Rounding:
    """Rounds each number up or down to fewer bits, as its own value and the seed decide.

    So equal values stay equal and short ones stay exact, and no comparison or index flips.
    """

    dropped_bits: int
    seed: int
    flip: int

    def of_bits(self, bits: Any) -> Any:
        """Takes and gives the bits of float32 values, as an int32 tensor of any library."""
        low = 2**self.dropped_bits - 1
        up = (((bits >> self.dropped_bits) * self.seed >> 15) & 1) ^ self.flip
        return (bits + up * low) & ~low


def compare(
    run_model: Callable[[Rounding | None], Outputs], actual: Outputs, precision: Precision
) -> list[dict[str, Any]]:
    """The facts of the comparison, for each call."""
    with numpy.errstate(all="ignore"):
        calls = [pairs_of(*outputs) for outputs in zip(run_model(None), actual, strict=True)]
        for seed in _ROUNDING_SEEDS:
            if not any(pair.wrong(precision).any() for pairs in calls for pair in pairs):
                break
            for flip in (0, 1):
                # A model that cannot run like this keeps the fixed part of the tolerance.
                with suppress(Exception):
                    rounded = run_model(Rounding(23 - precision.kept_bits, seed, flip))
                    for pairs, outputs in zip(calls, rounded, strict=True):
                        for pair in pairs:
                            pair.add_noise(outputs[pair.key])
        return [_facts(pairs, precision) for pairs in calls]


class Pair:
    """One value of the model, and the program's for it."""

    def __init__(self, key: tuple[str, Any], expected: Any, actual: Any) -> None:
        same_type = dtype_of(expected) == dtype_of(actual)
        expected, actual = as_array(expected), as_array(actual)
        self.key = key
        self.is_float = expected.dtype.kind in "fc"
        self.shapes = [list(expected.shape), list(actual.shape)]
        self.expected = _flat(expected)
        self.actual = _flat(actual)
        self.fits = self.shapes[0] == self.shapes[1] and len(self.actual) == len(self.expected)
        self.is_alike = self.fits and same_type
        if not self.fits:
            self.actual = numpy.full_like(self.expected, math.nan)
        self.error = gap_between(self.expected, self.actual)
        self.size = finite_or_zero(abs(self.expected))
        self.scale = largest(self.size)
        self._noise = numpy.zeros_like(self.size)

    def add_noise(self, rounded: Any) -> None:
        gap = gap_between(self.expected, _flat(as_array(rounded)))
        self._noise = numpy.maximum(self._noise, finite_or_zero(gap))

    def wrong(self, precision: Precision) -> Any:
        noise = self._noise
        if precision is QUANTIZED and self.is_float:
            noise = noise.max(initial=0)  # Any element may land on the next step.
        elif self.is_float and noise.any():
            # By chance, a few runs hardly move some elements.
            noise = numpy.maximum(noise, numpy.minimum(numpy.median(noise[noise > 0]), 30 * noise))
        allowed = precision.noise_factor * noise
        if self.is_float:
            allowed = allowed + precision.relative * self.size + _ABSOLUTE * min(1, self.scale or 1)
        return self.error > allowed

    def decibels(self) -> float:
        noise = float(numpy.square(self.error).sum())
        ratio = float(numpy.square(self.size).sum()) / noise if noise else math.inf
        return round(10 * math.log10(min(max(ratio, 1e-10), 1e20)), 1)


def pairs_of(expected: Values, actual: Values) -> list[Pair]:
    if any(key[0] == "output" for key in expected.keys() ^ actual.keys()):
        return []
    with suppress(TypeError, ValueError, RuntimeError):
        shared = (key for key in actual if expected.get(key) is not None)
        pairs = [Pair(key, expected[key], actual[key]) for key in shared]
        # A pass may keep a buffer in another form than the model does.
        return [pair for pair in pairs if pair.key[0] != "buffer" or pair.is_alike]
    return []


def gap_between(first: Any, second: Any) -> Any:
    """The absolute difference: 0 between two NaNs, and infinite between a NaN and a number."""
    same = (first == second) | (numpy.isnan(first) & numpy.isnan(second))
    gap = abs(first - second)
    return numpy.where(same, 0, numpy.where(numpy.isnan(gap), math.inf, gap))


def finite_or_zero(values: Any) -> Any:
    return numpy.where(numpy.isfinite(values), values, 0)


def largest(values: Any) -> float:
    return float(values.max(initial=0))


def _facts(pairs: Sequence[Pair], precision: Precision) -> dict[str, Any]:
    if not pairs:
        return {"skipped": "unlike-outputs"}
    difference = max(largest(pair.error) for pair in pairs)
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
        gap = max(largest(pair.error) for pair in pairs if pair.key[0] == key[0])
        facts["difference"] = gap if math.isfinite(gap) else None
        return {**facts, "wrong": sum(found[1] for found in wrong), "worst": worst, "key": key}
    if any(largest(pair.error) > _stable_limit(pair, precision) for pair in pairs):
        return {**facts, "skipped": "unstable"}
    if not any(numpy.isfinite(pair.expected).any() for pair in pairs):
        return {"skipped": "not-finite"}
    return facts


def _wrong_elements(
    pairs: Sequence[Pair], precision: Precision
) -> Iterator[tuple[float, int, list[str], tuple[str, Any]]]:
    """For each wrong value: its largest error, how many are wrong, the worst one, and its key."""
    for pair in pairs:
        if count := int((wrong := pair.wrong(precision)).sum()):
            place = numpy.where(wrong, pair.error, 0).argmax()
            digits = 4 if pair.is_float else 19
            values = [f"{side[place]:.{digits}g}" for side in (pair.expected, pair.actual)]
            yield float(pair.error[place]), count, values, pair.key


def _stable_limit(pair: Pair, precision: Precision) -> float:
    if pair.is_float:
        return precision.stable_below * pair.scale if pair.scale else _ABSOLUTE
    return 0


def _flat(array: Any) -> Any:
    real = numpy.stack([array.real, array.imag], -1) if array.dtype.kind == "c" else array
    return real.astype(numpy.float64).flatten()

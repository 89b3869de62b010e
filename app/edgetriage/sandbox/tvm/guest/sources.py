"""Where a module came from: a model that was imported, or TVMScript that the script wrote."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy

from edgetriage.sandbox.guest.arrays import dtype_of, spread_of
from edgetriage.sandbox.guest.compare import Rounding

Inputs = list[Any]
# A shape or a list of indices must be handed over exactly.
_MOST_EXACT_VALUES = 64


class NotComparable(Exception):
    """Its argument is the host's name for the reason."""


class Source(ABC):
    reference: str
    """The host's name for what gives the right outputs."""
    function = "main"

    @abstractmethod
    def load(self) -> Any:
        """A new `IRModule` of it."""

    @abstractmethod
    def example(self) -> Inputs:
        """Inputs for when the script gives the compiled function none."""

    @abstractmethod
    def expected(self, inputs: Inputs, rounding: Rounding | None = None) -> list[Any]:
        """The right outputs."""

    @abstractmethod
    def operators(self) -> list[dict[str, Any]]:
        """The `operator`, `module` and `line` of each that the search can choose."""

    @abstractmethod
    def cut(self, inputs: Inputs, request: dict[str, Any]) -> tuple["Source", Inputs]:
        """The `operators` of the request as a source of their own, with what reaches them."""

    @abstractmethod
    def recipe(self, inputs: Inputs) -> dict[str, Any]:
        """The facts from which the host writes a script for it. Raises if there can be none."""

    def dtypes(self) -> set[str]:
        """The types that it computes in, with `quantized` for a quantized model."""
        return set()

    def is_dynamic(self) -> bool:
        return False

    def refusal(self, inputs: Inputs | None) -> Exception | None:
        """How it fails without TVM: on these inputs, or with None on any."""
        return None

    def second_opinion(self, inputs: Inputs) -> list[Any] | None:
        return None


def seeded(shape: Sequence[int], dtype: str, seed: int) -> Any:
    """Integers are 0 or 1, which suits most indices and masks."""
    generator = numpy.random.default_rng(seed)
    is_float = "float" in dtype
    values = generator.standard_normal(shape) if is_float else generator.integers(0, 2, shape)
    return numpy.asarray(values).astype(dtype)


def rounded(inputs: Inputs, rounding: Rounding | None) -> Inputs:
    """For a model that cannot be watched at every operator, only the inputs are rounded."""

    def one(value: Any) -> Any:
        if rounding is None or dtype_of(value) not in ("float32", "float16", "bfloat16"):
            return value
        bits = rounding.of_bits(value.astype("float32").reshape(-1).view("int32"))
        new = bits.view("float32").reshape(value.shape).astype(value.dtype)
        return numpy.where(numpy.isfinite(new) & numpy.isfinite(value), new, value)

    return [one(value) for value in inputs]


def array_facts(value: Any) -> dict[str, Any]:
    is_float = "float" in dtype_of(value)
    spread = spread_of(value) if is_float else spread_of(value, _MOST_EXACT_VALUES)
    return {"dtype": dtype_of(value), **spread}


def flattened(value: Any) -> list[Any]:
    """The arrays in what a function returned. A shape is one array."""
    if hasattr(value, "numpy"):
        return [value.numpy()]
    if isinstance(value, numpy.ndarray | int | float) or type(value).__name__.startswith("Shape"):
        return [numpy.asarray(value)]
    return [] if value is None else [leaf for item in value for leaf in flattened(item)]

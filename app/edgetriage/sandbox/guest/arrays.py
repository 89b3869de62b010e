"""Turns any library's tensor into a NumPy array, and describes one for a minimal script."""

from typing import Any

import numpy

MOST_VALUES = 16


def as_array(value: Any) -> Any:
    """A float type that NumPy lacks, such as bfloat16, becomes float32."""
    if hasattr(value, "detach"):  # One of torch's.
        value = value.detach().resolve_conj()
        is_short = value.is_floating_point() and value.element_size() < 4
        value = value.float() if is_short else value
    array = numpy.asarray(value.numpy() if hasattr(value, "numpy") else value)
    is_foreign = array.dtype.type.__module__ != "numpy"
    return array.astype(numpy.float32) if is_foreign else array


def dtype_of(value: Any) -> str:
    return str(getattr(value, "dtype", "")).removeprefix("torch.")


def spread_of(value: Any, most_values: int = MOST_VALUES) -> dict[str, Any]:
    """The facts from which seeded values like the tensor's own can be made."""
    flat = as_array(value).flatten()
    finite = flat[numpy.isfinite(flat)].astype(numpy.float64)
    finite = finite if len(finite) else numpy.zeros(1)
    if len(flat) > most_values:
        # Its quantiles, which include the extremes, and any NaN or infinity.
        flat = numpy.sort(flat)[numpy.linspace(0, len(flat) - 1, MOST_VALUES).astype(int)]
    return {
        "shape": list(value.shape),
        "mean": float(finite.mean()),
        "deviation": float(finite.std()),
        "low": float(finite.min()),
        "high": float(finite.max()),
        "values": [repr(item) for item in flat.tolist()],
    }

"""Chooses the calls that an app could make on a method, and tells a call that does not fit it."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import torch

from edgetriage.sandbox.pytorch.guest.models import Export, RandomOutput
from edgetriage.sandbox.pytorch.guest.sizes import (
    Ranges,
    Sizes,
    arithmetic,
    elements,
    measure,
    operators_in,
)
from edgetriage.sandbox.pytorch.guest.tensors import is_channels_last, laid_out_like, resized

Calls = list[tuple[str, list[Any]]]
"""Each call's kind, and its inputs."""

# Any call may have this many elements, and multiplications: a few seconds' worth.
_ELEMENTS = 2**23
_DELEGATED_ARITHMETIC, _PORTABLE_ARITHMETIC = 4 * 10**9, 2 * 10**8
_TIMES_THE_EXAMPLE = 3
_STEPS = 256


def planned(export: Export, *, has_state: bool, is_delegated: bool) -> Calls:
    """The example, later calls, and other sizes. None but the first is one the model refuses."""
    examples = list(map(laid_out_like, export.examples, export.examples))
    ranges, nodes = Ranges(export), operators_in(export.program.graph)
    allowed = _DELEGATED_ARITHMETIC if is_delegated else _PORTABLE_ARITHMETIC

    def cost(sizes: Sizes) -> tuple[int, int]:
        shape_of = measure(sizes)
        return elements(nodes, shape_of), sum(arithmetic(node, shape_of) for node in nodes)

    own = cost(ranges.example)
    limits = [
        max(a * _TIMES_THE_EXAMPLE, b) for a, b in zip(own, (_ELEMENTS, allowed), strict=True)
    ]

    def is_too_much(step: int) -> bool:
        return any(a > b for a, b in zip(cost(_grown(ranges, step)), limits, strict=True))

    calls: Calls = [("example", examples)]
    # A program with no state of its own can still be wrong from its second call on.
    repeats = 2 if has_state else int(not ranges.example and own[1] <= allowed)
    for number in range(1, repeats + 1):
        inputs = [_scaled(item, 1 - number / 8) for item in examples]
        if not has_state or _is_accepted(export, calls, inputs, by_graph=False):
            calls.append(("again", inputs))
    if ranges.example:
        largest = _grown(ranges, bisect_left(range(1, _STEPS + 1), True, key=is_too_much))
        seen = [ranges.example]
        for kind, sizes in _sizes_to_try(ranges, largest):
            if sizes in seen or any(kind == earlier for earlier, _ in calls):
                continue
            seen.append(sizes)
            shapes = map(measure(sizes), export.input_nodes)
            inputs = list(map(resized, examples, shapes))
            if _is_accepted(export, calls if has_state else [], inputs, by_graph=True):
                calls.append((kind, inputs))
    return calls


def fits(export: Export, inputs: list[Any]) -> bool:
    """Whether the call keeps to what was exported. If not, its failure is the caller's fault."""
    if len(inputs) != len(export.examples):
        return False
    ranges = Ranges(export)
    for node, example, given in zip(export.input_nodes, export.examples, inputs, strict=False):
        if not (isinstance(example, torch.Tensor) and isinstance(given, torch.Tensor)):
            is_free = isinstance(node.meta.get("val"), torch.SymInt)
            if type(example) is not type(given) or not (is_free or example == given):
                return False
            continue
        bounds = {axis["dimension"]: axis["upper"] for axis in ranges.axes(node)}
        sizes = enumerate(zip(example.shape, given.shape, strict=False))
        if (
            (example.dtype, example.dim()) != (given.dtype, given.dim())
            or any(new > bounds[at] if at in bounds else new != old for at, (old, new) in sizes)
            or is_channels_last(given) != is_channels_last(example)
        ):
            return False
    return True


def _grown(ranges: Ranges, step: int) -> Sizes:
    """From the example's sizes at step 0 to the bounds at the last, by equal factors."""
    return {
        symbol: round(size * (ranges.upper[symbol] / size) ** (step / _STEPS)) if size else 0
        for symbol, size in ranges.example.items()
    }


def _sizes_to_try(ranges: Ranges, largest: Sizes) -> Iterator[tuple[str, Sizes]]:
    """Of several of one kind, the later stand in where the model refuses the earlier."""
    yield "largest" if largest == ranges.upper else "large", largest
    yield "smallest", ranges.lower
    if 1 in ranges.lower.values():  # Export treats a size of 1 apart, and may not allow it.
        yield "small", {s: min(max(2, n), largest[s]) for s, n in ranges.lower.items()}
    for shift in (0, 2):
        middle = {s: (ranges.lower[s] + n) // 2 + shift for s, n in largest.items()}
        yield "odd", {s: min(n | 1, largest[s]) for s, n in middle.items()}


def _scaled(value: Any, factor: float) -> Any:
    """Other values with the same signs and order, so that they stay valid."""
    is_float = isinstance(value, torch.Tensor) and value.is_floating_point()
    return value * factor if is_float and value.element_size() > 1 else value


def _is_accepted(export: Export, earlier: Calls, inputs: list[Any], *, by_graph: bool) -> bool:
    """`by_graph` also asks the exported graph, which checks what export assumed of the sizes."""
    with suppress(Exception):
        models = [export.model] * (export.model is not None)
        for model in models + ([export.graph_module()] if by_graph or not models else []):
            with suppress(RandomOutput):
                export.run(model, [*(call for _, call in earlier), inputs])
        return True
    return False

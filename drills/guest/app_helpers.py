"""The usual steps of exporting and running a model, for the drills' scripts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from executorch.exir import to_edge_transform_and_lower
from executorch.runtime import Runtime


def lower(program: Any, *partitioners: Any) -> Any:
    return to_edge_transform_and_lower(program, partitioner=list(partitioners))


def save(edge: Any) -> None:
    Path("model.pte").write_bytes(edge.to_executorch().buffer)


def load(edge: Any, method: str = "forward") -> Any:
    save(edge)
    program = Runtime.get().load_program("model.pte")
    _loaded.append(program)
    return program.load_method(method)


def check(outputs: Sequence[Any], expected: Any, tolerance: float = 1e-4) -> None:
    """A fix has worked only if the first output is what the PyTorch model gives."""
    torch.testing.assert_close(outputs[0], expected, atol=tolerance, rtol=tolerance)


# In old releases a method does not keep its program alive.
_loaded: list[Any] = []

"""The calls with which a script lowered a model, so that they can be made on a part of it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from torch.utils import _pytree as pytree

from edgetriage.sandbox.pytorch.guest.models import Export


@dataclass(frozen=True)
class Step:
    function: Callable[..., Any]
    options: dict[str, Any]
    """Its arguments after the first, by name."""

    @staticmethod
    def of(function: Callable[..., Any], args: Any, kwargs: Any) -> tuple[Any, "Step"]:
        """A call's first argument, and the rest as a step."""
        signature = inspect.signature(_undecorated(function))
        (_, first), *rest = signature.bind(*args, **kwargs).arguments.items()
        return first, Step(function, dict(rest))

    @property
    def name(self) -> str:
        return _undecorated(self.function).__name__


def _undecorated(function: Callable[..., Any]) -> Callable[..., Any]:
    """ExecuTorch's logging decorator hides a function's name and signature."""
    function = inspect.unwrap(function)
    inner = inspect.getclosurevars(function).nonlocals.get("func")
    return _undecorated(inner) if inner else function


@dataclass(frozen=True)
class Lowering:
    exports: dict[str, Export]
    """By the name of the method."""
    steps: tuple[Step, ...]

    def then(self, step: Step) -> "Lowering":
        return Lowering(self.exports, (*self.steps, step))

    def repeat(self, method: str, exported: Any, *, delegate: bool) -> Any:
        """Makes the same calls on another exported program, with or without the partitioners."""
        result: Any = {method: exported}
        for step in self.steps:
            options = dict(step.options)
            if not delegate:
                if step.name == "to_backend":
                    continue
                options.pop("partitioner", None)
            result = step.function(result, **options)
        return result

    def option(self, name: str) -> list[Any]:
        """Every value that the steps were given for an argument, out of its lists."""
        values = pytree.tree_leaves([step.options.get(name) for step in self.steps])
        return [value for value in values if value is not None]


@dataclass(eq=False)
class Program:
    number: int
    manager: Any
    lowering: Lowering
    delegates: set[str]
    can_run: bool
    """Each of its delegates runs in this sandbox."""
    failed: bool = False
    """The script itself could not load or run it."""


@dataclass(frozen=True)
class Case:
    """One method's lowering, and the inputs that it was or would be run on."""

    lowering: Lowering
    method: str
    inputs: list[Any]
    earlier: tuple[list[Any], ...] = ()
    """The inputs of the calls before it, on the same loaded method."""

    @property
    def export(self) -> Export:
        return self.lowering.exports[self.method]

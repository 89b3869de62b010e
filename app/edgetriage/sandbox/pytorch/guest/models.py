"""Keeps the PyTorch model behind each export, as it was then, to compare programs with."""

import copy
import io
from collections.abc import Collection, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.utils import _pytree as pytree

from edgetriage.sandbox.guest.compare import Values

_MOST_COPIED_BYTES = 256 * 2**20


class RandomOutput(Exception):
    """The model drew random numbers."""


@dataclass(eq=False)
class Export:
    program: Any
    """The `ExportedProgram`."""
    model: Any = None
    """A copy of the eager model in `eval()` mode, or None if only the graph is known."""
    float_model: Any = None
    """The same before it was quantized."""
    module_lines: dict[str, int] = field(default_factory=dict)
    """For each submodule's path, the script's line that put it into its parent."""
    used: bool = False

    def __post_init__(self) -> None:
        self.buffers = {name: buffer.clone() for name, buffer in self.program.named_buffers()}
        self._first_output = self._example_output()

    @property
    def examples(self) -> list[Any]:
        leaves: list[Any] = pytree.tree_leaves(self.program.example_inputs or ())
        return leaves

    @property
    def input_nodes(self) -> list[Any]:
        nodes = (node for node in self.program.graph.nodes if node.op == "placeholder")
        specs = zip(nodes, self.program.graph_signature.input_specs, strict=True)
        return [node for node, spec in specs if spec.kind.name == "USER_INPUT"]

    def reference(self) -> tuple[str, Any]:
        """What a program's output is compared with, and the name of its kind.

        A model may read a global that the script has changed since. Then only the graph is left.
        """
        if is_quantized(self.program.graph):
            return "quantized", self.graph_module()
        if self.model is not None and same_values(self._first_output, self._example_output()):
            return "eager", self.model
        return "exported", self.graph_module()

    def graph_module(self, zeroed: Sequence[str] = ()) -> Any:
        """The exported graph as a module, with its buffers as they were at export, or zero."""
        module = self.program.module()
        for name, value in self.buffers.items():
            owner, _, attribute = name.rpartition(".")
            with suppress(AttributeError):
                start = torch.zeros_like(value) if name in zeroed else value.clone()
                setattr(module.get_submodule(owner), attribute, start)
        return module

    def run(
        self, model: Any, calls: Sequence[list[Any]], buffers: Collection[str] = ()
    ) -> list[Values]:
        """The values after each call, made in order on one fresh copy of the model."""
        layout = pytree.tree_flatten(self.program.example_inputs)[1]
        model, results = _copy(model, share_parameters=True), []
        with torch.random.fork_rng(devices=[]), torch.no_grad(), redirect_stdout(io.StringIO()):
            state = torch.get_rng_state()
            for inputs in map(copied, calls):
                args, kwargs = pytree.tree_unflatten(inputs, layout)
                outputs = copied(pytree.tree_leaves(model(*args, **kwargs)))
                held = model.named_buffers(remove_duplicate=False) if buffers else ()
                results.append(
                    {("output", place): value for place, value in enumerate(outputs)}
                    | {("input", place): value for place, value in enumerate(inputs)}
                    | {("buffer", name): value.clone() for name, value in held if name in buffers}
                )
            if not torch.equal(state, torch.get_rng_state()):
                raise RandomOutput
        return results

    def refusal_of(self, inputs: list[Any]) -> Exception | None:
        """How the model itself fails on the inputs, if it does."""
        if self._first_output and same_values(inputs, self.examples):
            return None
        try:
            with suppress(RandomOutput):
                self.run(self.model or self.graph_module(), [inputs])
        except Exception as error:
            return error
        return None

    def _example_output(self) -> list[Any]:
        with suppress(Exception):
            if self.model is not None:
                [values] = self.run(self.model, [self.examples])
                return [value for (kind, _), value in values.items() if kind == "output"]
        return []


def snapshot(model: Any) -> Any:
    """A copy in `eval()` mode, which the script cannot change. None if it cannot be copied."""
    try:
        size = sum(weight.numel() * weight.element_size() for weight in model.parameters())
        model = _copy(model, share_parameters=size > _MOST_COPIED_BYTES)
    except Exception:
        return None
    with suppress(NotImplementedError):  # A part that was exported already refuses.
        model.eval()
    return model


def has_same_weights(first: Any, second: Any) -> bool:
    weights = dict(second.named_parameters())
    pairs = [(weight, weights.get(name, weight)) for name, weight in first.named_parameters()]
    return same_values([pair[0] for pair in pairs], [pair[1] for pair in pairs])


def is_quantized(graph: Any) -> bool:
    calls = (node for node in graph.nodes if node.op == "call_function")
    return any("dequantize" in str(node.target) for node in calls)


def copied(values: Sequence[Any]) -> list[Any]:
    """Clones the tensors, because a model or the runtime may write to them."""
    return [item.detach().clone() if isinstance(item, torch.Tensor) else item for item in values]


def same_values(first: Sequence[Any], second: Sequence[Any]) -> bool:
    try:
        torch.testing.assert_close(list(first), list(second), rtol=0, atol=0, equal_nan=True)
    except (AssertionError, TypeError, ValueError):
        return False
    return True


def _copy(model: Any, *, share_parameters: bool) -> Any:
    shared = model.parameters() if share_parameters else ()
    return copy.deepcopy(model, {id(weight): weight for weight in shared})

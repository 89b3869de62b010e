"""A PyTorch model as a source: run eagerly, and cut down to some of its operators."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch.utils import _pytree as pytree

from edgetriage.sandbox.guest.arrays import as_array, dtype_of
from edgetriage.sandbox.guest.compare import Outputs, Rounding
from edgetriage.sandbox.pytorch.guest import describe_cut
from edgetriage.sandbox.pytorch.guest.compare import rounded
from edgetriage.sandbox.pytorch.guest.cuts import Cut, Graph
from edgetriage.sandbox.pytorch.guest.models import Export, RandomOutput

from .sources import Inputs, NotComparable, Source, seeded

_CALLS = ("call_function", "call_method", "call_module")


@dataclass
class ExportedModel(Source):
    export: Export
    importer: Callable[..., Any]
    options: dict[str, Any]
    part: Cut | None = None
    """The cut that it was made from."""
    reference: str = "eager"

    def load(self) -> Any:
        return self.importer(self.export.program, **self.options)

    def example(self) -> Inputs:
        return _arrays(self.export.examples)

    def expected(self, inputs: Inputs, rounding: Rounding | None = None) -> list[Any]:
        def run() -> Outputs:
            return self.export.run(self.export.graph_module(), [self._all_inputs(inputs)])

        try:
            [values] = rounded(run, rounding)
        except RandomOutput:
            raise NotComparable("random") from None
        outputs = (value for (kind, _), value in values.items() if kind == "output")
        return [as_array(value) for value in outputs if value is not None]

    def refusal(self, inputs: Inputs | None) -> Exception | None:
        return None if inputs is None else self.export.refusal_of(self._all_inputs(inputs))

    def dtypes(self) -> set[str]:
        return {dtype_of(node.meta.get("val")) for node in self.export.program.graph.nodes}

    def is_dynamic(self) -> bool:
        return self._graph(self.example()).is_dynamic

    def operators(self) -> list[dict[str, Any]]:
        nodes = self._graph(self.example()).operators
        return [describe_cut.origin(node, self.export) for node in nodes]

    def cut(self, inputs: Inputs, request: dict[str, Any]) -> tuple[Source, Inputs]:
        cut = self._graph(inputs).cut(request["operators"], dynamic=request["dynamic"])
        return replace(self, export=Export(cut.export()), part=cut), _arrays([*cut.inputs.values()])

    def recipe(self, inputs: Inputs) -> dict[str, Any]:
        if self.part is None:
            raise NotImplementedError("a whole model is no minimal script")
        return {"kind": "torch", **describe_cut.recipe(self.part)}

    def _graph(self, inputs: Inputs) -> Graph:
        return Graph(self.export, [self._all_inputs(inputs)])

    def _all_inputs(self, inputs: Inputs) -> list[Any]:
        """TVM's function takes only the tensors."""
        given = iter(inputs)
        return [
            _tensor(next(given)) if isinstance(example, torch.Tensor) else example
            for example in self.export.examples
        ]


@dataclass
class TracedModel(Source):
    """One from `torch.fx`, whose calls may be of whole modules, and so give no minimal script."""

    module: Any
    importer: Callable[..., Any]
    declared: list[Any]
    """The shape and dtype of each input."""
    options: dict[str, Any]
    reference: str = "eager"

    @property
    def _calls(self) -> list[Any]:
        return [node for node in self.module.graph.nodes if node.op in _CALLS]

    def load(self) -> Any:
        return self.importer(self.module, self.declared, **self.options)

    def example(self) -> Inputs:
        dtypes = (str(dtype).removeprefix("torch.") for _, dtype in self.declared)
        shapes = ([int(size) for size in shape] for shape, _ in self.declared)
        return list(map(seeded, shapes, dtypes, range(len(self.declared))))

    def expected(self, inputs: Inputs, rounding: Rounding | None = None) -> list[Any]:
        if any(part.training for part in self.module.modules() if _depends_on_mode(part)):
            raise NotComparable("random")
        with torch.no_grad():
            outputs: Any = rounded(lambda: self.module(*map(_tensor, inputs)), rounding)
        return [as_array(value) for value in pytree.tree_leaves(outputs)]

    def dtypes(self) -> set[str]:
        return {dtype_of(weight) for weight in self.module.parameters()}

    def operators(self) -> list[dict[str, Any]]:
        return [self._origin(node) for node in self._calls]

    def cut(self, inputs: Inputs, request: dict[str, Any]) -> tuple[Source, Inputs]:
        run = torch.fx.Interpreter(self.module, garbage_collect_values=False)
        with torch.no_grad():
            run.run(*map(_tensor, inputs))
        chosen, graph = [self._calls[index] for index in request["operators"]], torch.fx.Graph()
        read = dict.fromkeys(n for node in chosen for n in node.all_input_nodes if n not in chosen)
        given = [n for n in read if isinstance(run.env[n], torch.Tensor) and n.op != "get_attr"]
        new = {node: graph.placeholder(node.name) for node in given}
        for node in (*(node for node in read if node.op == "get_attr"), *chosen):
            new[node] = graph.node_copy(node, lambda source: new.get(source, run.env[source]))
        results = [node for node in chosen if isinstance(run.env[node], torch.Tensor)]
        graph.output(tuple(new[node] for node in results if not {*node.users} <= {*chosen}))
        arrays = _arrays([run.env[node] for node in given])
        declared = [(array.shape, dtype_of(array)) for array in arrays]
        return replace(
            self, module=torch.fx.GraphModule(self.module, graph), declared=declared
        ), arrays

    def recipe(self, inputs: Inputs) -> dict[str, Any]:
        raise NotImplementedError("no script is written for a traced model")

    def _origin(self, node: Any) -> dict[str, Any]:
        if node.op == "call_module":
            kind = type(self.module.get_submodule(node.target)).__name__
            return {"operator": f"nn.{kind}", "module": node.target[:200], "line": None}
        return {
            "operator": getattr(node.target, "__name__", node.target),
            "module": "",
            "line": None,
        }


def _depends_on_mode(module: Any) -> bool:
    return any(word in type(module).__name__ for word in ("Dropout", "BatchNorm"))


def _arrays(values: list[Any]) -> Inputs:
    return [
        value.detach().contiguous().numpy() for value in values if isinstance(value, torch.Tensor)
    ]


def _tensor(array: Any) -> Any:
    return torch.from_numpy(array.copy())

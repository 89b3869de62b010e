"""An ONNX model as a source: run by onnxruntime, and cut down to some of its nodes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any

import numpy
import onnx
import onnxruntime
from onnx import helper, numpy_helper

from edgetriage.sandbox.guest.compare import Rounding

from .sources import Inputs, NotComparable, Source, array_facts, flattened, rounded, seeded

_RANDOM = ("Random", "Bernoulli", "Multinomial")
_SYMBOLIC_SIZE = 2
_OLDEST_OPSET = 18
_SHORT_FLOATS = {onnx.TensorProto.FLOAT16: "float16", onnx.TensorProto.BFLOAT16: "bfloat16"}


def session_options(given: Any = None) -> Any:
    """Its thread pools would grow with the host's cores."""
    options = given or onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return options


@dataclass
class OnnxModel(Source):
    model: Any
    importer: Callable[..., Any]
    options: dict[str, Any]
    lines: dict[str, int] = field(default_factory=dict)
    """The script's line that made each node, by the node's first output."""
    feeds: list[dict[str, Any]] = field(default_factory=list)
    """What the script itself has given to onnxruntime."""
    reference: str = "onnxruntime"

    @property
    def _inputs(self) -> list[Any]:
        held = {tensor.name for tensor in self.model.graph.initializer}
        return [declared for declared in self.model.graph.input if declared.name not in held]

    @property
    def _nodes(self) -> list[Any]:
        return [node for node in self.model.graph.node if node.op_type != "Constant"]

    def load(self) -> Any:
        return self.importer(copy_of(self.model), **self.options)

    def example(self) -> Inputs:
        names, given = [one.name for one in self._inputs], self.options.get("shape_dict") or {}
        for feed in self.feeds[::-1]:
            if feed.keys() == {*names}:
                return [feed[name] for name in names]
        return [_seeded(one, given.get(one.name), seed) for seed, one in enumerate(self._inputs)]

    def expected(self, inputs: Inputs, rounding: Rounding | None = None) -> list[Any]:
        if any(node.op_type.startswith(_RANDOM) for node in self._nodes):
            raise NotComparable("random")
        return flattened(self._run(self.model, rounded(inputs, rounding)))

    def second_opinion(self, inputs: Inputs) -> list[Any] | None:
        with suppress(Exception):
            if self.reference == "onnxruntime":
                return flattened(_evaluate(self.model, self._feed(inputs)))
        return None

    def refusal(self, inputs: Inputs | None) -> Exception | None:
        try:
            session = _session(self.model)
        except Exception:  # It may only lack a kernel, so ONNX's own rules decide.
            infer = onnx.shape_inference.infer_shapes
            return _error_of(lambda: infer(self.model, check_type=True, strict_mode=True))
        return None if inputs is None else _error_of(lambda: session.run(None, self._feed(inputs)))

    def dtypes(self) -> set[str]:
        graph = _inferred(self.model).graph
        declared = (*graph.input, *graph.value_info, *graph.output)
        types = {_SHORT_FLOATS.get(one.type.tensor_type.elem_type, "") for one in declared}
        is_quantized = any("Quantize" in n.op_type or "QLinear" in n.op_type for n in graph.node)
        return types | {"quantized"} if is_quantized else types

    def is_dynamic(self) -> bool:
        dims = (dim for one in self._inputs for dim in one.type.tensor_type.shape.dim)
        return not self.options.get("shape_dict") and any(dim.dim_param for dim in dims)

    def operators(self) -> list[dict[str, Any]]:
        return [
            {
                "operator": node.op_type,
                "module": node.name[:200],
                "line": self.lines.get(node.output[0]),
            }
            for node in self._nodes
        ]

    def cut(self, inputs: Inputs, request: dict[str, Any]) -> tuple[Source, Inputs]:
        graph, nodes = self.model.graph, [self._nodes[index] for index in request["operators"]]
        made = [name for node in nodes for name in node.output if name]
        known = {*made, *self._all_names()}
        read = [name for node in nodes for name in _read_by(node) if name in known]
        outside = [name for name in dict.fromkeys(read) if name not in made]
        later = {name for node in graph.node if node not in nodes for name in _read_by(node)}
        later |= {declared.name for declared in graph.output}
        outputs = [name for name in made if name in later] or made[-1:]
        values, constant = self._values([*outside, *outputs], inputs), self._constants()
        symbolic = _declarations(_inferred(self.model)) if request["dynamic"] else {}
        given = [name for name in outside if name not in constant]
        part = helper.make_graph(
            nodes,
            "part",
            [_declaration(name, values[name], symbolic.get(name)) for name in given],
            [_declaration(name, values[name], symbolic.get(name)) for name in outputs],
            [numpy_helper.from_array(values[name], name) for name in outside if name in constant],
        )
        versions = {
            "opset_imports": self.model.opset_import,
            "ir_version": max(4, self.model.ir_version),
        }
        model = helper.make_model(part, functions=self.model.functions, **versions)
        options = {k: v for k, v in self.options.items() if k not in ("shape_dict", "dtype_dict")}
        return replace(self, model=model, options=options), [values[name] for name in given]

    def recipe(self, inputs: Inputs) -> dict[str, Any]:
        graph = self.model.graph
        made = [name for node in graph.node for name in node.output if name]
        names = [one.name for one in (*self._inputs, *graph.initializer)] + made

        def places(some: Sequence[str]) -> list[int | None]:
            return [names.index(name) if name else None for name in some]

        nodes = [
            {
                "operator": node.op_type,
                "domain": node.domain,
                "inputs": places(node.input),
                "outputs": places(node.output),
                "attributes": {one.name: _attribute(one) for one in node.attribute},
            }
            for node in graph.node
        ]
        return {
            "kind": "onnx",
            "inputs": [array_facts(value) for value in inputs],
            "weights": [array_facts(numpy_helper.to_array(one)) for one in graph.initializer],
            "nodes": nodes,
            "given": [_declared(one, names) for one in self._inputs],
            "outputs": [_declared(one, names) for one in graph.output],
            "opsets": {opset.domain: opset.version for opset in self.model.opset_import},
            "ir_version": self.model.ir_version,
        }

    def _feed(self, inputs: Inputs) -> dict[str, Any]:
        return {one.name: value for one, value in zip(self._inputs, inputs, strict=True)}

    def _run(self, model: Any, inputs: Inputs) -> list[Any]:
        """ONNX's own evaluator stands in for a model that onnxruntime has no kernel for."""
        try:
            session = _session(model)
        except Exception:
            self.reference = "onnx"
            return _evaluate(model, self._feed(inputs))
        return list(session.run(None, self._feed(inputs)))

    def _all_names(self) -> Iterator[str]:
        graph = self.model.graph
        yield from (one.name for one in (*graph.input, *graph.initializer))
        yield from (name for node in graph.node for name in node.output if name)

    def _values(self, names: Sequence[str], inputs: Inputs) -> dict[str, Any]:
        """The real ones, or where the model cannot be run, seeded ones of the inferred shapes."""
        graph = self.model.graph
        values = {
            one.name: numpy_helper.to_array(one) for one in graph.initializer if one.name in names
        }
        values |= self._feed(inputs)
        wanted = [name for name in names if name not in values]
        model = copy_of(self.model)
        del model.graph.output[:]
        model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in wanted)
        try:
            return values | dict(zip(wanted, self._run(model, inputs), strict=True))
        except Exception:
            declared = _declarations(_inferred(self.model))
            return values | {name: _seeded(declared[name], None, 0) for name in wanted}

    def _constants(self) -> set[str]:
        """The values that do not depend on what the inputs hold, which an importer may rely on."""
        names = {"", *(tensor.name for tensor in self.model.graph.initializer)}
        for node in self.model.graph.node:
            if node.op_type == "Shape" or names.issuperset(_read_by(node)):
                names.update(node.output)
        return names


@cache
def newest_opset() -> int:
    """The newest that onnxruntime takes. ONNX's own default may be one that is not released."""
    x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [1])
    graph = helper.make_graph([], "empty", [x], [x])
    for version in range(onnx.defs.onnx_opset_version(), _OLDEST_OPSET, -1):
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", version)])
        if not _error_of(partial(_session, model)):
            return version
    return _OLDEST_OPSET


def copy_of(model: Any) -> Any:
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    return copy


def _session(model: Any) -> Any:
    options = session_options()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def _evaluate(model: Any, feed: dict[str, Any]) -> list[Any]:
    from onnx.reference import ReferenceEvaluator

    return list(ReferenceEvaluator(model).run(None, feed))


def _error_of(work: Callable[[], object]) -> Exception | None:
    try:
        work()
    except Exception as error:
        return error
    return None


def _inferred(model: Any) -> Any:
    with suppress(Exception):
        return onnx.shape_inference.infer_shapes(model)
    return model


def _read_by(node: Any) -> Iterator[str]:
    """Its inputs, and those of the nodes in its branches."""
    yield from node.input
    for attribute in node.attribute:
        for inner in attribute.g.node:
            yield from _read_by(inner)


def _declarations(model: Any) -> dict[str, Any]:
    graph = model.graph
    return {one.name: one for one in (*graph.input, *graph.value_info, *graph.output)}


def _declaration(name: str, value: Any, symbolic: Any) -> Any:
    shape = list(value.shape)
    for at, dim in enumerate(symbolic.type.tensor_type.shape.dim if symbolic else ()):
        shape[at] = dim.dim_param or shape[at]
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(value.dtype), shape)


def _declared(declaration: Any, names: list[str]) -> dict[str, Any]:
    tensor = declaration.type.tensor_type
    return {
        "place": names.index(declaration.name),
        "dtype": onnx.TensorProto.DataType.Name(tensor.elem_type),
        "shape": [repr(dim.dim_param or dim.dim_value) for dim in tensor.shape.dim],
    }


def _seeded(declaration: Any, shape: Sequence[int] | None, seed: int) -> Any:
    tensor = declaration.type.tensor_type
    sizes = [d.dim_value if d.HasField("dim_value") else _SYMBOLIC_SIZE for d in tensor.shape.dim]
    return seeded(shape or sizes, helper.tensor_dtype_to_np_dtype(tensor.elem_type).name, seed)


def _attribute(attribute: Any) -> dict[str, Any]:
    def text(item: Any) -> str:
        if isinstance(item, float):  # The shortest number that gives the same float32.
            return str(numpy.float32(item))
        return repr(item.decode() if isinstance(item, bytes) else int(item))

    value = helper.get_attribute_value(attribute)
    if isinstance(value, onnx.TensorProto):
        return {"tensor": array_facts(numpy_helper.to_array(value))}
    return {"items": [*map(text, value)]} if isinstance(value, list) else {"literal": text(value)}

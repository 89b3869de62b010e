"""Writes a script, and a test, that take a part of a model through TVM as the reporter's did."""

import ctypes
import math
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from edgetriage.sandbox.pytorch import script_text
from edgetriage.sandbox.search.code import literal
from edgetriage.sandbox.search.seeded_values import distribution_for
from edgetriage.sandbox.search.symptom import Symptom
from edgetriage.sandbox.tvm.events import (
    Array,
    Making,
    OnnxDeclaration,
    OnnxRecipe,
    RecipeEvent,
    TorchRecipe,
    TvmScriptRecipe,
    Value,
)

# By a piece of code that needs it.
_IMPORTS = {
    "TypeVar(": "from typing import TypeVar",
    "np.": "import numpy as np",
    "onnxruntime.": "import onnxruntime",
    "torch.": "import torch",
    "tvm.": "import tvm",
    "tvm.testing.": "import tvm.testing",
    "helper.": "from onnx import TensorProto, helper, numpy_helper",
    "from_onnx(": "from tvm.relax.frontend.onnx import from_onnx",
    "from_exported_program(": "from tvm.relax.frontend.torch import from_exported_program",
    "I.": "from tvm.script import ir as I",
    "R.": "from tvm.script import relax as R",
    "T.": "from tvm.script import tirx as T",
}
_RANDOM = "rng = np.random.default_rng(0)"
_RUN = """\
def run(built, inputs):
    tensors = [tvm.runtime.tensor(value) for value in inputs]
{call}
    return [tensor.numpy() for tensor in {outputs}]"""
_CALL_RELAX = """\
    result = tvm.relax.VirtualMachine(built, tvm.cpu())["{function}"](*tensors)"""
_RELAX_OUTPUTS = '([result] if hasattr(result, "numpy") else result)'


@dataclass(frozen=True)
class _Model:
    """The code for one kind of source."""

    definition: str
    steps: Sequence[str]
    """They end by defining `mod`."""
    input_steps: Sequence[str]
    """They define `inputs`, where the steps before have not."""
    inputs: str
    expected: str
    call: str = _CALL_RELAX.format(function="main")
    outputs: str = _RELAX_OUTPUTS
    check_options: str = ""


@dataclass(frozen=True)
class MinimalScript:
    definitions: Sequence[str]
    steps: Sequence[str]

    @property
    def text(self) -> str:
        return _with_imports([*self.definitions, "\n".join(self.steps)])

    def as_test(self, subject: str) -> str:
        """In the form of TVM's own tests."""
        name = re.sub(r"[^a-z0-9]+", "_", subject.lower()).strip("_")
        test = f"def test_{name}():\n" + textwrap.indent("\n".join(self.steps), "    ")
        ending = 'if __name__ == "__main__":\n    tvm.testing.main()'
        return _with_imports([*self.definitions, test, ending])


def minimal_scripts(
    recipe: RecipeEvent, symptom: Symptom, tolerance: float
) -> Iterator[MinimalScript]:
    """From the plainest values to those most like the model's own."""
    seen = []
    for model in _models(recipe):
        steps = [*model.steps, *_pipeline(recipe, symptom)]
        definitions = [model.definition]
        if symptom.needs_a_run:
            definitions.append(_RUN.format(call=model.call, outputs=model.outputs))
            steps += [*model.input_steps, f"actual = run(built, {model.inputs})"]
        if symptom.kind == "wrong-output":
            tolerances = f"rtol=1e-3, atol={tolerance:.1g}{model.check_options}"
            steps += [f"expected = {model.expected}", "for got, wanted in zip(actual, expected):"]
            steps.append(f"    np.testing.assert_allclose(got, wanted, {tolerances})")
        if (script := MinimalScript([*filter(None, definitions)], steps)) not in seen:
            seen.append(script)
            yield script


def call_text(recipe: RecipeEvent, operator: str) -> str:
    """The operator's call, with each tensor shown by its dtype and shape."""
    source = recipe.source
    if isinstance(source, TorchRecipe):
        return script_text.call_text(source, operator)
    if isinstance(source, TvmScriptRecipe):
        return ""
    shown = [f"{one.dtype}{list(one.shape)}" for one in (*source.inputs, *source.weights)]
    for at, one in enumerate(source.weights, len(source.inputs)):
        shown[at] = f"[{_listed(one)}]" if _is_small(one) else shown[at]
    node = source.nodes[-1]
    given = ["None" if at is None else "".join(shown[at:][:1]) or "..." for at in node.inputs]
    return f"{operator}({', '.join([*given, *_keywords(node.attributes)])})"


def _models(recipe: RecipeEvent) -> list[_Model]:
    source = recipe.source
    options = "".join(
        f", {name}={value}"
        for name, value in recipe.import_options.items()
        if "keep_params" not in name
    )
    if isinstance(source, TorchRecipe):
        return list(_torch(source, options))
    if isinstance(source, OnnxRecipe):
        return [_onnx(source, options, likeness) for likeness in range(3)]
    return [_tvmscript(source, likeness) for likeness in range(3)]


def _torch(recipe: TorchRecipe, options: str) -> Iterator[_Model]:
    outputs = "[model(*inputs)]" if len(recipe.outputs) == 1 else "model(*inputs)"
    for definition, inputs in script_text.models_and_inputs(recipe):
        export = f"exported = torch.export.export({script_text.export_arguments(recipe)})"
        steps = [
            "torch.manual_seed(0)",
            *inputs,
            export,
            f"mod = from_exported_program(exported{options})",
        ]
        expected = f"[y.numpy() for y in {outputs}]"
        yield _Model(definition, steps, [], "[x.numpy() for x in inputs]", expected)


def _onnx(recipe: OnnxRecipe, options: str, likeness: int) -> _Model:
    made = sum(place is not None for node in recipe.nodes for place in node.outputs)
    names = [
        *_numbered("x", len(recipe.inputs)),
        *_numbered("w", len(recipe.weights)),
        *_numbered("y", made),
    ]

    def quoted(place: int | None) -> str:
        return '""' if place is None else f'"{"".join(names[place:][:1])}"'

    def listed(places: Sequence[int | None]) -> str:
        return f"[{', '.join(map(quoted, places))}]"

    def declared(declarations: Sequence[OnnxDeclaration]) -> str:
        each = (
            f"helper.make_tensor_value_info({quoted(one.place)}, TensorProto.{one.dtype}, "
            f"[{', '.join(one.shape)}])"
            for one in declarations
        )
        return f"    [{', '.join(each)}],"

    inputs = [
        f'"{name}": {_array(one, likeness)}'
        for name, one in zip(names, recipe.inputs, strict=False)
    ]
    held = zip(names[len(inputs) :], recipe.weights, strict=False)
    weights = [f'numpy_helper.from_array({_weight(one, likeness)}, "{name}")' for name, one in held]
    nodes = []
    for node in recipe.nodes:
        arguments = [f'"{node.operator}"', listed(node.inputs), listed(node.outputs)]
        arguments += [*_keywords(node.attributes), *[f'domain="{node.domain}"'] * bool(node.domain)]
        nodes.append(f"helper.make_node({', '.join(arguments)})")
    opsets = ", ".join(
        f'helper.make_opsetid("{domain}", {n})' for domain, n in recipe.opsets.items()
    )
    steps = [
        *_assignment("nodes", "[]", nodes),
        *_assignment("weights", "[]", weights),
        *("graph = helper.make_graph(", "    nodes,", '    "minimal",'),
        *(declared(recipe.given), declared(recipe.outputs), "    weights,", ")"),
        f"opsets = [{opsets}]",
        f"model = helper.make_model(graph, opset_imports=opsets, ir_version={recipe.ir_version})",
        f"mod = from_onnx(model{options})",
    ]
    expected = "onnxruntime.InferenceSession(model.SerializeToString()).run(None, inputs)"
    input_steps = _assignment("inputs", "{}", inputs)
    return _Model(
        "", steps, input_steps, "inputs.values()", expected, check_options=", strict=True"
    )


def _tvmscript(recipe: TvmScriptRecipe, likeness: int) -> _Model:
    weights = [f"weight{at} = {_weight(one, likeness)}" for at, one in enumerate(recipe.weights)]
    inputs = _assignment("inputs", "[]", [_array(one, likeness) for one in recipe.inputs])
    call = _CALL_RELAX if recipe.is_relax else '    built["{function}"](*tensors)'
    return _Model(
        ("\n".join(weights) + "\n\n\n" + recipe.text).lstrip(),
        ["mod = Module"],
        inputs,
        "inputs",
        'run(tvm.compile(Module, target="llvm"), inputs)',
        call.format(function=recipe.function),
        _RELAX_OUTPUTS if recipe.is_relax else "tensors",
    )


def _pipeline(recipe: RecipeEvent, symptom: Symptom) -> list[str]:
    if symptom.stage == "import":
        return []
    lines = [f"mod = {_making(one)}(mod)" for one in recipe.passes]
    if symptom.stage != "transform":
        builder = "tvm.relax.build" if "exec_mode" in recipe.build_options else "tvm.compile"
        options = {
            "tir_pipeline" if k == "pipeline" else k: v for k, v in recipe.build_options.items()
        }
        lines.append(
            f"built = {builder}({', '.join(['mod', 'target=target', *_keywords(options)])})"
        )
    contexts = ["target"] * recipe.under_target
    if recipe.opt_level is not None:
        contexts.append(f"tvm.transform.PassContext(opt_level={recipe.opt_level})")
    if contexts:
        lines = [f"with {', '.join(contexts)}:", *(f"    {line}" for line in lines)]
    kind = f'{{"kind": "llvm", "mcpu": "{recipe.cpu}"}}' if recipe.cpu else '"llvm"'
    return [f"target = tvm.target.Target({kind})"] * any("target" in line for line in lines) + lines


def _making(making: Making) -> str:
    arguments = [*map(_value, making.args), *_keywords(making.kwargs)]
    return f"tvm.{making.function}({', '.join(arguments)})"


def _keywords(values: Mapping[str, Value]) -> list[str]:
    return [f"{name}={_value(value)}" for name, value in values.items()]


def _value(value: Value) -> str:
    if value.made:
        return _making(value.made)
    if value.entries is not None:
        entries = (f"{_value(Value(literal=k))}: {_value(v)}" for k, v in value.entries.items())
        return f"{{{', '.join(entries)}}}"
    if value.tensor:
        return f"numpy_helper.from_array({_array(value.tensor, 2)})"
    if value.literal is not None:
        return literal(value.literal).replace("'", '"')
    return "target" if value.is_target else f"[{', '.join(map(literal, value.items))}]"


def _is_small(array: Array) -> bool:
    """Whether it is more likely a setting, such as scales or bounds, than learned."""
    return math.prod(array.shape) <= 5 and len(array.shape) <= 1


def _weight(array: Array, likeness: int) -> str:
    return _array(array, 2 if _is_small(array) else max(likeness, 1))


def _array(array: Array, likeness: int) -> str:
    shape, dtype, values = str(array.shape), f'"{array.dtype}"', _listed(array)
    distribution = distribution_for(array, likeness, is_float="float" in array.dtype)
    if distribution == "exact":
        code = f"np.array([{values}], dtype={dtype})"
        return code if len(array.shape) == 1 else f"{code}.reshape({shape})"
    code = {
        "quantiles": f"rng.choice([{values}], {shape})",
        "integers": f"rng.integers({int(array.low)}, {int(array.high) + 1}, {shape})",
        "standard": f"rng.standard_normal({shape})",
        "uniform": f"rng.uniform({array.low:.3g}, {array.high:.3g}, {shape})",
        "normal": f"rng.normal({array.mean:.4g}, {array.deviation:.2g}, {shape})",
    }[distribution]
    return f"{code}.astype({dtype})"


def _listed(array: Array) -> str:
    return ", ".join(literal(_shortest(value, array.dtype)) for value in array.values)


def _shortest(value: str, dtype: str) -> str:
    """The fewest digits that give the same float32."""
    if dtype != "float32" or not value[-1].isdigit():
        return value
    candidates = (repr(float(f"{float(value):.{digits}g}")) for digits in range(1, 10))
    return next((c for c in candidates if _bits(c) == _bits(value)), value)


def _bits(number: str) -> bytes:
    return bytes(ctypes.c_float(float(number)))


def _numbered(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name}{number}" for number in range(count)]


def _assignment(name: str, brackets: str, items: Sequence[str]) -> list[str]:
    if len(items) < 2:
        return [f"{name} = {brackets[0]}{''.join(items)}{brackets[1]}"]
    return [f"{name} = {brackets[0]}", *(f"    {item}," for item in items), brackets[1]]


def _with_imports(parts: Sequence[str]) -> str:
    code = "\n\n\n".join(parts)
    if "rng." in code:
        code = f"{_RANDOM}\n\n\n{code}"
    imports = [
        line for use, line in _IMPORTS.items() if re.search(rf"(?<![\w.]){re.escape(use)}", code)
    ]
    return "\n".join(imports) + f"\n\n\n{code}\n"

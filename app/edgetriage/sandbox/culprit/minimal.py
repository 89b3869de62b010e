"""Writes a script for a part of a graph, from checked facts and with no text of the guest's."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from edgetriage.sandbox.culprit.symptom import Symptom
from edgetriage.sandbox.events import CutCall, CutTensor, CutValue, RecipeEvent
from edgetriage.script.usual_imports import MEMBER_MODULES

_SCRIPT = """\
import torch
{imports}

torch.manual_seed(0)


{model}


{steps}
"""
_MODEL = """\
class Model(torch.nn.Module):
{members}    def forward({parameters}):
{body}"""
_OPERATORS = {"add": "+", "sub": "-", "mul": "*", "floordiv": "//"}
RUNTIME_IMPORT = "from executorch.runtime import Runtime"


@dataclass(frozen=True)
class MinimalScript:
    """A script in parts, so that a test can be made of them too."""

    recipe: RecipeEvent
    symptom: Symptom
    tolerance: float
    model: str
    inputs: tuple[str, ...]
    """Lines that define `model` and `inputs`, and for dynamic sizes `example` and `shapes`."""

    @property
    def export_arguments(self) -> str:
        is_dynamic = any(tensor.dynamic for tensor in self.recipe.tensors)
        return "model, example, dynamic_shapes=shapes" if is_dynamic else "model, inputs"

    @property
    def imports(self) -> list[str]:
        return _lowering(self.recipe)[0] + [RUNTIME_IMPORT] * (self.symptom.stage != "lower")

    @property
    def lowering(self) -> list[str]:
        export = f"exported = torch.export.export({self.export_arguments})"
        return [export, *_lowering(self.recipe)[1]]

    def running(self, path: str) -> list[str]:
        """Lines that run `program` from a file, and check its output if that is the fault."""
        if self.symptom.stage == "lower":
            return []
        lines = [
            f'with open({path}, "wb") as file:',
            "    file.write(program.buffer)",
            "loaded = Runtime.get().load_program(file.name)",
            'actual = loaded.load_method("forward").execute(inputs)',
        ]
        actual = "actual[0]" if len(self.recipe.outputs) == 1 else "actual"
        check = f"torch.testing.assert_close({actual}, model(*inputs), {self.tolerances})"
        return lines + [check] * (self.symptom.kind == "wrong-output")

    @property
    def tolerances(self) -> str:
        return f"rtol=1e-3, atol={self.tolerance:.1g}"

    @property
    def text(self) -> str:
        steps = "\n".join([*self.inputs, *self.lowering, *self.running('"minimal.pte"')])
        return _SCRIPT.format(imports="\n".join(self.imports), model=self.model, steps=steps)


def minimal_scripts(
    recipe: RecipeEvent, symptom: Symptom, tolerance: float
) -> Iterator[MinimalScript]:
    """Scripts for the part, from the plainest inputs to those most like the model's own."""
    if all(name in MEMBER_MODULES for name in recipe.partitioners):
        parts = ((_model(recipe, likeness), _inputs(recipe, likeness)) for likeness in range(3))
        for model, inputs in dict.fromkeys(parts):
            yield MinimalScript(recipe, symptom, tolerance, model, inputs)


def call_text(recipe: RecipeEvent, operator: str) -> str:
    """The operator's call, with each tensor shown by its dtype and shape."""
    shapes = [f"{t.dtype.removeprefix('torch.')}{list(t.shape)}" for t in recipe.tensors]
    call = next((call for call in recipe.calls if call.operator == operator), None)
    return (
        f"{operator.partition('.')[2].partition('.')[0]}({_arguments(call, shapes)})"
        if call
        else ""
    )


def _model(recipe: RecipeEvent, likeness: int) -> str:
    given = [place for place, tensor in enumerate(recipe.tensors) if tensor.role == "input"]
    names: list[str] = []
    members: list[str] = []
    for place, tensor in enumerate(recipe.tensors):
        if tensor.role == "input":
            names.append(f"x{given.index(place)}" if len(given) > 1 else "x")
            continue
        name, value = f"{tensor.role}{len(members)}", _tensor(tensor, max(likeness, 1))
        names.append(f"self.{name}")
        members.append(
            f'self.register_buffer("{name}", {value})'
            if tensor.role == "buffer"
            else f"self.{name} = torch.nn.Parameter({value}, requires_grad=False)"
        )
    names += [f"y{number}" if len(recipe.calls) > 1 else "y" for number in range(len(recipe.calls))]
    calls = zip(names[len(recipe.tensors) :], recipe.calls, strict=True)
    body = [f"{name} = {_call(call, names)}" for name, call in calls]
    body.append(f"return {', '.join(_name(place, names) for place in recipe.outputs)}")
    return _MODEL.format(
        members="    def __init__(self):\n" + _indented(["super().__init__()", *members]) + "\n\n"
        if members
        else "",
        parameters=", ".join(["self", *(names[place] for place in given)]),
        body=_indented(body),
    )


def _inputs(recipe: RecipeEvent, likeness: int) -> tuple[str, ...]:
    given = [tensor for tensor in recipe.tensors if tensor.role == "input"]
    lines = ["model = Model().eval()", *_tuple("inputs", [_tensor(t, likeness) for t in given])]
    axes = {axis.symbol: axis for tensor in given for axis in tensor.dynamic}
    if not axes:
        return tuple(lines)
    names = {symbol: f"size{at}" if len(axes) > 1 else "size" for at, symbol in enumerate(axes)}
    for symbol, axis in axes.items():
        bounds = f"min={axis.lower}, max={axis.upper}"
        lines.append(f'{names[symbol]} = torch.export.Dim("{names[symbol]}", {bounds})')
    examples = [t.model_copy(update={"shape": t.example}) if t.dynamic else t for t in given]
    dims = [", ".join(f"{a.dimension}: {names[a.symbol]}" for a in t.dynamic) for t in given]
    lines += _tuple("example", [_tensor(tensor, likeness) for tensor in examples])
    return (*lines, *_tuple("shapes", [f"{{{sizes}}}" for sizes in dims]))


def _tuple(name: str, items: Sequence[str]) -> list[str]:
    if len(items) < 2:
        return [f"{name} = ({''.join(f'{item},' for item in items)})"]
    return [f"{name} = (", *(f"    {item}," for item in items), ")"]


def _lowering(recipe: RecipeEvent) -> tuple[list[str], list[str]]:
    function = "to_edge_transform_and_lower" if recipe.in_one_step else "to_edge"
    options = ", ".join(f"{name}={value}" for name, value in recipe.edge_options.items())
    config = f", compile_config=EdgeCompileConfig({options})" if options else ""
    partitioners = [f"{name}()" for name in recipe.partitioners]
    if recipe.in_one_step and partitioners:
        edge = f"{function}(exported, partitioner=[{', '.join(partitioners)}]{config})"
    else:
        edge = f"{function}(exported{config})" + "".join(f".to_backend({p})" for p in partitioners)
    imports = [
        f"from {MEMBER_MODULES[name]} import {name}" for name in dict.fromkeys(recipe.partitioners)
    ]
    imports.append(f"from executorch.exir import {'EdgeCompileConfig, ' * bool(options)}{function}")
    return imports, [f"edge = {edge}", "program = edge.to_executorch()"]


def _indented(lines: Sequence[str]) -> str:
    return "\n".join(f"        {line}" for line in lines)


def _call(call: CutCall, names: Sequence[str]) -> str:
    if call.operator == "getitem" and len(call.args) == 2:
        return f"{_value(call.args[0], names)}[{_value(call.args[1], names)}]"
    if call.operator in _OPERATORS:
        return f" {_OPERATORS[call.operator]} ".join(_value(value, names) for value in call.args)
    return f"torch.ops.{call.operator}({_arguments(call, names)})"


def _arguments(call: CutCall, names: Sequence[str]) -> str:
    named = (f"{key}={_value(value, names)}" for key, value in call.kwargs.items())
    return ", ".join([*(_value(value, names) for value in call.args), *named])


def _value(value: CutValue, names: Sequence[str]) -> str:
    if value.place is not None:
        return _name(value.place, names)
    if value.literal is not None:
        return _literal(value.literal)
    return f"[{', '.join(_value(item, names) for item in value.items)}]"


def _name(place: int, names: Sequence[str]) -> str:
    return names[place] if place < len(names) else "..."


def _literal(text: str) -> str:
    return f'float("{text}")' if text.lstrip("-") in ("inf", "nan") else text


def _tensor(tensor: CutTensor, likeness: int) -> str:
    """Seeded values: standard ones, then ones of the same range, then drawn from its own."""
    shape, count = str(tensor.shape), math.prod(tensor.shape)
    sizes = ", ".join(map(str, tensor.shape)) or "()"
    is_float = "float" in tensor.dtype or "complex" in tensor.dtype
    listed = ", ".join(map(_literal, tensor.values))
    cast = f".to({tensor.dtype})" * (tensor.dtype not in ("torch.float32", "torch.int64"))
    if count == len(tensor.values) and (likeness == 2 or not is_float):
        code = f"torch.tensor([{listed}], dtype={tensor.dtype})"
        return code if len(tensor.shape) == 1 else f"{code}.reshape({sizes})"
    if tensor.low == tensor.high and likeness:
        code = f"torch.full({shape}, {float(f'{tensor.low:.6g}') if is_float else int(tensor.low)})"
    elif likeness == 2:
        code = f"torch.tensor([{listed}])[torch.randint({len(tensor.values)}, {shape})]"
    elif not is_float:
        code = f"torch.randint({int(tensor.low)}, {int(tensor.high) + 1}, {shape})"
    elif likeness == 0:
        code = f"torch.randn({sizes})"
    elif tensor.low >= 0 and tensor.low < 4 * tensor.deviation:  # It may have to stay positive.
        code = f"torch.empty({sizes}).uniform_({tensor.low:.3g}, {tensor.high:.3g})"
    else:
        code = f"torch.empty({sizes}).normal_({tensor.mean:.4g}, {tensor.deviation:.2g})"
    return code + cast + ".to(memory_format=torch.channels_last)" * tensor.channels_last

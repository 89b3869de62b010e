"""Writes a script for a part of a graph, from checked facts and with no text of the guest's."""

import math
from collections.abc import Iterator, Sequence

from edgetriage.sandbox.culprit.symptom import Symptom
from edgetriage.sandbox.events import CutCall, CutTensor, CutValue, RecipeEvent
from edgetriage.script.usual_imports import MEMBER_MODULES

_SCRIPT = """\
import torch
{imports}

torch.manual_seed(0)


class Model(torch.nn.Module):
{members}    def forward({parameters}):
{body}


model = Model().eval()
inputs = {inputs}
exported = torch.export.export(model, inputs)
{lowering}
"""
_RUN = """\
loaded = Runtime.get().load_program(program.buffer)
actual = loaded.load_method("forward").execute(inputs)
"""


def minimal_scripts(recipe: RecipeEvent, symptom: Symptom, tolerance: float) -> Iterator[str]:
    """Scripts for the part, from the plainest inputs to those most like the model's own."""
    if any(name not in MEMBER_MODULES for name in recipe.partitioners):
        return
    scripts = (_script(recipe, symptom, tolerance, likeness) for likeness in range(3))
    yield from dict.fromkeys(scripts)


def call_text(recipe: RecipeEvent, operator: str) -> str:
    """The operator's call, with each tensor shown by its dtype and shape."""
    shapes = [f"{t.dtype.removeprefix('torch.')}{list(t.shape)}" for t in recipe.tensors]
    call = next((call for call in recipe.calls if call.operator == operator), None)
    return f"{operator.split('.')[1]}({_arguments(call, shapes)})" if call else ""


def _script(recipe: RecipeEvent, symptom: Symptom, tolerance: float, likeness: int) -> str:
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
    inputs = [_tensor(recipe.tensors[place], likeness) for place in given]
    imports, lowering = _lowering(recipe)
    if symptom.stage != "lower":
        imports.append("from executorch.runtime import Runtime")
    text = _SCRIPT.format(
        imports="\n".join(imports),
        members="    def __init__(self):\n" + _indented(["super().__init__()", *members]) + "\n\n"
        if members
        else "",
        parameters=", ".join(["self", *(names[place] for place in given)]),
        body=_indented(body),
        inputs=f"({inputs[0]},)"
        if len(inputs) == 1
        else "(\n" + "".join(f"    {value},\n" for value in inputs) + ")",
        lowering=lowering,
    )
    if symptom.stage == "lower":
        return text
    if symptom.kind != "wrong-output":
        return text + _RUN
    actual = "actual[0]" if len(recipe.outputs) == 1 else "actual"
    check = f"torch.testing.assert_close({actual}, model(*inputs), rtol=1e-3, atol={tolerance:.1g})"
    return f"{text}{_RUN}{check}\n"


def _lowering(recipe: RecipeEvent) -> tuple[list[str], str]:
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
    return imports, f"edge = {edge}\nprogram = edge.to_executorch()"


def _indented(lines: Sequence[str]) -> str:
    return "\n".join(f"        {line}" for line in lines)


def _call(call: CutCall, names: Sequence[str]) -> str:
    if call.operator == "getitem" and len(call.args) == 2:
        return f"{_value(call.args[0], names)}[{_value(call.args[1], names)}]"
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

"""Writes a PyTorch model for a part of a graph, from checked facts and no text of the guest's."""

from collections.abc import Sequence

from edgetriage.sandbox.pytorch.events import CutCall, CutTensor, CutValue, GraphRecipe
from edgetriage.sandbox.search.code import literal
from edgetriage.sandbox.search.seeded_values import distribution_for

_MODEL = """\
class Model(torch.nn.Module):
{members}    def forward({parameters}):
{body}"""
_OPERATORS = {"add": "+", "sub": "-", "mul": "*", "floordiv": "//"}


def models_and_inputs(recipe: GraphRecipe) -> list[tuple[str, tuple[str, ...]]]:
    """A class, and lines that define `model` and `inputs`: from the plainest values to its own.

    For dynamic sizes the lines also define `example` and `shapes`.
    """
    parts = ((_model(recipe, likeness), _inputs(recipe, likeness)) for likeness in range(3))
    return list(dict.fromkeys(parts))


def export_arguments(recipe: GraphRecipe) -> str:
    is_dynamic = any(tensor.dynamic for tensor in recipe.tensors)
    return "model, example, dynamic_shapes=shapes" if is_dynamic else "model, inputs"


def call_text(recipe: GraphRecipe, operator: str) -> str:
    """The operator's call, with each tensor shown by its dtype and shape."""
    shapes = [f"{t.dtype.removeprefix('torch.')}{list(t.shape)}" for t in recipe.tensors]
    call = next((call for call in recipe.calls if call.operator == operator), None)
    return (
        f"{operator.partition('.')[2].partition('.')[0]}({_arguments(call, shapes)})"
        if call
        else ""
    )


def _model(recipe: GraphRecipe, likeness: int) -> str:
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


def _inputs(recipe: GraphRecipe, likeness: int) -> tuple[str, ...]:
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
        return literal(value.literal)
    return f"[{', '.join(_value(item, names) for item in value.items)}]"


def _name(place: int, names: Sequence[str]) -> str:
    return names[place] if place < len(names) else "..."


def _tensor(tensor: CutTensor, likeness: int) -> str:
    shape, sizes = str(tensor.shape), ", ".join(map(str, tensor.shape)) or "()"
    is_float = "float" in tensor.dtype or "complex" in tensor.dtype
    listed = ", ".join(map(literal, tensor.values))
    distribution = distribution_for(tensor, likeness, is_float=is_float)
    if distribution == "exact":
        code = f"torch.tensor([{listed}], dtype={tensor.dtype})"
        return code if len(tensor.shape) == 1 else f"{code}.reshape({sizes})"
    code = {
        "quantiles": f"torch.tensor([{listed}])[torch.randint({len(tensor.values)}, {shape})]",
        "integers": f"torch.randint({int(tensor.low)}, {int(tensor.high) + 1}, {shape})",
        "standard": f"torch.randn({sizes})",
        "uniform": f"torch.empty({sizes}).uniform_({tensor.low:.3g}, {tensor.high:.3g})",
        "normal": f"torch.empty({sizes}).normal_({tensor.mean:.4g}, {tensor.deviation:.2g})",
    }[distribution]
    if tensor.low == tensor.high and likeness:
        code = f"torch.full({shape}, {float(f'{tensor.low:.6g}') if is_float else int(tensor.low)})"
    cast = f".to({tensor.dtype})" * (tensor.dtype not in ("torch.float32", "torch.int64"))
    return code + cast + ".to(memory_format=torch.channels_last)" * tensor.channels_last

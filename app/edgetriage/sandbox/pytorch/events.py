"""The facts about a part of an exported graph, from which a script for it can be written."""

from typing import Annotated, Literal

from pydantic import Field

from edgetriage.sandbox.events import Axis, CodeLiteral, GuestModel, Identifier, Shape, Size, Spread


class CutTensor(Spread):
    role: Literal["input", "parameter", "buffer"]
    dtype: Annotated[str, Field(pattern=r"^torch\.[a-z0-9_]{1,30}$")]
    channels_last: bool
    dynamic: Annotated[tuple[Axis, ...], Field(max_length=16)] = ()
    example: Shape = ()
    """With dynamic sizes, the shape to export it with."""


class CutValue(GuestModel):
    """An argument: a tensor or an earlier call by its place, a list, or a literal."""

    place: Size | None = None
    items: Annotated[tuple["CutValue", ...], Field(max_length=64)] = ()
    literal: CodeLiteral | None = None


class CutCall(GuestModel):
    operator: Annotated[
        str,
        Field(
            pattern=r"^(?:getitem|add|sub|mul|floordiv|[a-z_]{1,40}(?:\.[A-Za-z0-9_]{1,80}){2})$"
        ),
    ]
    args: Annotated[tuple[CutValue, ...], Field(max_length=32)]
    kwargs: Annotated[dict[Identifier, CutValue], Field(max_length=16)]


class GraphRecipe(GuestModel):
    tensors: Annotated[tuple[CutTensor, ...], Field(max_length=32)]
    calls: Annotated[tuple[CutCall, ...], Field(min_length=1, max_length=40)]
    outputs: Annotated[tuple[Size, ...], Field(min_length=1, max_length=16)]

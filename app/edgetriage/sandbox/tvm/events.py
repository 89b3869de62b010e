"""What only TVM's guest may say. All that becomes code is held to a narrow form."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from edgetriage.sandbox.events import GuestModel, Identifier, Name, Size, Spread
from edgetriage.sandbox.pytorch.events import GraphRecipe
from edgetriage.sandbox.tvm.tvmscript import checked_tvmscript

PlainLiteral = Annotated[
    str,
    Field(
        pattern=r"^(?:None|True|False|-?(?:inf|nan|[0-9][0-9.e+-]{0,30})"
        r"|'[A-Za-z0-9_.,> -]{0,40}')$"
    ),
]
Literals = Annotated[tuple[PlainLiteral, ...], Field(max_length=64)]
Places = Annotated[tuple[Size | None, ...], Field(max_length=32)]
Domain = Annotated[str, Field(pattern=r"^[a-z.]{0,30}$")]


class Array(Spread):
    dtype: Annotated[str, Field(pattern=r"^(?:bool|u?int(?:8|16|32|64)|float(?:16|32|64))$")]


Arrays = Annotated[tuple[Array, ...], Field(max_length=32)]


class Value(GuestModel):
    """An argument or attribute: a literal, a list, a dict, a tensor, the target, or a pass."""

    literal: PlainLiteral | None = None
    items: Literals = ()
    entries: "Annotated[dict[PlainLiteral, Value], Field(max_length=16)] | None" = None
    tensor: Array | None = None
    is_target: bool = False
    made: "Making | None" = None


Values = Annotated[dict[Identifier, Value], Field(max_length=16)]


class Making(GuestModel):
    """The call that makes a pass."""

    function: Annotated[
        str,
        Field(
            pattern=r"^(?:(?:relax|tirx|s_tir)\.transform\.[A-Z]\w{0,60}|relax\.get_(?:default_)?pipeline)$"
        ),
    ]
    args: Annotated[tuple[Value, ...], Field(max_length=8)]
    kwargs: Values


class OnnxNode(GuestModel):
    operator: Identifier
    domain: Domain
    inputs: Places
    outputs: Places
    attributes: Values


class OnnxDeclaration(GuestModel):
    place: Size
    dtype: Identifier
    shape: Literals


class OnnxRecipe(GuestModel):
    """A place counts through the inputs, the weights, and then what the nodes give."""

    kind: Literal["onnx"]
    inputs: Arrays
    weights: Arrays
    nodes: Annotated[tuple[OnnxNode, ...], Field(min_length=1, max_length=16)]
    given: Annotated[tuple[OnnxDeclaration, ...], Field(max_length=32)]
    outputs: Annotated[tuple[OnnxDeclaration, ...], Field(min_length=1, max_length=16)]
    opsets: Annotated[dict[Domain, Size], Field(max_length=8)]
    ir_version: Size


class TorchRecipe(GraphRecipe):
    kind: Literal["torch"]


class TvmScriptRecipe(GuestModel):
    kind: Literal["tvmscript"]
    text: Annotated[str, Field(max_length=6000), AfterValidator(checked_tvmscript)]
    function: Identifier
    is_relax: bool
    inputs: Arrays
    weights: Arrays


class RecipeEvent(GuestModel):
    """A part of a model and of its pipeline, as the facts from which a script can be written."""

    event: Literal["recipe"]
    source: Annotated[OnnxRecipe | TorchRecipe | TvmScriptRecipe, Field(discriminator="kind")]
    import_options: Annotated[dict[Identifier, bool], Field(max_length=8)]
    passes: Annotated[tuple[Making, ...], Field(max_length=16)]
    opt_level: Size | None
    under_target: bool
    cpu: Annotated[str, Field(pattern=r"^[a-z0-9-]{0,30}$")]
    build_options: Values


class PassOrigin(GuestModel):
    name: Name
    line: Size | None


class PassesEvent(GuestModel):
    event: Literal["passes"]
    passes: Annotated[tuple[PassOrigin, ...], Field(min_length=1, max_length=100)]

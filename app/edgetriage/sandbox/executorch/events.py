"""What only ExecuTorch's guest may say."""

from typing import Annotated, Literal

from pydantic import Field

from edgetriage.sandbox.events import GuestModel, Identifier, Name, Size, Text
from edgetriage.sandbox.pytorch.events import GraphRecipe

AtenOperator = Annotated[str, Field(pattern=r"^[a-z_]{1,40}(?:\.[A-Za-z0-9_]{1,80}){2}$")]


class Argument(GuestModel):
    """One input, by its place among the program's inputs, or a container of further arguments."""

    place: Size | None = None
    items: tuple["Argument", ...] = ()
    is_list: bool = False
    named: dict[Text, "Argument"] | None = None


class ExportEvent(GuestModel):
    event: Literal["export"]
    line: Size
    arguments: dict[Name, Argument]
    training: bool


class TargetsEvent(GuestModel):
    """Sets of operators that a partitioner may see a part as, the smallest first."""

    event: Literal["targets"]
    choices: Annotated[tuple[tuple[AtenOperator, ...], ...], Field(max_length=2)]


class RecipeEvent(GraphRecipe):
    event: Literal["recipe"]
    in_one_step: bool
    partitioners: Annotated[tuple[Identifier, ...], Field(max_length=4)]
    edge_options: Annotated[dict[Identifier, bool], Field(max_length=4)]

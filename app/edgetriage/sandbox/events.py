"""The schema of what the guest may say. A snippet can forge any of it, so all of it is bounded."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from edgetriage.evidence.rerun import Stage

Size = Annotated[int, Field(ge=0, lt=2**63)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Name = Annotated[str, Field(max_length=200, pattern=r"^[\w.:*+ -]*$")]
Text = Annotated[str, Field(max_length=400)]
Number = Annotated[float, Field(allow_inf_nan=False)]
LongText = Annotated[str, Field(max_length=2000)]
Shape = Annotated[tuple[Size, ...], Field(max_length=16)]
Caller = Literal[
    "script", "app", "example", "again", "smallest", "small", "odd", "large", "largest"
]
"""Whose call it is: the script's own, our replay of the app's, or one of ours."""
Part = Literal["output", "input", "buffer"]
Skipped = Literal[
    "random",
    "eager-failed",
    "unlike-outputs",
    "unstable",
    "not-finite",
    "external-data",
    "changed-interface",
    "shared-state",
]
# A quantized program whose output is weaker than this against its noise has lost the model.
_LEAST_DECIBELS = 6


class _GuestModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class MarkerEvent(_GuestModel):
    event: Literal[
        "started",
        "cut-short",
        "aborted",
        "unjudged",
        "ready",
        "finished",
        "idle",
        "lowered-here",
        "from-memory",
    ]


class StageEvent(_GuestModel):
    event: Literal["stage"]
    stage: Stage
    done: bool = False
    cases: Annotated[tuple[Size, ...], Field(max_length=20)] = ()
    """The guest's numbers for the methods and inputs that this step works on."""
    program: Size | None = None
    call: Caller = "script"
    place: Size = 0
    """How many calls came before it."""
    shape: Shape | None = None
    """That of the first dynamic input."""
    misfit: bool = False
    """The inputs are not of the number, types or sizes that were exported."""
    eager_error: LongText = ""
    """How the PyTorch model itself fails on these inputs."""


class TestsEvent(_GuestModel):
    event: Literal["tests"]
    passed: Size
    failed: Size
    skipped: Size


class GapEvent(_GuestModel):
    """The script has compared two results itself, and they differ by more than rounding."""

    event: Literal["gap"]
    difference: Amount | None


class TimingEvent(_GuestModel):
    event: Literal["timing"]
    program_ms: Amount
    eager_ms: Amount
    operators: Size
    delegated_operators: Size
    delegated_share: Annotated[float, Field(ge=0, le=1)]
    heaviest: Annotated[tuple[Name, ...], Field(max_length=3)]


class PrintedEvent(_GuestModel):
    event: Literal["printed"]
    text: LongText


class SubstituteEvent(_GuestModel):
    event: Literal["substitute"]
    kind: Literal["weights", "config"]
    name: Text


class Argument(_GuestModel):
    """One input, by its place among the program's inputs, or a container of further arguments."""

    place: Size | None = None
    items: tuple["Argument", ...] = ()
    is_list: bool = False
    named: dict[Text, "Argument"] | None = None


class ExportEvent(_GuestModel):
    event: Literal["export"]
    line: Size
    arguments: dict[Name, Argument]
    training: bool


class Axis(_GuestModel):
    dimension: Size
    symbol: Text
    lower: Size
    upper: Size


class Input(_GuestModel):
    name: Name
    dtype: Name
    shape: Shape | None
    """The example's, or None if it is no tensor."""
    dynamic: Annotated[tuple[Axis, ...], Field(max_length=16)]

    def upper_shape(self) -> tuple[int, ...]:
        bounds = {axis.dimension: axis.upper for axis in self.dynamic}
        return tuple(bounds.get(place, size) for place, size in enumerate(self.shape or ()))

    def __str__(self) -> str:
        if self.shape is None:
            return f"{self.name}: {self.dtype}"
        bounds = {axis.dimension: f"<={axis.upper}" for axis in self.dynamic}
        sizes = (bounds.get(place, str(size)) for place, size in enumerate(self.shape))
        return f"{self.name}: {self.dtype} ({', '.join(sizes)})"


class ProgramEvent(_GuestModel):
    event: Literal["program"]
    operators: Annotated[tuple[Name, ...], Field(max_length=1000)]
    delegates: Annotated[tuple[Name, ...], Field(max_length=20)]
    planned_bytes: Size
    inputs: Annotated[tuple[Input, ...], Field(max_length=1000)]


class ResultEvent(_GuestModel):
    """One call's outputs, compared with the model's."""

    event: Literal["result", "portable"]
    case: Size | None = None
    program: Size | None = None
    method: Text = "forward"
    call: Caller = "example"
    place: Size = 0
    shape: Shape | None = None
    parts: Annotated[tuple[Part, ...], Field(max_length=3)] = ()
    """What was compared."""
    part: Part = "output"
    """Where the worst element is."""
    part_name: Text = ""
    reference: Literal["eager", "exported", "quantized"] = "eager"
    skipped: Skipped | None = None
    eager_error: LongText = ""
    difference: Amount | None = None
    """The largest. None where the shapes differ, or only one side is finite."""
    scale: Amount = 0
    elements: Size = 0
    wrong: Size = 0
    """How many elements are outside their tolerance."""
    worst: tuple[Text, Text] | None = None
    """The worst element, or else the shape, as the model and as the program give it."""
    decibels: Number | None = None
    """A quantized program's signal-to-noise ratio against the float model."""
    faint: bool = False
    """The float model's signal is too weak to be quantized, as random weights often leave it."""
    cause: Literal["export", "state", "layout"] | None = None
    buffers: Annotated[tuple[Text, ...], Field(max_length=20)] = ()

    @property
    def lost_in_quantization(self) -> bool:
        return self.decibels is not None and self.decibels < _LEAST_DECIBELS and not self.faint

    @property
    def differs(self) -> bool:
        return bool(self.wrong) or self.lost_in_quantization


class ErrorEvent(_GuestModel):
    event: Literal["error"]
    cause: Literal[
        "import",
        "name",
        "file",
        "download",
        "memory",
        "disk",
        "processes",
        "crash",
        "arguments",
        "check",
        "other",
    ]
    summary: LongText = ""
    root: LongText = ""
    """The summary of the error that the others wrap."""
    raised_in: Text = ""
    subject: Text = ""
    """The module, name or file that was not found."""
    modules: Annotated[tuple[Text, ...], Field(max_length=100)] = ()
    """The modules in the traceback."""
    signal: Annotated[int, Field(ge=0, le=64)] = 0


class GraphEvent(_GuestModel):
    event: Literal["graph"]
    operators: Size
    dynamic: bool


class NodeOrigin(_GuestModel):
    operator: Name
    module: Text
    line: Size | None


class OriginsEvent(_GuestModel):
    event: Literal["origins"]
    origins: Annotated[tuple[NodeOrigin, ...], Field(min_length=1, max_length=50)]


class TargetsEvent(_GuestModel):
    event: Literal["targets"]
    choices: Annotated[tuple[tuple[Name, ...], ...], Field(max_length=2)]


Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,60}$")]
# These become code in a comment, so they can hold no call, and no text but a short word.
CodeLiteral = Annotated[
    str,
    Field(
        pattern=r"^(?:None|True|False|-?(?:inf|nan|[0-9][0-9.e+-]{0,30})|torch\.[a-z0-9_]{1,30}|'[a-z_-]{0,20}')$"
    ),
]


class CutTensor(_GuestModel):
    role: Literal["input", "parameter", "buffer"]
    dtype: Annotated[str, Field(pattern=r"^torch\.[a-z0-9_]{1,30}$")]
    shape: Shape
    channels_last: bool
    mean: Number
    deviation: Amount
    low: Number
    high: Number
    values: Annotated[tuple[CodeLiteral, ...], Field(max_length=16)]
    """All of a small tensor's, or the quantiles of a large one's."""
    dynamic: Annotated[tuple[Axis, ...], Field(max_length=16)] = ()
    example: Shape = ()
    """With dynamic sizes, the shape to export it with."""


class CutValue(_GuestModel):
    """An argument: a tensor or an earlier call by its place, a list, or a literal."""

    place: Size | None = None
    items: Annotated[tuple["CutValue", ...], Field(max_length=64)] = ()
    literal: CodeLiteral | None = None


class CutCall(_GuestModel):
    operator: Annotated[
        str,
        Field(
            pattern=r"^(?:getitem|add|sub|mul|floordiv|[a-z_]{1,40}(?:\.[A-Za-z0-9_]{1,80}){2})$"
        ),
    ]
    args: Annotated[tuple[CutValue, ...], Field(max_length=32)]
    kwargs: Annotated[dict[Identifier, CutValue], Field(max_length=16)]


class RecipeEvent(_GuestModel):
    """A part of a graph, as the facts from which a script for it can be written."""

    event: Literal["recipe"]
    tensors: Annotated[tuple[CutTensor, ...], Field(max_length=32)]
    calls: Annotated[tuple[CutCall, ...], Field(min_length=1, max_length=40)]
    outputs: Annotated[tuple[Size, ...], Field(min_length=1, max_length=16)]
    in_one_step: bool
    partitioners: Annotated[tuple[Identifier, ...], Field(max_length=4)]
    edge_options: Annotated[dict[Identifier, bool], Field(max_length=4)]


class ExitEvent(_GuestModel):
    event: Literal["ended"]
    status: Annotated[int, Field(ge=-64, le=255)]
    """Negative for a signal."""


Event = (
    MarkerEvent
    | StageEvent
    | TestsEvent
    | GapEvent
    | TimingEvent
    | PrintedEvent
    | SubstituteEvent
    | ExportEvent
    | ProgramEvent
    | ResultEvent
    | ErrorEvent
    | GraphEvent
    | OriginsEvent
    | TargetsEvent
    | RecipeEvent
    | ExitEvent
)
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])

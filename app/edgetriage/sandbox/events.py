"""The schema of what the guest may say. A snippet can forge any of it, so all of it is bounded."""

import operator
from functools import reduce
from typing import Annotated, Any, Literal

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
    "script", "app", "example", "seeded", "again", "smallest", "small", "odd", "large", "largest"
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
    "no-reference",
    "not-built",
]
# A quantized program whose output is weaker than this against its noise has lost the model.
_LEAST_DECIBELS = 6


class GuestModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class MarkerEvent(GuestModel):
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
        "library-kept-in-memory",
    ]


class StageEvent(GuestModel):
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
    """How the model itself fails on these inputs, without the project."""
    within: Name = ""
    """The pass that is running."""


class TestsEvent(GuestModel):
    event: Literal["tests"]
    passed: Size
    failed: Size
    skipped: Size


class GapEvent(GuestModel):
    """The script has compared two results itself, and they differ by more than rounding."""

    event: Literal["gap"]
    difference: Amount | None


class TimingEvent(GuestModel):
    event: Literal["timing"]
    program_ms: Amount
    eager_ms: Amount
    operators: Size
    delegated_operators: Size
    delegated_share: Annotated[float, Field(ge=0, le=1)]
    heaviest: Annotated[tuple[Name, ...], Field(max_length=3)]


class PrintedEvent(GuestModel):
    event: Literal["printed"]
    text: LongText


class SubstituteEvent(GuestModel):
    event: Literal["substitute"]
    kind: Literal["weights", "config"]
    name: Text


class Axis(GuestModel):
    dimension: Size
    symbol: Text
    lower: Size
    upper: Size


class Input(GuestModel):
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


class ProgramEvent(GuestModel):
    event: Literal["program"]
    operators: Annotated[tuple[Name, ...], Field(max_length=1000)] = ()
    delegates: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    not_run: Annotated[tuple[Name, ...], Field(max_length=20)] = ()
    """The delegates or targets for want of which it cannot run here."""
    planned_bytes: Size | None = None
    inputs: Annotated[tuple[Input, ...], Field(max_length=1000)] = ()


class ResultEvent(GuestModel):
    """One call's outputs, compared with the model's."""

    event: Literal["result", "fallback"]
    """A `fallback` is of the same model with no delegate, or for the CPU in place of its target."""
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
    reference: Literal["eager", "exported", "quantized", "onnxruntime", "onnx", "unchanged"] = (
        "eager"
    )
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
    cause: Literal["export", "state", "layout", "references"] | None = None
    """What explains wrong output, if that lies in no operator."""
    buffers: Annotated[tuple[Text, ...], Field(max_length=20)] = ()

    @property
    def lost_in_quantization(self) -> bool:
        return self.decibels is not None and self.decibels < _LEAST_DECIBELS and not self.faint

    @property
    def differs(self) -> bool:
        return bool(self.wrong) or self.lost_in_quantization


class ErrorEvent(GuestModel):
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


class GraphEvent(GuestModel):
    event: Literal["graph"]
    operators: Size
    dynamic: bool
    passes: Size = 0


class NodeOrigin(GuestModel):
    operator: Name
    module: Text
    line: Size | None


class OriginsEvent(GuestModel):
    event: Literal["origins"]
    origins: Annotated[tuple[NodeOrigin, ...], Field(min_length=1, max_length=50)]


Identifier = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,60}$")]
# These become code in a comment, so they can hold no call, and no text but a short word.
CodeLiteral = Annotated[
    str,
    Field(
        pattern=r"^(?:None|True|False|-?(?:inf|nan|[0-9][0-9.e+-]{0,30})|torch\.[a-z0-9_]{1,30}|'[a-z_-]{0,20}')$"
    ),
]


class Spread(GuestModel):
    """The facts from which seeded values like a tensor's own can be made."""

    shape: Shape
    mean: Number
    deviation: Amount
    low: Number
    high: Number
    values: Annotated[tuple[CodeLiteral, ...], Field(max_length=64)]
    """All of a small tensor's, or the quantiles of a large one's."""


class ExitEvent(GuestModel):
    event: Literal["ended"]
    status: Annotated[int, Field(ge=-64, le=255)]
    """Negative for a signal."""


_COMMON = (
    *(MarkerEvent, StageEvent, TestsEvent, GapEvent, TimingEvent, PrintedEvent, SubstituteEvent),
    *(ProgramEvent, ResultEvent, ErrorEvent, GraphEvent, OriginsEvent, ExitEvent),
)


def schema_with(*own: type[GuestModel]) -> TypeAdapter[Any]:
    """The schema of one project's guest: the common events, and its own."""
    events: Any = reduce(operator.or_, (*_COMMON, *own))
    return TypeAdapter(Annotated[events, Field(discriminator="event")])

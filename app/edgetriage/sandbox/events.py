"""The schema of what the guest may say. A snippet can forge any of it, so all of it is bounded."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from edgetriage.evidence.rerun import Stage

Size = Annotated[int, Field(ge=0, lt=2**63)]
Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Name = Annotated[str, Field(max_length=200, pattern=r"^[\w.:*+ -]*$")]
Text = Annotated[str, Field(max_length=400)]


class _GuestModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class MarkerEvent(_GuestModel):
    event: Literal["started", "cut-short", "ready", "finished"]


class StageEvent(_GuestModel):
    event: Literal["stage"]
    stage: Stage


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
    shape: Annotated[tuple[Size, ...], Field(max_length=16)] | None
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


class Distance(_GuestModel):
    dtype: Name
    difference: Amount | None
    """None where the shapes differ, or only one side is finite."""
    scale: Amount
    """The largest magnitude in the eager output."""


class ResultEvent(_GuestModel):
    event: Literal["result", "portable"]
    outputs: tuple[Distance, ...] = ()
    quantized: bool = False
    skipped: Literal["random", "eager-failed", "unlike-outputs"] | None = None

    @property
    def difference(self) -> float | None:
        differences = [output.difference for output in self.outputs]
        known = [difference for difference in differences if difference is not None]
        return max(known) if known and len(known) == len(differences) else None

    @property
    def differs(self) -> bool:
        return any(
            output.difference is None or output.difference > self._tolerance(output)
            for output in self.outputs
        )

    def _tolerance(self, output: Distance) -> float:
        if not output.dtype.startswith(("float", "bfloat", "complex")):
            return 0
        coarse = self.quantized or output.dtype in ("float16", "bfloat16")
        return 1e-5 + output.scale * (5e-2 if coarse else 1e-3)


class ErrorEvent(_GuestModel):
    event: Literal["error"]
    cause: Literal["import", "name", "file", "memory", "disk", "processes", "other"]
    summary: Text
    subject: Text
    """The module, name or file that was not found."""
    modules: Annotated[tuple[Text, ...], Field(max_length=100)]
    """The modules in the traceback."""


class ExitEvent(_GuestModel):
    event: Literal["ended"]
    status: Annotated[int, Field(ge=-64, le=255)]
    """Negative for a signal."""


Event = MarkerEvent | StageEvent | ExportEvent | ProgramEvent | ResultEvent | ErrorEvent | ExitEvent
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])

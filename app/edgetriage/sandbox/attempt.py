"""What was seen of one run in the sandbox, put together from the guest's events."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from edgetriage.evidence.rerun import Stage
from edgetriage.sandbox import events
from edgetriage.sandbox.isolation.limits import Cap

Kind = TypeVar("Kind")
_MOST_OTHERS = 32
_NOT_RUN = ("external-data", "changed-interface")


@dataclass(frozen=True)
class Tensor:
    """One input of a call. None stands for whatever the example input has."""

    shape: tuple[int, ...] | None
    dtype: str | None = None


Call = tuple[Tensor, ...]


@dataclass(frozen=True)
class RunError:
    """An error or a crash, whether or not the script caught it."""

    event: events.ErrorEvent
    step: events.StageEvent
    """The step that was under way. Between steps, its stage is `start` or `done`."""
    output: str = ""
    """What was printed from the error before it up to its own end."""
    is_fatal: bool = False
    """It ended the script."""
    key: tuple[str, ...] = ()
    """What stays the same of it in a part of the model, and on another release."""


@dataclass
class Attempt:
    """One run of one version of the script, or of a part of its graph."""

    source: str
    stage: Stage = "start"
    output: str = ""
    printed: str = ""
    """The end of the script's own standard output."""
    programs: list[events.ProgramEvent] = field(default_factory=list)
    replayed: Call | None = None
    results: list[events.ResultEvent] = field(default_factory=list)
    fallback: events.ResultEvent | None = None
    errors: list[RunError] = field(default_factory=list)
    substitutes: list[events.SubstituteEvent] = field(default_factory=list)
    tests: events.TestsEvent | None = None
    gap: events.GapEvent | None = None
    timing: events.TimingEvent | None = None
    others: list[events.GuestModel] = field(default_factory=list)
    """The first events of any other kind."""
    markers: set[str] = field(default_factory=set)
    cap: Cap | None = None
    status: int | None = None
    """The exit status, once the process has ended."""
    _step: events.StageEvent | None = None
    _has_begun: bool = False

    @property
    def program(self) -> events.ProgramEvent | None:
        """The last one, which is taken for the app's."""
        return self.programs[-1] if self.programs else None

    @property
    def finished(self) -> bool:
        return "finished" in self.markers

    @property
    def cut_short(self) -> bool:
        return "cut-short" in self.markers

    @property
    def compared(self) -> list[events.ResultEvent]:
        return [result for result in self.results if not result.skipped]

    @property
    def mismatch(self) -> events.ResultEvent | None:
        """The first wrong output, or else the first wrong input or buffer."""
        differing = (result for result in self.results if result.differs)
        return min(differing, key=lambda result: result.part != "output", default=None)

    @property
    def was_run(self) -> bool:
        return any(
            result.skipped not in _NOT_RUN or result.call == "script" for result in self.results
        )

    @property
    def notable_gap(self) -> events.GapEvent | None:
        """The gap that the script found, unless quantization explains one."""
        is_quantized = any(result.reference == "quantized" for result in self.results)
        return None if is_quantized else self.gap

    @property
    def difference(self) -> float | None:
        """The first mismatch's largest difference, or else the largest of all calls."""
        results = [self.mismatch] if self.mismatch else self.compared
        return max((r.difference for r in results if r.difference is not None), default=None)

    @property
    def not_run(self) -> list[str]:
        """The delegates or targets for want of which a program could not run here."""
        return sorted({name for program in self.programs for name in program.not_run})

    def is_for_want_of_them(self, error: RunError) -> bool:
        number = error.step.program
        return number is not None and any(p.not_run for p in self.programs[number:][:1])

    def all_of(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.others if isinstance(event, kind)]

    def record(self, event: events.GuestModel) -> None:
        match event:
            case events.StageEvent():
                self.stage, self._step = event.stage, None if event.done else event
                self._has_begun = True
            case events.ProgramEvent():
                self.programs.append(event)
            case events.ResultEvent(event="result"):
                self.results.append(event)
            case events.ResultEvent():
                self.fallback = event
            case events.ErrorEvent():
                self._add_error(event)
            case events.PrintedEvent():
                self.printed = event.text
            case events.SubstituteEvent():
                self.substitutes.append(event)
            case _:
                self._record_other(event)

    def _record_other(self, event: events.GuestModel) -> None:
        match event:
            case events.MarkerEvent():
                self.markers.add(event.event)
                if event.event == "aborted" and self.errors:
                    self.errors[-1] = replace(self.errors[-1], is_fatal=True)
            case events.TestsEvent():
                self.tests = event
            case events.GapEvent():
                self.gap = self.gap or event
            case events.TimingEvent():
                self.timing = event
            case events.ExitEvent():
                self.status = event.status
                if event.status < 0:
                    crash = events.ErrorEvent(event="error", cause="crash", signal=-event.status)
                    self._add_error(crash, is_fatal=True)
            case _:
                self.others += [event] * (len(self.others) < _MOST_OTHERS)

    def _add_error(self, event: events.ErrorEvent, *, is_fatal: bool = False) -> None:
        # What comes after `finished` is our own fallback run, which decides nothing.
        if not self.finished:
            between = events.StageEvent(event="stage", stage="done" if self._has_begun else "start")
            self.errors.append(RunError(event, self._step or between, is_fatal=is_fatal))
        self._step = None

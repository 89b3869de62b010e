"""Cuts a failing model down to its culprit, and proves a minimal script for it."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from edgetriage.evidence.rerun import Culprit
from edgetriage.sandbox.attempt import Attempt, Kind
from edgetriage.sandbox.events import GraphEvent, OriginsEvent
from edgetriage.sandbox.search.narrowing import Narrowing, Operators
from edgetriage.sandbox.search.symptom import Symptom
from edgetriage.sandbox.session import SandboxSession
from edgetriage.script import Snippet

MOST_CULPRITS = 8
# Lets the probe that is under way at the deadline end, so that its result is not lost.
_GRACE_SECONDS = 60
_ONLY_WHOLE = "I can name no operator, because the graph passes when I run it outside the script."


class OutOfTime(Exception):
    """The search has used up its time, or lost its sandbox."""


@dataclass(frozen=True)
class SearchResult:
    symptom: Symptom
    culprit: Culprit | None = None
    minimal: str | None = None
    avoidable: tuple[tuple[str, ...], ...] = ()
    """Sets of operators without which the backend at fault may leave the culprit alone."""
    note: str = ""
    """How far it got, if it has no culprit."""
    lowerings: int = 0
    test: str | None = None


class Search(ABC):
    """One search, in the session whose last attempt showed the symptom on that case.

    The guest makes each cut. A project's subclass says what to hand over for the one that is found.
    """

    def __init__(
        self,
        session: SandboxSession,
        snippet: Snippet,
        symptom: Symptom,
        case: int,
        progress: Callable[[str], None],
    ) -> None:
        self.session, self.snippet, self.symptom, self.progress = (
            session,
            snippet,
            symptom,
            progress,
        )
        self.cut: dict[str, Any] = {"case": case, "operators": None, "dynamic": False}
        """What has been narrowed so far, which every request starts from."""
        self.cut["run"] = symptom.needs_a_run
        self._deadline = time.monotonic() + session.limits.search_seconds
        self._failing: dict[str, Attempt | None] = {}
        self._lowerings = 0
        self._narrowing: Narrowing | None = None

    @abstractmethod
    def describe(self) -> SearchResult:
        """The culprit, and what is handed over, once `cut` has few enough operators."""

    def find(self, graph: GraphEvent) -> SearchResult:
        found = self.narrow_operators(graph)
        if found and len(found) <= MOST_CULPRITS:
            return self.describe()
        note = f"No single operator is at fault.{_extent(found, graph)}" if found else _ONLY_WHOLE
        return SearchResult(self.symptom, note=note if graph.operators else "")

    def run(self) -> SearchResult:
        self.session.allow(self.session.limits.search_seconds + _GRACE_SECONDS)
        if not self.session.holds_graphs:  # It crashed.
            self.session.attempt(self.snippet.code, stop_before=self.cut["case"])
        if (graph := self.ask("count", GraphEvent)) is None:
            return SearchResult(self.symptom)
        try:
            result = self.find(graph)
        except OutOfTime:
            note = f"The search for the operator ran out of time after {self._lowerings} cuts."
            smallest = self._narrowing.smallest if self._narrowing else None
            result = SearchResult(self.symptom, note=note + _extent(smallest, graph))
        return replace(result, lowerings=self._lowerings)

    def narrow_operators(self, graph: GraphEvent) -> Operators | None:
        if not graph.operators:
            return None
        # Fixed sizes make for a plainer script, where the fault shows with them.
        if graph.dynamic and not self.failing(operators=tuple(range(graph.operators))):
            self.cut["dynamic"] = True
        self._narrowing = Narrowing(
            graph.operators, lambda some: bool(self.failing(operators=some))
        )
        self.cut["operators"] = found = self._narrowing.run()
        return found

    def failing(self, **changes: Any) -> Attempt | None:
        """The probe of the cut with these changes, if it shows the symptom."""
        cut = self.cut | changes
        if (key := repr(sorted(cut.items()))) not in self._failing:
            if time.monotonic() > self._deadline:
                raise OutOfTime
            self.progress(f"Looking for the faulty operator: cut {self._lowerings + 1}")
            probe = self.probe(**changes)
            if not self.session.holds_graphs:
                raise OutOfTime
            self._failing[key] = probe if self.symptom.is_in(probe) else None
        return self._failing[key]

    def probe(self, **request: Any) -> Attempt:
        self._lowerings += 1
        return self.session.ask(do="probe", **(self.cut | request))

    def ask(self, do: str, kind: type[Kind]) -> Kind | None:
        return next(iter(self.session.ask(do=do, **self.cut).all_of(kind)), None)

    def locate(self, backend: str) -> Culprit | None:
        """The culprit, with its place in the script."""
        if (located := self.ask("locate", OriginsEvent)) is None:
            return None
        *earlier, origin = located.origins
        line, code = self.snippet.line_as_pasted(origin.line) if origin.line else (None, "")
        return Culprit(
            operator=origin.operator,
            module=origin.module,
            line=line,
            backend=backend,
            symptom=self.symptom.kind,
            stage=self.symptom.stage,
            code=code,
            together_with=tuple(other.operator for other in earlier),
        )

    def fails_again(self, source: str) -> bool:
        """Whether it fails by itself, as it will for whoever runs it, and not just in our calls."""
        attempt = self.session.attempt(source)
        fatal = [error for error in attempt.errors if error.is_fatal]
        if self.symptom.kind == "wrong-output":
            is_wrong = any(result.wrong for result in attempt.results)
            return is_wrong and any(error.event.cause == "check" for error in fatal)
        return self.symptom in map(Symptom.of_error, fatal)


def tolerance_for(probe: Attempt, *, is_coarse: bool) -> float:
    """An absolute tolerance that the fault passes, and rounding does not."""
    quarter = (probe.difference or 1) / 4
    return quarter if is_coarse else min(quarter, 1e-3)


def _extent(operators: Operators | None, graph: GraphEvent) -> str:
    if not operators:
        return ""
    first, last = operators[0] + 1, operators[-1] + 1
    return f" Operators {first} to {last} of {graph.operators} fail by themselves."

"""Cuts a failing graph down to its culprit, and proves a minimal script for it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from edgetriage.evidence.rerun import Culprit
from edgetriage.sandbox import events
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.culprit.minimal import call_text, minimal_scripts
from edgetriage.sandbox.culprit.narrowing import Narrowing, Operators
from edgetriage.sandbox.culprit.symptom import Symptom, is_sound
from edgetriage.sandbox.session import SandboxSession
from edgetriage.script import Snippet

Answer = TypeVar("Answer")

_MOST_CULPRITS = 8
# Lets the lowering that is under way at the deadline end, so that its result is not lost.
_GRACE_SECONDS = 60
_ONLY_WHOLE = (
    "The fault did not show in the graph once that was taken out of the script, with fixed sizes "
    "and no state, so no operator is named."
)


class OutOfTime(Exception):
    """The search has used up its time, or lost its sandbox."""


@dataclass(frozen=True)
class SearchResult:
    symptom: Symptom
    culprit: Culprit | None = None
    minimal: str | None = None
    xnnpack_targets: tuple[tuple[str, ...], ...] = ()
    """Sets of partitioner configs without which XNNPACK may leave the culprit alone."""
    note: str = ""
    """How far it got, if it has no culprit."""
    lowerings: int = 0


class Search:
    """One search, in the session whose last attempt showed the symptom on that case."""

    def __init__(
        self, session: SandboxSession, symptom: Symptom, case: int, progress: Callable[[str], None]
    ) -> None:
        self._session, self._symptom, self._case, self._progress = session, symptom, case, progress
        self._deadline = time.monotonic() + session.limits.search_seconds
        self._failing: dict[Operators, Attempt] = {}
        self._lowerings = 0

    def run(self, snippet: Snippet, rerun_to_the_case: Callable[[], object]) -> SearchResult:
        self._session.allow(self._session.limits.search_seconds + _GRACE_SECONDS)
        if not self._session.holds_graphs:  # It crashed.
            rerun_to_the_case()
        graph = self._ask("count", (), events.GraphEvent)
        if graph is None or not graph.operators:
            return SearchResult(self._symptom)
        narrowing = Narrowing(graph.operators, self._fails)
        try:
            found = narrowing.run()
        except OutOfTime:
            note = f"The search for the operator ran out of time after {self._lowerings} lowerings."
            result = SearchResult(self._symptom, note=note + _extent(narrowing.smallest, graph))
        else:
            if found and len(found) <= _MOST_CULPRITS:
                result = self._describe(found, snippet)
            else:
                note = (
                    f"No single operator is at fault.{_extent(found, graph)}"
                    if found
                    else _ONLY_WHOLE
                )
                result = SearchResult(self._symptom, note=note)
        return replace(result, lowerings=self._lowerings)

    def _fails(self, operators: Operators) -> bool:
        if time.monotonic() > self._deadline:
            raise OutOfTime
        self._progress(f"Looking for the faulty operator: lowering {len(operators)} of them")
        probe = self._probe(operators, delegate=True, run=self._symptom.stage != "lower")
        if not self._session.holds_graphs:
            raise OutOfTime
        if self._symptom.is_in(probe):
            self._failing[operators] = probe
        return operators in self._failing

    def _probe(self, operators: Operators, *, delegate: bool, run: bool) -> Attempt:
        self._lowerings += 1
        return self._session.ask(
            do="probe", case=self._case, operators=operators, delegate=delegate, run=run
        )

    def _ask(self, do: str, operators: Operators, kind: type[Answer]) -> Answer | None:
        answer = self._session.ask(do=do, case=self._case, operators=operators).answer
        return answer if isinstance(answer, kind) else None

    def _describe(self, found: Operators, snippet: Snippet) -> SearchResult:
        located = self._ask("locate", found, events.OriginsEvent)
        if located is None:
            return SearchResult(self._symptom)
        *earlier, origin = located.origins
        probe, recipe = self._failing[found], self._ask("recipe", found, events.RecipeEvent)
        backend = _backend(probe, recipe)
        without = self._probe(found, delegate=False, run=True) if backend != "portable" else probe
        portable_is_right = is_sound(without) and bool(without.compared)
        backend = "portable" if self._symptom.is_in(without) else backend
        can_avoid = backend == "xnnpack" and portable_is_right
        targets = self._ask("targets", found, events.TargetsEvent) if can_avoid else None
        line, code = snippet.line_as_pasted(origin.line) if origin.line else (None, "")
        culprit = Culprit(
            operator=origin.operator,
            module=origin.module,
            line=line,
            backend=backend,
            symptom=self._symptom.kind,
            stage=self._symptom.stage,
            code=code,
            call=call_text(recipe, origin.operator) if recipe else "",
            together_with=tuple(other.operator for other in earlier),
            portable_is_right=portable_is_right,
        )
        minimal = self._minimal(recipe, probe) if recipe else None
        return SearchResult(self._symptom, culprit, minimal, targets.choices if targets else ())

    def _minimal(self, recipe: events.RecipeEvent, probe: Attempt) -> str | None:
        """The first script that fails in the same way in a process of its own."""
        self._progress("Checking a minimal script")
        is_coarse = any(result.reference == "quantized" for result in probe.results) or any(
            tensor.dtype.endswith("float16") for tensor in recipe.tensors
        )
        quarter = (probe.difference or 1) / 4
        for script in minimal_scripts(
            recipe, self._symptom, quarter if is_coarse else min(quarter, 1e-3)
        ):
            if fails_again(self._session.attempt(script), self._symptom):
                return script
        return None


def fails_again(attempt: Attempt, symptom: Symptom) -> bool:
    """Whether a minimal script shows the symptom, and also ends in an error for whoever runs it."""
    return symptom.is_in(attempt) and any(error.is_fatal for error in attempt.errors)


def _backend(probe: Attempt, recipe: events.RecipeEvent | None) -> str:
    """The delegate that took the part, or the partitioner that failed on it."""
    names = probe.program.delegates if probe.program else recipe.partitioners if recipe else ()
    known = ("xnnpack", "vulkan", "coreml", "qnn", "mps", "openvino")
    if not names:
        return "portable"
    return next((name for name in known if names[0].lower().startswith(name)), "delegate")


def _extent(operators: Operators | None, graph: events.GraphEvent) -> str:
    if not operators:
        return ""
    first, last = operators[0] + 1, operators[-1] + 1
    return f" Operators {first} to {last} of {graph.operators} fail by themselves."

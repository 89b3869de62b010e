"""Cuts a failing graph down to its culprit, and proves a minimal script for it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from edgetriage.evidence.rerun import Culprit
from edgetriage.sandbox import events
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.culprit.minimal import MinimalScript, call_text, minimal_scripts
from edgetriage.sandbox.culprit.narrowing import Narrowing, Operators
from edgetriage.sandbox.culprit.regression_test import regression_tests
from edgetriage.sandbox.culprit.symptom import Symptom, passes
from edgetriage.sandbox.session import SandboxSession
from edgetriage.script import Snippet

Answer = TypeVar("Answer")

_MOST_CULPRITS = 8
# Lets the lowering that is under way at the deadline end, so that its result is not lost.
_GRACE_SECONDS = 60
_ONLY_WHOLE = (
    "Taken out of the script, with any state passed in as inputs, the graph does not fail, so no "
    "operator is named."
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
    test: str | None = None


class Search:
    """One search, in the session whose last attempt showed the symptom on that case."""

    def __init__(
        self, session: SandboxSession, symptom: Symptom, case: int, progress: Callable[[str], None]
    ) -> None:
        self._session, self._symptom, self._case, self._progress = session, symptom, case, progress
        self._deadline = time.monotonic() + session.limits.search_seconds
        self._failing: dict[Operators, Attempt] = {}
        self._lowerings = 0
        self._dynamic = False

    def run(self, snippet: Snippet, rerun_to_the_case: Callable[[], object]) -> SearchResult:
        self._session.allow(self._session.limits.search_seconds + _GRACE_SECONDS)
        if not self._session.holds_graphs:  # It crashed.
            rerun_to_the_case()
        graph = self._ask("count", (), events.GraphEvent)
        if graph is None or not graph.operators:
            return SearchResult(self._symptom)
        narrowing = Narrowing(graph.operators, self._fails)
        try:
            # Fixed sizes make for a plainer script, where the fault shows with them.
            self._dynamic = graph.dynamic and not self._fails(tuple(range(graph.operators)))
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
            do="probe",
            case=self._case,
            operators=operators,
            dynamic=self._dynamic,
            delegate=delegate,
            run=run,
        )

    def _ask(self, do: str, operators: Operators, kind: type[Answer]) -> Answer | None:
        request = {"case": self._case, "operators": operators, "dynamic": self._dynamic}
        answer = self._session.ask(do=do, **request).answer
        return answer if isinstance(answer, kind) else None

    def _describe(self, found: Operators, snippet: Snippet) -> SearchResult:
        located = self._ask("locate", found, events.OriginsEvent)
        if located is None:
            return SearchResult(self._symptom)
        *earlier, origin = located.origins
        probe, recipe = self._failing[found], self._ask("recipe", found, events.RecipeEvent)
        backend = _backend(probe, recipe)
        without = self._probe(found, delegate=False, run=True) if backend != "portable" else probe
        portable_is_right = passes(without) and bool(without.compared)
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
        return SearchResult(
            self._symptom,
            culprit,
            minimal.text if minimal else None,
            targets.choices if targets else (),
            test=self._test(minimal, culprit) if minimal else None,
        )

    def _test(self, minimal: MinimalScript, culprit: Culprit) -> str | None:
        self._progress("Checking a regression test")
        tests = regression_tests(minimal, culprit)
        return next((test for test in tests if self._fails_again(test)), None)

    def _minimal(self, recipe: events.RecipeEvent, probe: Attempt) -> MinimalScript | None:
        """The first script that fails in the same way in a process of its own."""
        self._progress("Checking a minimal script")
        is_coarse = any(result.reference == "quantized" for result in probe.results) or any(
            tensor.dtype.endswith("float16") for tensor in recipe.tensors
        )
        quarter = (probe.difference or 1) / 4
        for script in minimal_scripts(
            recipe, self._symptom, quarter if is_coarse else min(quarter, 1e-3)
        ):
            if self._fails_again(script.text):
                return script
        return None

    def _fails_again(self, source: str) -> bool:
        """Whether it fails by itself, as it will for whoever runs it, and not just in our calls."""
        attempt = self._session.attempt(source)
        fatal = [error for error in attempt.errors if error.is_fatal]
        if self._symptom.kind == "wrong-output":
            is_wrong = any(result.wrong and result.call == "script" for result in attempt.results)
            return is_wrong and any(error.event.cause == "check" for error in fatal)
        return self._symptom in map(Symptom.of_error, fatal)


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

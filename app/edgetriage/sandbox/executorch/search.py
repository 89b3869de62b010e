"""Says whether a faulty operator is its delegate's or the kernel's, and writes scripts for it."""

from dataclasses import replace

from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.executorch.backends import backend_named
from edgetriage.sandbox.executorch.events import RecipeEvent, TargetsEvent
from edgetriage.sandbox.executorch.minimal import MinimalScript, minimal_scripts
from edgetriage.sandbox.executorch.regression_test import regression_tests
from edgetriage.sandbox.pytorch.script_text import call_text
from edgetriage.sandbox.search.search import Search, SearchResult, tolerance_for
from edgetriage.sandbox.search.symptom import passes


class ExecutorchSearch(Search):
    def describe(self) -> SearchResult:
        probe, culprit = self.failing(), self.locate("portable")
        if probe is None or culprit is None or culprit.operator is None:
            return SearchResult(self.symptom)
        recipe = self.ask("recipe", RecipeEvent)
        # The delegate that took the part, or the partitioner that failed on it.
        names = probe.program.delegates if probe.program else recipe.partitioners if recipe else ()
        without = self.probe(delegate=False, run=True) if names else probe
        is_the_delegates = bool(names) and not self.symptom.is_in(without)
        backend = backend_named(names[0]) if is_the_delegates else None
        portable_is_right = passes(without) and bool(without.compared)
        targets = self.ask("targets", TargetsEvent) if backend and portable_is_right else None
        minimal = self._minimal(recipe, probe) if recipe else None
        self.progress("Checking a regression test")
        tests = regression_tests(minimal, culprit.operator, backend) if minimal else ()
        culprit = replace(
            culprit,
            backend=backend.name if backend else "delegate" if is_the_delegates else "portable",
            backend_title=backend.title if backend else "",
            call=call_text(recipe, culprit.operator) if recipe else "",
            portable_is_right=portable_is_right,
        )
        return SearchResult(
            self.symptom,
            culprit,
            minimal.text if minimal else None,
            targets.choices if targets else (),
            test=next(filter(self.fails_again, tests), None),
        )

    def _minimal(self, recipe: RecipeEvent, probe: Attempt) -> MinimalScript | None:
        """The first script that fails in the same way in a process of its own."""
        self.progress("Checking a minimal script")
        backends = filter(None, map(backend_named, recipe.partitioners))
        dtypes = [*(tensor.dtype for tensor in recipe.tensors), *(one.dtype for one in backends)]
        is_quantized = any(result.reference == "quantized" for result in probe.results)
        is_coarse = is_quantized or any(dtype.endswith("float16") for dtype in dtypes)
        tolerance = tolerance_for(probe, is_coarse=is_coarse)
        scripts = minimal_scripts(recipe, self.symptom, tolerance, self.snippet.code)
        return next((script for script in scripts if self.fails_again(script.text)), None)

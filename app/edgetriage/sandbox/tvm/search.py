"""Cuts the pipeline to the faulty pass, and then the model to the faulty operator."""

from dataclasses import replace

from edgetriage.evidence.rerun import Culprit
from edgetriage.sandbox.attempt import Attempt
from edgetriage.sandbox.events import GraphEvent
from edgetriage.sandbox.search.narrowing import Narrowing
from edgetriage.sandbox.search.search import MOST_CULPRITS, Search, SearchResult, tolerance_for
from edgetriage.sandbox.tvm.events import PassesEvent, RecipeEvent
from edgetriage.sandbox.tvm.minimal import call_text, minimal_scripts

_BACKEND = "llvm"


class TvmSearch(Search):
    def find(self, graph: GraphEvent) -> SearchResult:
        symptom = self.symptom
        is_wrong = symptom.kind == "wrong-output"
        self.cut |= {"passes": (), "stage": symptom.stage, "exact": is_wrong}
        if graph.passes and symptom.stage != "import" and not self.failing():
            narrowing = Narrowing(graph.passes, lambda some: bool(self.failing(passes=some)))
            self.cut["passes"] = narrowing.run()
            if self.cut["passes"] is None:
                note = (
                    "I can name no pass, because they succeed when I run them outside the script."
                )
                return SearchResult(symptom, note=note)
        result = super().find(graph)
        if result.culprit or not (self.cut["passes"] or symptom.stage == "build"):
            return result
        if len(self.cut["operators"] or ()) > MOST_CULPRITS:
            self.cut["operators"] = None
        whole = self.describe()
        return whole if whole.culprit else result

    def describe(self) -> SearchResult:
        probe = self.failing()
        culprit = self.locate(_BACKEND) if self.cut["operators"] else None
        if probe is None or (culprit := self._with_pass(culprit)) is None:
            return SearchResult(self.symptom)
        if (recipe := self.ask("recipe", RecipeEvent)) is None:
            return SearchResult(self.symptom, culprit)
        culprit = replace(
            culprit, call=call_text(recipe, culprit.operator) if culprit.operator else ""
        )
        self.progress("Checking a minimal script")
        scripts = minimal_scripts(recipe, self.symptom, _tolerance(recipe, probe))
        minimal = next((script for script in scripts if self.fails_again(script.text)), None)
        if minimal is None:
            return SearchResult(self.symptom, culprit)
        self.progress("Checking a regression test")
        test = minimal.as_test(" ".join(filter(None, [culprit.compiler_pass, culprit.operator])))
        return SearchResult(
            self.symptom, culprit, minimal.text, test=test if self.fails_again(test) else None
        )

    def _with_pass(self, culprit: Culprit | None) -> Culprit | None:
        """Names the pass that raises, or else the last of those without which all is well."""
        kept = self.ask("passes", PassesEvent) if self.cut["passes"] else None
        names = [one.name for one in kept.passes] if kept else []
        if self.symptom.stage in ("transform", "build"):
            raised_in = [error.step.within for error in self.probe(traced=True).errors]
            names += [name for name in raised_in[:1] if name and [name] != names[-1:]]
        names = [name for name in names if name != "_pipeline" or name == names[-1]]
        if not names:
            return culprit
        if culprit is None:
            number = kept.passes[-1].line if kept else None
            line, code = self.snippet.line_as_pasted(number) if number else (None, "")
            culprit = Culprit(None, "", line, _BACKEND, self.symptom.kind, self.symptom.stage, code)
        return replace(culprit, compiler_pass=names[-1], after_passes=tuple(names[:-1]))


def _tolerance(recipe: RecipeEvent, probe: Attempt) -> float:
    return tolerance_for(probe, is_coarse="float16" in recipe.model_dump_json())

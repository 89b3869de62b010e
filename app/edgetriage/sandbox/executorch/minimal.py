"""Writes a script that lowers and runs a part of a graph as the reporter's did the whole."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from edgetriage.sandbox.executorch.api import API, imports_for
from edgetriage.sandbox.executorch.backends import Backend, backend_named
from edgetriage.sandbox.executorch.events import RecipeEvent
from edgetriage.sandbox.pytorch.script_text import export_arguments, models_and_inputs
from edgetriage.sandbox.search.code import lines_behind
from edgetriage.sandbox.search.symptom import Symptom
from edgetriage.script.syntax import calls, last_name, parse, source

_SCRIPT = """\
import torch
{imports}

torch.manual_seed(0)


{model}


{steps}
"""


@dataclass(frozen=True)
class Partitioners:
    calls: tuple[str, ...]
    lines: tuple[str, ...] = ()
    """The imports and assignments that they need, where they are taken from the report."""
    is_usual: bool = True


@dataclass(frozen=True)
class MinimalScript:
    """A script in parts, so that a test can be made of them too."""

    recipe: RecipeEvent
    symptom: Symptom
    tolerance: float
    partitioners: Partitioners
    model: str
    inputs: tuple[str, ...]

    @property
    def backend(self) -> Backend | None:
        return next(map(backend_named, self.recipe.partitioners), None)

    @property
    def lowering(self) -> list[str]:
        recipe, partitioners = self.recipe, self.partitioners.calls
        function = "to_edge_transform_and_lower" if recipe.in_one_step else "to_edge"
        options = ", ".join(f"{name}={value}" for name, value in recipe.edge_options.items())
        config = f", compile_config=EdgeCompileConfig({options})" if options else ""
        if recipe.in_one_step and partitioners:
            edge = f"{function}(exported, partitioner=[{', '.join(partitioners)}]{config})"
        else:
            edge = f"{function}(exported{config})"
            edge += "".join(f".to_backend({call})" for call in partitioners)
        return [
            *(line for line in self.partitioners.lines if not _is_import(line)),
            f"exported = torch.export.export({export_arguments(recipe)})",
            f"edge = {edge}",
            "program = edge.to_executorch()",
        ]

    def running(self, path: str) -> list[str]:
        """Lines that run `program`, from a file if it can be, and check its output if need be."""
        if not self.symptom.needs_a_run:
            return []
        actual = "actual[0]" if len(self.recipe.outputs) == 1 else "actual"
        lines = [
            f'with open({path}, "wb") as file:',
            "    file.write(program.buffer)",
            "loaded = Runtime.get().load_program(file.name)",
            'actual = loaded.load_method("forward").execute(inputs)',
        ]
        if self.backend and self.backend.runner == "reference-model":
            call = "    actual = program.exported_program().module()(*inputs)"
            actual, lines = "actual", ["with TosaReferenceModelDispatch():", call]
        check = f"torch.testing.assert_close({actual}, model(*inputs), {self.tolerances})"
        return lines + [check] * (self.symptom.kind == "wrong-output")

    def imports_for(self, steps: list[str]) -> list[str]:
        code = "\n".join(steps)
        theirs = self.partitioners.lines if any(c in code for c in self.partitioners.calls) else ()
        return list(dict.fromkeys([*filter(_is_import, theirs), *imports_for(code)]))

    @property
    def tolerances(self) -> str:
        return f"rtol=1e-3, atol={self.tolerance:.1g}"

    @property
    def text(self) -> str:
        steps = [*self.inputs, *self.lowering, *self.running('"minimal.pte"')]
        imports = "\n".join(self.imports_for(steps))
        return _SCRIPT.format(imports=imports, model=self.model, steps="\n".join(steps))


def minimal_scripts(
    recipe: RecipeEvent, symptom: Symptom, tolerance: float, script: str = ""
) -> Iterator[MinimalScript]:
    """Scripts for the part, from the plainest to the one most like the reporter's `script`."""
    ways = _partitioners(recipe, script)
    for (model, inputs), partitioners in product(models_and_inputs(recipe), ways):
        yield MinimalScript(recipe, symptom, tolerance, partitioners, model, inputs)


def _partitioners(recipe: RecipeEvent, script: str) -> list[Partitioners]:
    """With their usual settings, and then with the reporter's."""
    ways, usual = [], []
    for name in recipe.partitioners:
        backend = backend_named(name)
        usual.append(
            backend.partitioner if backend and backend.partitioner_class == name else f"{name}()"
        )
    if all(name in API.member_modules for name in recipe.partitioners):
        ways.append(Partitioners(tuple(usual)))
    tree = parse(script) or ast.Module([], [])
    sites = {last_name(call.func): call for call in calls(tree)}
    found = [sites[name] for name in recipe.partitioners if name in sites]
    behind = [lines_behind(call, tree) for call in found]
    has_settings = any(call.args or call.keywords for call in found)
    if len(found) == len(usual) and None not in behind and (has_settings or not ways):
        lines = dict.fromkeys(line for needed in behind for line in needed or ())
        ways.append(Partitioners(tuple(map(source, found)), tuple(lines), is_usual=False))
    return ways


def _is_import(line: str) -> bool:
    return line.startswith(("import ", "from "))

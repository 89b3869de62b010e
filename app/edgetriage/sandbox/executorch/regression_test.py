"""Turns a minimal script into a test, in the form that ExecuTorch's own tests have."""

import re
import textwrap
from collections.abc import Iterator

from edgetriage.sandbox.executorch.api import API
from edgetriage.sandbox.executorch.backends import Backend
from edgetriage.sandbox.executorch.minimal import MinimalScript
from edgetriage.sandbox.pytorch.script_text import export_arguments

_TEST = """\
{standard}import unittest

import torch
{imports}


{model}


class Test{title}(unittest.TestCase):
    def test_{name}(self):
        torch.manual_seed(0)
{steps}


if __name__ == "__main__":
    unittest.main()
"""


def regression_tests(
    minimal: MinimalScript, operator: str, backend: Backend | None
) -> Iterator[str]:
    """The forms that may show the fault, the one of the faulty backend's own tests first."""
    name = re.sub(r"[^a-z0-9]+", "_", "".join(operator.lower().split(".")[1:2])).strip("_")
    running = minimal.running('f"{folder}/model.pte"')
    if any("{folder}" in line for line in running):
        running = ["folder = tempfile.mkdtemp()", *running]

    def test(steps: list[str], *imports: str) -> str:
        return _TEST.format(
            standard="import tempfile\n" * any("tempfile" in step for step in steps),
            imports="\n".join([*imports, *minimal.imports_for(steps)]),
            model=minimal.model,
            title=name.title().replace("_", "") or "Operator",
            name=name or "operator",
            steps=textwrap.indent("\n".join([*minimal.inputs, *steps]), " " * 8),
        )

    if backend and backend.tester and minimal.partitioners.is_usual:
        module, _, tester = backend.tester.rpartition(".")
        for steps in _with_tester(tester, minimal, running):
            is_imported = tester in API.member_modules
            yield test(steps, *[f"from {module} import {tester}"] * (not is_imported))
    yield test([*minimal.lowering, *running])


def _with_tester(tester: str, minimal: MinimalScript, running: list[str]) -> Iterator[list[str]]:
    if "Pipeline" in tester:  # Arm's, which run every stage themselves.
        yield [f"{tester}(model, inputs, aten_op=[], exir_op=[], {minimal.tolerances}).run()"]
        return

    def pipeline(start: str, *last: str) -> list[str]:
        in_one_step = minimal.recipe.in_one_step
        lowering = (
            ["to_edge_transform_and_lower()"] if in_one_step else ["to_edge()", "partition()"]
        )
        stages = (f"    .{stage}" for stage in ["export()", *lowering, "to_executorch()", *last])
        return [f"{start}(", f"    {tester}({export_arguments(minimal.recipe)})", *stages, ")"]

    comparison = f"run_method_and_compare_outputs(inputs=inputs, {minimal.tolerances})"
    can_run = minimal.backend and minimal.backend.runner
    yield pipeline("", "serialize()", comparison) if can_run else pipeline("")
    if running:  # A `Tester` itself loads only from memory.
        yield [*pipeline("program = ", "get_artifact()"), *running]

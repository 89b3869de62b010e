"""Turns a minimal script into a test, in the form that ExecuTorch's own tests have."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from edgetriage.evidence.rerun import Culprit
from edgetriage.sandbox.culprit.minimal import RUNTIME_IMPORT, MinimalScript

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
_TESTER_IMPORT = "from executorch.backends.xnnpack.test.tester import Tester"


def regression_tests(minimal: MinimalScript, culprit: Culprit) -> Iterator[str]:
    """The forms that may show the fault, the most usual first."""
    name = re.sub(r"[^a-z0-9]+", "_", "".join(culprit.operator.lower().split(".")[1:2])).strip("_")
    from_a_file = minimal.running('f"{folder}/model.pte"')
    if from_a_file:
        from_a_file = ["folder = tempfile.mkdtemp()", *from_a_file]

    def test(imports: Sequence[str], steps: Sequence[str]) -> str:
        return _TEST.format(
            standard="import tempfile\n" * any("tempfile" in step for step in steps),
            imports="\n".join(imports),
            model=minimal.model,
            title=name.title().replace("_", "") or "Operator",
            name=name or "operator",
            steps=textwrap.indent("\n".join([*minimal.inputs, *steps]), " " * 8),
        )

    if culprit.backend == "xnnpack":
        in_one_step = minimal.recipe.in_one_step
        lowering = (
            ["to_edge_transform_and_lower()"] if in_one_step else ["to_edge()", "partition()"]
        )
        stages = ["export()", *lowering, "to_executorch()"]
        comparison = f"run_method_and_compare_outputs(inputs=inputs, {minimal.tolerances})"
        yield test([_TESTER_IMPORT], _pipeline("", minimal, [*stages, "serialize()", comparison]))
        if from_a_file:  # A `Tester` itself loads only from memory.
            pipeline = _pipeline("program = ", minimal, [*stages, "get_artifact()"])
            yield test([_TESTER_IMPORT, RUNTIME_IMPORT], [*pipeline, *from_a_file])
    yield test(minimal.imports, [*minimal.lowering, *from_a_file])


def _pipeline(start: str, minimal: MinimalScript, stages: Sequence[str]) -> list[str]:
    calls = (f"    .{stage}" for stage in stages)
    return [f"{start}(", f"    Tester({minimal.export_arguments})", *calls, ")"]

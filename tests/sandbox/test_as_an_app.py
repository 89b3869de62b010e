"""Faults that one call on the example inputs does not show."""

import pytest

from edgetriage.sandbox.executorch.minimal import minimal_scripts
from edgetriage.sandbox.executorch.regression_test import regression_tests
from edgetriage.sandbox.runtimes.catalogue import named
from edgetriage.sandbox.search.symptom import WRONG_OUTPUT
from tests.sandbox.needs import installed, require_current_release
from tests.sandbox.scripts import IMPORTS, LOAD, XNNPACK, model

require_current_release()
pytestmark = pytest.mark.slow
WRONG = "The output of my ExecuTorch model is wrong."


def lowered(inputs, shapes=None, then=""):
    exported = f"export(Model().eval(), ({inputs},), dynamic_shapes={shapes})"
    return f"from torch.export import Dim\nprogram = to_edge({exported}){then}.to_executorch()\n"


def wrong_where(condition):
    """An expression that the export computes wrongly where the tensor `condition` is true."""
    return f"x + ({condition}) * torch.compiler.is_exporting()"


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("x.sum() == 3", "its smallest size, [3]"),
        ("x.sum() == 20", "its largest size, [20]"),
        ("x.sum() == 11", "an odd size, [11]"),
    ],
)
def test_a_dynamic_program_runs_at_three_more_sizes(rerun_on, condition, words):
    script = model(wrong_where(condition)) + lowered("torch.ones(4)", "[[Dim('n', min=3, max=20)]]")
    result, text = rerun_on(script, prose=WRONG)
    assert (result.outcome, words in text) == ("output-mismatch", True)


def test_sizes_that_depend_on_each_other_change_together(rerun_on):
    script = model("x.repeat(2) + y", "x, y") + "n = torch.export.Dim('n', max=9)\n"
    result, _ = rerun_on(script + lowered("torch.randn(4), torch.randn(8)", "[[n], [2 * n]]"))
    assert result.runs[0].matches.endswith("the shapes [1], [2], [5] and [9]")


def test_a_size_that_the_model_refuses_is_no_fault(rerun_on):
    script = model("x.diff().max()") + lowered("torch.randn(6)", "[[Dim.AUTO]]")
    assert rerun_on(script)[0].outcome == "not-reproduced"


def test_a_bound_that_is_too_large_to_try_is_named(rerun_on):
    script = model("x.T @ x") + lowered("torch.randn(4, 512)", "[{0: Dim('n', max=50_000)}]")
    result, text = rerun_on(script)
    assert (result.outcome, result.verdict.kind) == ("not-reproduced", "not-reproduced")
    assert "Not tried: the largest size that the export allows" in text


DROPS_A_DYNAMIC_RELU = """
from executorch.exir.pass_base import ExportPass
class Drops(ExportPass):
    def call_operator(self, op, args, *rest):
        if "relu" in str(op) and isinstance(args[0].data.shape[0], torch.SymInt):
            return args[0]
        return super().call_operator(op, args, *rest)
"""


def test_a_fault_that_needs_dynamic_sizes_gets_its_operator(rerun_on):
    script = model("(x.reshape(x.shape[0] * 2) - 1).relu().exp()") + DROPS_A_DYNAMIC_RELU
    script += lowered("torch.randn(4, 2)", "[{0: Dim('n', max=12)}]", ".transform([Drops()])")
    assert rerun_on(script, prose=WRONG)[0].culprit.operator == "aten.relu.default"


def test_a_minimal_script_keeps_the_dynamic_sizes(session_on):
    session = session_on(named(installed(), "1.5.1"))
    script = model("x.reshape(x.shape[0] * 2).remainder(5)")
    attempt = session.attempt(
        script + lowered("-torch.ones(4, 2).long()", "[{0: Dim('n', max=12)}]")
    )
    case = attempt.results[1].case
    [recipe] = session.ask(do="recipe", case=case, operators=[0, 1], dynamic=True).others
    minimal = next(minimal_scripts(recipe, WRONG_OUTPUT, 1e-3))
    assert 'Dim("size", min=1, max=12)' in minimal.text
    for source in (
        minimal.text,
        *regression_tests(minimal, "aten.a.b", None),
    ):
        again = session.attempt(source)
        assert (again.mismatch.call, again.errors[0].event.cause) == ("script", "check")


def test_state_is_followed_to_the_operator_that_a_later_call_breaks(rerun_on):
    parts = "self.register_buffer('at', torch.zeros(2, dtype=torch.long))"
    script = model("(self.at.sub_(x) + 4).remainder(5) * 2", parts=parts)
    result, text = rerun_on(script + lowered("torch.tensor([2, 1])"), prose=WRONG)
    assert "That is on a third call" in text
    assert result.culprit.operator == "aten.remainder.Scalar"
    assert "unittest.TestCase" in result.test


@pytest.mark.parametrize("name", ["cache", "self.kept"])
def test_what_a_call_changes_is_compared_though_no_output_shows_it(rerun_on, name):
    parts = "self.register_buffer('kept', torch.zeros(2, dtype=torch.long))"
    script = model(f"({name}.copy_(x.remainder(5)), x + 1)[1]", "cache, x", parts)
    result, _ = rerun_on(script + lowered("torch.tensor([0, 0]), torch.tensor([-7, 3])"))
    assert (result.runs[0].differs_in, result.runs[0].worst) == (name[-5:].strip("."), ("3", "-2"))
    assert result.culprit.operator == "aten.remainder.Scalar"


def test_each_command_line_is_tried(rerun_on):
    script = "import sys\n" + model(wrong_where("sys.argv[1:] == ['--fast']"))
    prose = "`python export.py --exact` is fine, and `python export.py --fast` gives wrong output."
    result, text = rerun_on(script + lowered("torch.ones(2)"), prose=prose)
    assert (result.outcome, "with the command line `--fast`" in text) == ("output-mismatch", True)


@pytest.mark.parametrize("call", ["torch.ones(3)", "torch.ones(2).long()", "torch.ones(2, 1)", ""])
def test_a_call_that_does_not_fit_is_the_scripts_mistake_and_names_no_operator(rerun_on, call):
    script = model("x + x") + lowered("torch.ones(2)") + f"{LOAD}method.execute([{call}])"
    result, _ = rerun_on(script)
    assert (result.verdict.kind, result.culprit) == ("script-mistake", None)


def test_a_model_that_fails_without_executorch_is_the_scripts_mistake(rerun_on):
    result, text = rerun_on(IMPORTS + "export(torch.nn.Linear(4, 2), (torch.ones(3),))")
    assert result.verdict.kind == "script-mistake"
    assert "without ExecuTorch" in text


CONVOLUTION = (
    IMPORTS + "program = to_edge(export(torch.nn.Conv2d(16, 16, 3), (torch.ones(1, 16, 48, 48),)))"
)


def test_a_complaint_about_speed_is_measured(rerun_on):
    result, text = rerun_on(f"{CONVOLUTION}.to_executorch()", prose="ExecuTorch is very slow.")
    assert (result.timing.delegated_operators, result.timing.heaviest) == (
        0,
        ("aten::convolution",),
    )
    assert result.timing.delegated_ms is not None
    assert ("No operator is delegated" in text, result.is_conclusive) == (True, True)


def test_the_delegated_share_is_of_the_work(rerun_on):
    script = model("self.conv(x).cumsum(1)", parts="self.conv = torch.nn.Conv2d(16, 16, 3)")
    script += XNNPACK + lowered("torch.ones(1, 16, 8, 8)", then=".to_backend(XnnpackPartitioner())")
    timing = rerun_on(script, prose="ExecuTorch is very slow.")[0].timing
    assert (timing.delegated_operators, timing.operators, timing.heaviest) == (
        1,
        2,
        ("aten::cumsum",),
    )
    assert timing.delegated_share == pytest.approx(144 / 145)


def test_no_conclusion_is_drawn_about_what_was_not_tried(rerun_on):
    result, text = rerun_on(CONVOLUTION, prose="On Android, ExecuTorch uses too much memory.")
    assert (result.verdict.kind, result.timing) == ("not-reproduced", None)
    assert "Not tried: Android, which the report names; memory use" in text
    assert "sound" not in text

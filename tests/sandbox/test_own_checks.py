"""Scripts as contributors write them: tests, and scripts that compare for themselves."""

import pytest

from tests.parts import require
from tests.sandbox.needs import installed, require_current_release
from tests.sandbox.scripts import LOAD, STATIC_LINEAR, model

require_current_release()
pytestmark = pytest.mark.slow

REMAINDER = (
    model("x.remainder(5)")
    + f"""
def run(x):
    program = to_edge(export(Model(), (x,))).to_executorch()
    {LOAD.replace(chr(10), "; ")}return method.execute([x])[0]
"""
)
CHECK = "x = torch.tensor([{}]); assert torch.equal(run(x), x % 5)"


@pytest.fixture
def with_pytest():
    runtimes = [one for one in installed() if one.name == "1.5.1" and "pytest" in one.modules()]
    require(runtimes, "edgetriage runtimes add 1.5.1")
    return runtimes


@pytest.mark.parametrize(
    "test",
    [
        "def test_it():\n    {}",
        "class Case(unittest.TestCase):\n    def test_it(self):\n        {}",
        "class Case(unittest.TestCase):\n    def test_it(self):\n        {}\nunittest.main()",
        "class Case(unittest.TestCase):\n    @unittest.expectedFailure\n    def test_it(self):\n        {}",
        "def test_it(self):\n    with self.subTest():\n        {}",
    ],
)
def test_a_test_is_run(rerun_on, test):
    failing, passing = (rerun_on(REMAINDER + test.format(CHECK.format(n)))[0] for n in (-7, 7))
    assert (failing.outcome, failing.culprit.operator) == (
        "output-mismatch",
        "aten.remainder.Scalar",
    )
    if "expectedFailure" not in test:
        assert (passing.outcome, passing.runs[0].tests_passed) == ("not-reproduced", 1)


def test_pytests_parameters_and_fixtures_work(rerun_on, with_pytest):
    test = "@pytest.mark.xfail\n@pytest.mark.parametrize('n', [7, -7])\ndef test_it(n, tmp_path):\n    "
    result, _ = rerun_on(REMAINDER + test + CHECK.format("n"), runtimes=with_pytest)
    assert (result.outcome, result.runs[0].tests_passed) == ("output-mismatch", 1)


def test_a_skipped_test_is_no_pass(rerun_on):
    test = (
        "class Case(unittest.TestCase):\n    @unittest.skip('')\n    def test_it(self):\n        "
    )
    result, _ = rerun_on(REMAINDER + test + CHECK.format(-7))
    assert (result.outcome, result.verdict) == ("cannot-run-here", None)


def test_an_error_that_a_test_expects_is_no_failure(rerun_on):
    test = """class Case(unittest.TestCase):
    def test_it(self):
        with self.assertRaises(Exception):
            export(Model(), ("text",))
"""
    assert rerun_on(REMAINDER + test)[0].outcome == "not-reproduced"


def test_a_testers_check_of_the_graph_is_reproduced(rerun_on):
    test = """def test_it(self):
    tester = Tester(Model(), (torch.ones(2),)).export().to_edge_transform_and_lower()
    tester.check_count({"torch.ops.higher_order.executorch_call_delegate": 1})
"""
    result, text = rerun_on(model("x.cumsum(0)") + test, prose="This test fails on ExecuTorch.")
    assert (result.outcome, result.verdict.kind) == ("reproduced", "still-fails")
    assert "Its test fails." in text


@pytest.mark.parametrize(
    ("shown", "outcome"),
    [
        ("print((ours - theirs).abs().max())", "reproduced"),
        ("print(torch.allclose(ours, theirs))", "reproduced"),
        ("if ours[0] != theirs[0]:\n    raise RuntimeError('they differ')", "reproduced"),
        ("print(torch.allclose(ours, ours * 1.0001))", "not-reproduced"),
    ],
)
def test_a_gap_that_only_the_script_sees_is_no_all_clear(rerun_on, shown, outcome):
    script = model("(x - x.flip(0)).abs()") + "x = torch.arange(4.0)\n"
    script += "ours, theirs = to_edge(export(Model(), (x,))).exported_program().module()(x), x\n"
    result, _ = rerun_on(f"{script}Model()(x)\n{shown}", prose="ExecuTorch's output is wrong.")
    assert result.outcome == outcome


def test_a_check_against_another_model_is_no_fault_of_the_project(rerun_on):
    check = "torch.testing.assert_close(method.execute([x])[0], torch.nn.Linear(4, 2)(x))"
    script = f"{STATIC_LINEAR}{LOAD}x = torch.ones(27, 4)\n{check}"
    result, text = rerun_on(script, "AssertionError: Tensor-likes are not close!")
    assert (result.verdict.kind, "with another model" in text) == ("undecided", True)


def test_the_order_of_tied_values_is_no_fault(rerun_on):
    script = model("tuple(x.relu().topk(20))") + "export(Model(), (torch.randn(4, 32),))"
    assert rerun_on(script, prose="The output is wrong.")[0].outcome == "not-reproduced"

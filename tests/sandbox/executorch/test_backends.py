"""Healthy models and real faults on the backends besides XNNPACK."""

import pytest

from edgetriage.sandbox.executorch.backends import backend_named
from tests.sandbox.executorch.scripts import ETHOS_U_QUANTIZING, HEALTHY, computing, lowered
from tests.sandbox.needs import (
    require_backend,
    require_model_libraries,
    weekly_except,
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("backend", weekly_except(["tosa"], ["tosa", "openvino"]))
@pytest.mark.parametrize("name", weekly_except(["convolutions"], HEALTHY))
def test_a_healthy_model_runs_on_the_delegate_and_raises_no_alarm(rerun_on, backend, name):
    require_backend(backend)
    require_model_libraries("1.5.1")
    result, words = rerun_on(lowered(HEALTHY[name], backend))
    assert (result.outcome, result.reason) == ("not-reproduced", "")
    assert result.runs[0].delegates == (backend_named(backend).delegate,)
    assert "its output matches eager PyTorch" in words


@pytest.mark.parametrize("backend", weekly_except(["vulkan"], ["vulkan", "coreml", "ethos-u"]))
def test_a_program_that_only_lowers_is_no_pass(rerun_on, backend):
    require_backend("coreml" if backend == "vulkan" else backend)  # Vulkan needs no package.
    quantizing = ETHOS_U_QUANTIZING * (backend == "ethos-u")
    result, words = rerun_on(lowered(HEALTHY["convolutions"] + quantizing, backend))
    assert (result.outcome, result.verdict) == ("cannot-run-here", None)
    assert "**lowers, and was not run**" in words


@pytest.mark.parametrize(
    ("backend", "expression", "operator"),
    [
        ("tosa", "(torch.arange(8.0) + x.sign() / 2).round().relu()", "aten.round.default"),
        pytest.param(
            "openvino",
            "F.avg_pool2d(x.relu(), 3, 2, 1, ceil_mode=True)",
            "aten.avg_pool2d.default",
            marks=pytest.mark.weekly,
        ),
    ],
)
def test_wrong_values_get_their_operator_and_a_proven_way_round(
    rerun_on, backend, expression, operator
):
    require_backend(backend)
    result, _ = rerun_on(lowered(computing(expression), backend), prose="The output is wrong.")
    assert (result.outcome, result.culprit.operator, result.culprit.backend) == (
        "output-mismatch",
        operator,
        backend,
    )
    assert (result.fix.remedy, result.fix.verified) == ("off-delegate", True)
    assert backend_named(backend).tester.rpartition(".")[2] in result.test


def test_a_backend_that_is_missing_is_named_with_its_command(rerun_on):
    require_model_libraries("1.0.0")
    result, words = rerun_on(lowered(HEALTHY["norms"], "openvino"), releases=["1.0.0"])
    assert result.outcome == "cannot-run-here"
    assert "`edgetriage runtimes add 1.0.0 --backends openvino`" in words

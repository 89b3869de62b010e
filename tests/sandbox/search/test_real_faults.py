"""Real faults of ExecuTorch in the middle of real networks, and healthy networks."""

import json
from importlib.resources import files

import pytest

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.sandbox import Limits, rerun
from edgetriage.sandbox.runtimes.catalogue import named
from tests.sandbox.models import HEAD, HEALTHY, LOWER, TOKENS, healthy, with_fault
from tests.sandbox.needs import installed, require_model_libraries, weekly_except
from tests.sandbox.scripts import report

require_model_libraries("1.0.0", "1.5.1")
pytestmark = pytest.mark.slow
SOME = ["resnet18, int8", "attention with a cache"]


def rerun_of(script, log="", version="1.5.1", search_seconds=900, **options):
    thread = report(script, log, "The output of my ExecuTorch model is wrong.")
    limits = Limits(seconds=900, search_seconds=search_seconds)
    result = rerun(
        thread,
        diagnose(thread).diagnosis,
        shipped_knowledge(),
        version=version,
        limits=limits,
        **options,
    )
    return result, diagnose(thread, rerun=result).comment


@pytest.mark.usefixtures("shared_sandboxes")
def test_a_delegates_wrong_values_get_their_operator_and_a_proven_way_round():
    result, comment = rerun_of(with_fault('F.interpolate(x, scale_factor=1.7, mode="bilinear")'))
    culprit = result.to_json()["culprit"]
    assert [culprit[key] for key in ("operator", "module", "line", "backend")] == [
        "aten.upsample_bilinear2d.vec", "layer2.1", 8, "xnnpack",
    ]  # fmt: skip
    assert comment.startswith("**`aten.upsample_bilinear2d.vec` gives wrong values on XNNPACK; the")
    assert "[1.7, 1.7]" in result.minimal
    assert len(result.minimal.splitlines()) <= 30
    assert (result.releases.last_good, result.fix.remedy, result.fix.verified) == (
        None, "off-delegate", True,
    )  # fmt: skip


@pytest.mark.weekly
def test_a_kernels_regression_is_called_one():
    result, comment = rerun_of(with_fault("F.layer_norm(x + 3000, (8,))"))
    assert (result.culprit.operator, result.culprit.backend) == (
        "aten.layer_norm.default",
        "portable",
    )
    assert (result.releases.last_good, result.releases.first_bad) == ("1.0.0", "1.5.1")
    assert "This is a regression" in comment
    assert "`nan` in place of" in comment


@pytest.mark.weekly
def test_a_failure_in_lowering_gets_the_release_that_fixes_it():
    log = "IndexError: tuple index out of range"
    result, comment = rerun_of(with_fault("F.max_pool2d(x, 2)"), log, version="1.0.0")
    assert (result.outcome, result.culprit.operator) == ("reproduced", "aten.max_pool2d.default")
    assert "Runtime" not in result.minimal
    assert "**Verdict: fixed between 1.0.0 and 1.5.1**" in comment


def test_a_search_that_runs_out_of_time_says_so():
    script = with_fault('F.interpolate(x, scale_factor=1.7, mode="bilinear")')
    result, comment = rerun_of(script, search_seconds=0.1, runtimes=[named(installed(), "1.5.1")])
    assert (result.outcome, result.culprit, result.minimal) == ("output-mismatch", None, None)
    assert "ran out of time" in comment


@pytest.mark.parametrize("name", weekly_except(SOME, HEALTHY))
def test_a_healthy_model_raises_no_alarm(name):
    result, comment = rerun_of(healthy(name), runtimes=[named(installed(), "1.5.1")])
    assert (result.outcome, result.reason) == ("not-reproduced", "")
    assert ("says nothing about the accuracy" in comment) == bool(result.random_weights)
    assert ("the shapes" in result.runs[0].matches) == ("shapes =" in HEALTHY[name])


def test_no_architecture_is_invented_for_a_hub_model():
    model = "model = AutoModel.from_pretrained('someone/private-net')\n"
    result, _ = rerun_of(HEAD + model + TOKENS + LOWER)
    assert (result.outcome, result.missing) == ("cannot-run-here", ("`someone/private-net`",))


@pytest.mark.usefixtures("shared_sandboxes")
def test_the_demos_recording_is_what_a_rerun_gives(cli):
    samples = files("edgetriage.demo") / "samples"
    printed = cli("diagnose", samples / "wrong-upscaling.md", "--rerun", "--format", "json")[1]
    real, recorded = (
        json.loads(printed)["rerun"],
        json.loads((samples / "wrong-upscaling.json").read_text()),
    )
    assert (real["culprit"], real["minimal"]) == (recorded["culprit"], recorded["minimal"])

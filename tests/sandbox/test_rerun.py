"""Whole re-runs, on real ExecuTorch in real bubblewrap."""

import json

import pytest

from edgetriage.errors import InputError
from edgetriage.evidence.rerun import Rerun
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.limits import KB
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox import Limits, rerun, why_unavailable
from tests.reports import toy_knowledge
from tests.sandbox.needs import require_current_release, require_old_release
from tests.sandbox.scripts import IMPORTS, RESIZE_LOG, STATIC_LINEAR, report

PATIENT = Limits(seconds=900)


def rerun_of(thread, **options):
    """The re-run, and the comment that reports it."""
    result = rerun(
        thread, diagnose(thread).diagnosis, shipped_knowledge(), limits=PATIENT, **options
    )
    assert Rerun.from_json(json.loads(json.dumps(result.to_json()))) == result
    return result, diagnose(thread, rerun=result).comment


@pytest.mark.slow
def test_a_static_export_is_reproduced_and_its_fix_verified(cli, tmp_path):
    require_current_release()
    (tmp_path / "report.md").write_text(report(STATIC_LINEAR, RESIZE_LOG).body)
    status, printed, _ = cli("diagnose", tmp_path / "report.md", "--rerun", "--format", "json")
    answer = json.loads(printed)
    result = answer["rerun"]
    assert (status, result["outcome"], result["fix"]["verified"]) == (0, "reproduced", True)
    assert '+size = Dim("size", max=14415)' in result["fix"]["diff"]
    assert "aten::addmm.out" in result["operators"]
    assert "received (14415, 4)" in result["output"]
    assert result["runs"][-1]["inputs"] == ["input: float32 (27, 4)"]
    assert "**Verified**" in answer["comment"]


@pytest.mark.slow
def test_a_fix_that_plans_gigabytes_is_reported_and_not_run(shared_sandboxes):
    require_current_release()
    script = f"""{IMPORTS}
model = torch.nn.TransformerEncoderLayer(64, 8).eval()
program = to_edge(export(model, (torch.randn(27, 1, 64),))).to_executorch()
"""
    result, comment = rerun_of(report(script, RESIZE_LOG), version="1.5.1")
    assert (result.outcome, result.fix.verified) == ("reproduced", False)
    assert result.fix.planned_bytes > 10 * 2**30
    assert " GB of memory" in comment
    assert "Verified" not in comment
    assert "do not recommend it" in comment


@pytest.mark.slow
def test_a_missing_kernel_is_reproduced_on_the_old_release_and_gone_on_the_new(shared_sandboxes):
    require_old_release()
    script = f"""{IMPORTS}
class Noise(torch.nn.Module):
    def forward(self, x):
        return x + torch.rand(3)
export(Noise(), (torch.ones(3),))
"""
    log = "java.lang.Exception: Execution of method forward failed with status 0x14"
    result, comment = rerun_of(report(script, log), version="0.5.0")
    old, *_, new = result.runs
    assert (old.release, old.outcome, old.status, old.stage) == (
        "0.6.0",
        "reproduced",
        "0x14",
        "load",
    )
    assert (new.outcome, new.stage) == ("not-reproduced", "done")
    # Random output cannot be compared, so the upgrade is not called verified.
    assert (result.fix.remedy, result.fix.verified) == ("newer-release", False)
    assert "aten::rand.out" in comment
    assert f"ExecuTorch {new.release}: runs without an error" in comment


@pytest.mark.slow
def test_a_removed_import_is_reproduced_and_its_repair_is_the_fix(shared_sandboxes):
    require_current_release()
    script = f"""{IMPORTS}from torch._export import capture_pre_autograd_graph
inputs = (torch.ones(2),)
export(capture_pre_autograd_graph(torch.nn.ReLU(), inputs), inputs)
"""
    log = "ImportError: cannot import name 'capture_pre_autograd_graph' from 'torch._export'"
    result, comment = rerun_of(report(script, log), version="1.5.1")
    assert (result.outcome, result.repairs) == ("reproduced", ())
    assert (result.fix.remedy, result.fix.verified) == ("update-api", True)
    assert "-from torch._export import capture_pre_autograd_graph" in comment


def test_what_is_missing_is_listed_and_nothing_runs():
    result, comment = rerun_of(report(f"{IMPORTS}to_edge(export(net, (tokens,)))"))
    assert (result.outcome, result.runs, result.fix) == ("incomplete", (), None)
    assert "please add a definition of `net`, `tokens`." in comment


def test_a_report_with_no_script():
    assert rerun_of(Thread(body="It crashes."))[0].outcome == "incomplete"


def test_a_public_package_is_not_asked_of_the_reporter():
    script = f"{IMPORTS}import ultralytics\nexport(ultralytics.nn.modules.Conv(3, 8), (torch.ones(1, 3, 8, 8),))"
    result, comment = rerun_of(report(script))
    assert result.outcome == "cannot-run-here"
    assert "please add" not in comment


def test_a_script_above_the_limit():
    result, _ = rerun_of(report(STATIC_LINEAR + "model.eval()\n" * (6 * KB)))
    assert result.outcome == "over-limit"
    assert "64 KB" in result.reason


def test_without_isolation_nothing_runs(monkeypatch, tmp_path):
    require_current_release()
    assert why_unavailable() is None
    monkeypatch.setenv("PATH", str(tmp_path))
    canary = tmp_path / "ran"
    result, comment = rerun_of(report(f"import os\nos.mkdir({str(canary)!r})\n{STATIC_LINEAR}"))
    assert (result.outcome, result.reason) == ("unavailable", why_unavailable())
    assert "apt install bubblewrap" in comment
    assert not canary.exists()


def test_secrets_in_the_script_are_masked():
    token = "hf_" + "a1B2" * 8
    result, comment = rerun_of(report(f"{IMPORTS}export(net(token='{token}'), (x,))"))
    assert "[masked]" in result.snippet
    assert token not in json.dumps(result.to_json()) + comment


def test_a_pack_that_does_not_ask_for_reruns_gets_none(tmp_path):
    toy, thread = toy_knowledge(tmp_path).only(["toy"]), report(STATIC_LINEAR)
    result = rerun(thread, diagnose(thread, knowledge=toy).diagnosis, toy)
    assert (result.outcome, result.runs) == ("cannot-run-here", ())


def test_a_version_that_is_not_a_release_is_refused():
    with pytest.raises(InputError, match="not a release number"):
        rerun_of(report(STATIC_LINEAR), version="latest")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "limits", "outcome", "words"),
    [
        ("while True:\n    pass", Limits(seconds=15), "timeout", "15 seconds"),
        ("while True:\n    print('x' * 999)", PATIENT, "over-limit", "1 MB of output"),
    ],
)
def test_a_script_that_never_ends(code, limits, outcome, words):
    require_current_release()
    thread = report(f"{STATIC_LINEAR}{code}\n")
    result = rerun(thread, diagnose(thread).diagnosis, shipped_knowledge(), limits=limits)
    assert (result.outcome, result.evidence) == (outcome, "")
    assert words in diagnose(thread, rerun=result).comment
    assert len(result.output) < 20 * KB
    assert why_unavailable() is None

import json
import tomllib

import pytest

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Thread
from edgetriage.sandbox import Limits, rerun
from edgetriage.sandbox.projects import PROJECTS
from edgetriage.sandbox.runtimes.catalogue import added, named
from edgetriage.sandbox.session import open_session
from tests.sandbox.conftest import one_sandbox_per_runtime, shared_sandboxes  # noqa: F401
from tests.sandbox.needs import (
    require_backend,
    require_current_release,
    require_model_libraries,
    require_old_release,
    require_tvm,
    weekly_except,
)

session_on = pytest.fixture(one_sandbox_per_runtime, scope="module", name="session_on")


def diagnosed(cli, report):
    status, printed, _ = cli("diagnose", report, "--rerun", "--format", "json")
    assert status == 0
    return json.loads(printed)


@pytest.mark.slow
def test_the_random_model_fails_on_an_old_release_only(cli, shared):
    require_old_release()
    answer = diagnosed(cli, shared / "reports" / "executorch-4462.txt")
    result = answer["rerun"]
    assert (result["outcome"], result["operators"]) == ("reproduced", ["aten::rand.out"])
    old, *later = [(run["outcome"], run["status"]) for run in result["runs"]]
    assert (old, set(later)) == (("reproduced", "0x14"), {("not-reproduced", "")})
    assert any("indentation" in repair for repair in result["repairs"])
    assert answer["findings"][0]["facts"]["operator"] == "aten::rand.out"


def test_a_script_without_its_model_is_incomplete_and_the_diagnosis_stands(cli, shared):
    answer = diagnosed(cli, shared / "reports" / "executorch-2163.txt")
    assert answer["rerun"]["outcome"] == "incomplete"
    names = ["m", "enc_input", "dec_input", "dec_source_mask", "dec_target_mask"]
    assert [item.split("`")[1] for item in answer["rerun"]["missing"]] == names
    assert answer["findings"][0]["id"] == "stale-native-library"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "outcome", "words"),
    [
        ("own-call-wrong-layout", "output-mismatch", "by up to 0.49"),
        ("quantized-accuracy-collapse", "output-mismatch", "differs from the float model's"),
        ("bad-case-then-control", "output-mismatch", "`1` in place of `8`"),
        ("box-and-score-tolerance", "output-mismatch", "`0` in place of `0.4`"),
        ("caught-exception", "reproduced", "The script catches it"),
        ("same-code-other-cause", "different-failure", "Only the status code is the same"),
        ("dummy-weights-needed", "reproduced", "The weights were random"),
    ],
)
def test_a_rerun_that_once_gave_a_false_result(cli, shared, shared_sandboxes, name, outcome, words):  # noqa: F811
    require_current_release()
    answer = diagnosed(cli, shared / "faults" / "reruns" / f"{name}.txt")
    assert (answer["rerun"]["outcome"], words in answer["comment"]) == (outcome, True)
    assert "matches eager" not in answer["comment"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "outcome", "verdict", "operator"),
    [
        ("a-test", "output-mismatch", "still-fails", "upsample_bilinear2d"),
        ("changed-input", "output-mismatch", "still-fails", "remainder"),
        ("command-line", "output-mismatch", "still-fails", "upsample_bilinear2d"),
        ("fixed-since", "reproduced", "fixed", "max_pool2d"),
        ("only-from-a-file", "reproduced", "fixed", "prelu"),
        ("other-dynamic-size", "output-mismatch", "still-fails", "remainder"),
        ("second-call", "output-mismatch", "still-fails", "remainder"),
        ("slow", "reproduced", "script-mistake", None),
    ],
)
@pytest.mark.usefixtures("shared_sandboxes")
def test_a_fault_that_once_got_an_all_clear(cli, shared, name, outcome, verdict, operator):
    require_model_libraries("1.0.0", "1.5.1")
    answer = diagnosed(cli, shared / "faults" / "reruns-2" / f"{name}.md")
    result = answer["rerun"]
    assert (result["outcome"], result["verdict"]["kind"]) == (outcome, verdict)
    assert (result["culprit"] and result["culprit"]["operator"].split(".")[1]) == operator
    assert bool(result["minimal"] and result["test"]) == bool(operator)
    assert answer["questions"] == []


IN_CI = [
    "tvm-prelu-slope",
    "tvm-resize-scales",
    "tvm-healthy",
    "coreml-pixel-unshuffle",
    "vulkan-clamp",
]


@pytest.mark.slow
@pytest.mark.parametrize("name", weekly_except(IN_CI, [*IN_CI, "tosa-round"]))
@pytest.mark.usefixtures("shared_sandboxes")
def test_a_fault_of_tvm_or_a_backend_gets_its_operator_and_release(shared, name):
    folder = shared / "faults" / "backends"
    cases = tomllib.loads((folder / "expected.toml").read_text())["case"]
    [case] = [case for case in cases if case["file"] == f"{name}.md"]
    project, releases = PROJECTS[case["project"]], [case["release"], case.get("fixed_in")]
    for release in filter(None, releases):
        if project.name == "tvm":
            require_tvm(release)
        else:  # Vulkan needs no package, and Core ML's comes with every release.
            require_backend("tosa" if "tosa" in name else "coreml", release)
    runtimes = [named(added(project.runtime), project.runtime.prefix + r) for r in releases if r]
    thread = Thread(body=(folder / case["file"]).read_text())
    result = rerun(thread, diagnose(thread).diagnosis, shipped_knowledge(), runtimes=runtimes)
    assert result.outcome == case["outcome"]
    assert (result.releases and result.releases.fixed_in) == case.get("fixed_in")
    if "operator" not in case:
        assert (result.culprit, result.minimal) == (None, None)
        return
    assert case["operator"] in result.culprit.operator.split(".")
    with open_session(project.guest, runtimes[0], Limits(), result.minimal) as session:
        assert any(error.is_fatal for error in session.attempt(result.minimal).errors)

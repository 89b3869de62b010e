"""Real stderr of four releases, named `<failure>.<release>.log`."""

import pytest

from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment, Thread
from tests.conftest import SHARED

LOGS = {path.name.removesuffix(".log"): path for path in sorted((SHARED / "logs").glob("*.log"))}

# A key names a failure on every release, or with its release where they differ.
CLASSES = {
    "above-dynamic-bound": "input-exceeds-bound",
    "backend-not-registered": "backend-not-registered",
    "bfloat16-input-abort": None,
    "capture-pre-autograd-import": "removed-python-api",
    "corrupt-file-abort": None,
    "data-dependent-branch": "data-dependent-guard",
    "dim-auto-resize": "dynamic-shape-constraint-violated",
    "dim-auto-resize.1.5.1": "input-exceeds-bound",
    "dim-constraint-violated": "dynamic-shape-constraint-violated",
    "dynamic-wrong-fixed-dim": None,
    "dynamic-wrong-fixed-dim-xnnpack": None,
    "empty-file": "program-file-invalid",
    "example-above-dim-max": "dynamic-shape-constraint-violated",
    "index-out-of-range": None,
    "inputs-not-set": "missing-inputs",
    "kernel-unhandled-dtype": "kernel-dtype-unsupported",
    "kernel-unsupported-dtype": "kernel-dtype-unsupported",
    "missing-file": "program-file-unreadable",
    "missing-kernel": "operator-not-registered",
    "newer-pte-missing-operator": "operator-not-registered",
    "newer-pte-xnnpack-wrong-output": None,
    "non-core-aten-op": "non-core-aten-operator",
    "not-a-pte": "program-file-invalid",
    "ones-vulkan": "backend-not-registered",
    "rand-portable": "operator-not-registered",
    "rand-vulkan": "operator-not-registered",
    "static-resize": "static-input-resized",
    "static-resize-xnnpack": "static-input-resized",
    "string-input-abort": "input-kind-mismatch",
    "success": None,
    "too-many-inputs": "missing-inputs",
    "truncated-file": "program-file-invalid",
    "truncated-tail": "program-file-invalid",
    "wrong-dtype": "input-dtype-mismatch",
    "wrong-input-count": "missing-inputs",
    "wrong-method": "method-not-found",
    "wrong-rank": "input-rank-mismatch",
}

FACTS = {
    "above-dynamic-bound": {"bound": "256", "needed": "260", "input": "0"},
    "backend-not-registered": {"backend": "VulkanBackend"},
    "missing-file": {"path": "nothing.pte"},
    "static-resize": {"exported": "27", "given": "14415", "dimension": "0", "input": "0"},
    "static-resize.0.4.0": {"input": "0"},
    "too-many-inputs": {"expected": "1", "given": "2"},
    "truncated-file": {"size": "852"},
    "wrong-dtype": {"input": "0", "expected": "Float", "given": "Long"},
    "wrong-input-count": {"expected": "4", "given": "1"},
    "wrong-input-count-legacy.1.0.1": {"index": "1"},
    "wrong-input-count-legacy.1.5.1": {"index": "1"},
    "wrong-rank": {"exported": "2", "given": "3", "input": "0"},
}


def failure_of(log):
    return log.partition(".")[0].removesuffix("-legacy")


def pasted(log):
    return diagnose(Thread(body=LOGS[log].read_text(encoding="utf-8", errors="replace")))


def attached(log):
    thread = Thread(title="My ExecuTorch script fails", body="The log is attached.")
    return diagnose(thread, [Attachment("stderr.log", LOGS[log].read_bytes())])


def test_every_log_is_accounted_for():
    assert {failure_of(log) for log in LOGS} == {name for name in CLASSES if "." not in name}


@pytest.mark.parametrize("reported", [pasted, attached])
@pytest.mark.parametrize("log", LOGS)
def test_a_log_gets_its_class_and_no_other(log, reported):
    expected = CLASSES.get(log, CLASSES[failure_of(log)])
    found = [finding.id for finding in reported(log).diagnosis.findings]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize("log", [log for log in LOGS if failure_of(log) in FACTS])
def test_the_facts_are_the_same_however_a_release_words_them(log):
    expected = FACTS.get(log, FACTS[failure_of(log)])
    facts = pasted(log).diagnosis.findings[0].facts
    assert {name: facts.get(name) for name in expected} == expected


@pytest.mark.parametrize("log", [log for log in LOGS if failure_of(log) == "success"])
def test_a_successful_run_gets_no_comment(log):
    assert pasted(log).text is None

import pytest

from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.sandbox.executorch.classifier import ExecutorchClassifier
from tests.sandbox.scripts import RESIZE_LOG, STATIC_LINEAR, report


@pytest.mark.parametrize(
    ("log", "is_reported"),
    [
        ("", True),
        ("AssertionError: Tensor-likes are not close!", True),
        ("RuntimeError: the frobnicator is out of widgets", False),
        (RESIZE_LOG, False),
    ],
)
def test_wrong_numbers_are_the_reported_failure_only_without_another_error(log, is_reported):
    thread = report(STATIC_LINEAR, log)
    classifier = ExecutorchClassifier(thread, diagnose(thread).diagnosis, shipped_knowledge())
    assert classifier.is_reported("output-mismatch") == is_reported

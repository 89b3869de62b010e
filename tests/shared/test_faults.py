"""The inputs in ../shared/faults that once got a wrong result."""

import pytest

from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Attachment, Thread


def attached(path):
    return diagnose(Thread(), [Attachment(path.name, path.read_bytes())])


@pytest.mark.parametrize(
    ("name", "says", "never"),
    [
        ("wrapped-80.log", "program-file-invalid", "169 bytes"),
        ("windows-path.txt", r"\_models", "C:_"),
        ("gbk.txt", r"D:\模型\测试.pte", "\ufffd"),
        ("a.tar.xz", "Fix:", "holds no text"),
        ("xz-in.zip", "Fix:", "holds no text"),
    ],
)
def test_a_file_as_people_save_it(shared, name, says, never):
    comment = attached(shared / "faults" / "files" / name).text
    assert (says in comment, never in comment) == (True, False)


def test_an_ios_crash_report_has_a_signature(shared):
    assert attached(shared / "faults/files/LLaMA.ips").diagnosis.signatures[0].kind == "crash"


def test_the_wordings_of_1_6(shared):
    found = {
        attached(log).diagnosis.findings[0].id for log in shared.glob("faults/logs-1.6.0/*.log")
    }
    assert found == {
        "missing-inputs",
        "input-dtype-mismatch",
        "input-rank-mismatch",
        "dim-order-mismatch",
    }

"""The founding reports, filed as issues, get their answers as comments."""

# ruff: noqa: F811
import re

import pytest

from edgetriage.comment.marker import read_marker
from edgetriage.store.tables.findings import FindingRow
from tests.running_service import service  # noqa: F401

pytestmark = pytest.mark.slow

ANSWERS = {
    "executorch-2163.txt": ("stale-native-library", "libexecutorch_jni.so", "libexecutorch.so"),
    "executorch-2163.thread.txt": ("static-input-resized", "27", "14415", "(four|4) inputs"),
    "executorch-1350.txt": ("static-input-resized", "27", "12716", "dynamic_shapes", "[Mm]emory"),
    "executorch-14804.txt": ("missing-inputs",),
    "executorch-14804.thread.txt": ("missing-inputs", "four|4", r"\[Ljava\.lang\.String;"),
    "executorch-4462.txt": ("operator-not-registered", "0x14", "OperatorMissing", "aten::rand"),
    "tvm-6649.txt": ("vendor-gpu-compiler-crash", r"libllvm-qcom\.so"),
}


def repository_for(service, name):
    project = name.partition("-")[0]
    roles = {f"maintainer{number}": "write" for number in range(20)}
    return service.add_repository(
        f"{name.replace('.', '-')}-{len(service.hub.requests)}/{project}", roles=roles
    )


@pytest.mark.parametrize("name", ANSWERS)
def test_a_founding_report_gets_its_answer(service, shared, name):
    text = (shared / "reports" / name).read_text()
    issue = repository_for(service, name).open_issue(text.partition("\n")[0], text)
    service.settle()
    [comment] = issue.bot_comments
    failure, *patterns = ANSWERS[name]
    assert read_marker(comment.body).subject == failure
    assert [pattern for pattern in patterns if not re.search(pattern, comment.body)] == []
    assert "MethodMetadata" not in comment.body
    assert not (name.startswith("tvm") and "ExecuTorch" in comment.body)


def test_a_thread_played_comment_by_comment_gets_each_failure_answered_once(service, shared):
    name = "executorch-2163.thread.txt"
    text = (shared / "reports" / name).read_text()
    title, _, body, *rest = re.split(r"(?m)^(\w+) commented .*$", text)
    repo = repository_for(service, name)
    issue = repo.open_issue(title.partition("\n")[0], body)
    for author, comment in zip(rest[::2], rest[1::2], strict=True):
        service.settle()
        issue.comment(comment, author=author)
    service.settle()
    subjects = [read_marker(comment.body).subject for comment in issue.bot_comments]
    assert (subjects[0], subjects[-1]) == ("stale-native-library", "static-input-resized")
    assert len(subjects) == len(set(subjects)) <= 3
    findings = service.rows(FindingRow, issue_id=service.stored(repo, issue).id)
    standing = {finding.class_id: finding.standing for finding in findings}
    assert standing["stale-native-library"] == "superseded"


def test_every_example_payload_of_githubs_is_acknowledged(service, shared):
    paths = sorted((shared / "webhooks").glob("*.json"))
    statuses = {
        service.post(path.name.partition(".")[0], path.read_bytes()).status_code for path in paths
    }
    assert statuses == {202}

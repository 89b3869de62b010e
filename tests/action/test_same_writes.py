"""One table of threads gives the same writes through the service and through the Action.

docs/action.md lists where the two differ. No thread here meets one of those limits.
"""

import re

import pytest

from tests.running_service import service  # noqa: F401
from tests.samples import BARE_STATUS, FEATURE_REQUEST, UNKNOWN_ERROR, missing_operator, resized
from tests.steering import NO_KERNEL

pytestmark = pytest.mark.slow

# A step is who acts and what they write, or an action on the issue with its arguments.
THREADS = {
    "an answer follows its report": [("reporter", resized()), ("edit", resized(16, 99)), ("edit", "Never mind.")],
    "a question becomes a diagnosis": [("reporter", BARE_STATUS), ("stranger", missing_operator()), ("reporter", resized())],
    "at most three answers": [("reporter", missing_operator(f"aten::op{n}.out")) for n in range(4)],
    "an unknown error": [("reporter", UNKNOWN_ERROR), ("tri", "/triage diagnose"), ("tri", "/triage ask")],
    "a maintainer's issue": [("wren", resized()), ("maya", "/triage diagnose")],
    "a maintainer asks for the log": [("reporter", "It fails."), ("tri", "The log?"), ("reporter", resized())],
    "closed and reopened": [("reporter", "Logs follow."), ("close",), ("reporter", resized()), ("reopen",)],
    "locked": [("reporter", resized()), ("lock",), ("edit", resized(16, 99)), ("maya", "/triage explain")],
    "muted": [("reporter", FEATURE_REQUEST), ("tri", "/triage mute"), ("reporter", resized()), ("reporter", "/triage unmute"), ("maya", "/triage unmute")],
    "withdrawn": [("reporter", resized()), ("maya", "/triage wrong"), ("edit", resized(3, 700)), ("reporter", missing_operator())],
    "another class": [("reporter", resized()), ("tri", f"/triage class {NO_KERNEL}"), ("reporter", "Thanks."), ("tri", "/triage explain")],
    "outsiders": [("reporter", resized()), ("stranger", "/triage wrong"), ("stranger", "/triage hlep"), ("reporter", "/triage explain")],
}  # fmt: skip


def writes_after_each_step(runner, repo, steps):
    (author, body), *later = steps
    issue, writes, seen = repo.open_issue("It crashes", body, author), [], 0
    for step in [None, *later]:
        if step and hasattr(issue, step[0]):
            getattr(issue, step[0])(*step[1:])
        elif step:
            issue.comment(step[1], step[0])
        runner.settle()
        ours = [write for write in runner.hub.writes() if f"/{repo.full_name}/" in write.path]
        writes.append([_without_ids(write, repo) for write in ours[seen:]])
        seen = len(ours)
    return writes


def _without_ids(write, repo):
    text = f"{write.method} {write.path.replace(repo.full_name, '')} {write.json()}"
    # An answer links to its issue, and its marker has a digest of that text.
    text = re.sub(r"http://127[^)]*|(?<= )[0-9a-f]{12}(?= )|(?<= [pu]\w{3}=)\w{6}", "", text)
    return re.sub(r"\b3\d{9}\b(:[0-9a-f]{12})?", "ID", text)


@pytest.mark.parametrize("steps", THREADS.values(), ids=THREADS)
def test_the_service_and_the_action_write_the_same(service, workflow, steps):  # noqa: F811
    by_service = writes_after_each_step(service, service.add_repository(), steps)
    assert by_service == writes_after_each_step(workflow, workflow.repo, steps)
    assert any(by_service)

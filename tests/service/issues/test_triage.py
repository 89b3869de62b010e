"""Labels, the waiting cycle, earlier issues and screenshots, through the webhook."""

from contextlib import nullcontext

import pytest

from edgetriage.store.tables.work import JobRow
from tests import samples
from tests.fake import FakeGitHub
from tests.pictures import require_tesseract, terminal_picture
from tests.running_service import Service
from tests.steering import NO_KERNEL, RESIZED, answers, filed, give

TOML = """
[defaults]
apply_labels = true
waiting_label = "need-user-input"
[repository."acme/plain"]
apply_labels = false
[repository."acme/renamed"]
area_labels = { vulkan = ["gpu"] }
"""
VULKAN = "[Vulkan] It is odd"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with FakeGitHub() as hub, Service(tmp_path_factory.mktemp("triage"), hub, toml=TOML) as running:
        running.serve()
        yield running


@pytest.mark.parametrize(
    ("name", "has", "gets"),
    [
        (None, ["Module: Vulkan"], ["Module: Vulkan"]),
        (None, [], []),
        ("acme/plain", ["module: vulkan"], []),
        ("acme/renamed", ["module: vulkan", "gpu"], ["gpu"]),
    ],
)
def test_a_label_is_applied_only_by_choice_and_only_if_it_exists(service, name, has, gets):
    repo = service.add_repository(name)
    repo.labels += has
    assert (filed(service, repo, "Very odd.", VULKAN).labels, repo.labels) == (gets, has)


def test_a_persons_labelling_is_never_undone(service, repo):
    repo.labels.append("module: vulkan")
    issue = filed(service, repo, "Very odd.", VULKAN)
    issue.unlabel("module: vulkan", "maya")
    give(service, issue, "It is about the Vulkan shader.", "reporter")
    assert issue.labels == []


def test_the_waiting_label_lasts_from_our_question_to_the_reply(service, repo):
    repo.labels.append("need-user-input")
    issue = filed(service, repo, samples.BARE_STATUS)
    give(service, issue, "Me too.", "stranger")
    assert issue.labels == ["need-user-input"]
    give(service, issue, "I will get the log.", "reporter")
    assert issue.labels == []


def test_an_earlier_issue_is_linked_with_its_answer_and_its_fix(service, repo):
    earlier = filed(service, repo, samples.UNKNOWN_ERROR)
    earlier.comment("That is a bug of ours.", "maya")
    pull = repo.merge_pull(f"Fixes #{earlier.number}", closes=earlier)
    repo.release("v1.1.1")
    repo.release("v1.2.0", pull)
    earlier.close("maya")
    service.settle()
    [comment] = answers(filed(service, repo, samples.UNKNOWN_ERROR, author="other"))
    for words in (
        "Issue 1 is closed",
        "a maintainer's answer",
        "pull request 2",
        "`v1.2.0`",
    ):
        assert words in comment
    assert not any(word in comment for word in ("duplicate", "#1 ", "#2", "first released"))


@pytest.mark.parametrize("path", ["/issues/1$", "/timeline$", "/pulls/", "/releases$", "/compare/"])
def test_a_fault_in_looking_up_an_earlier_issue_withholds_no_answer(service, repo, path):
    earlier = filed(service, repo, samples.resized())
    repo.release("v1.2.0", repo.merge_pull("Fixes #1", closes=earlier))
    earlier.close("maya")
    service.settle()
    service.hub.faults.inject("502-before", "GET", path, times=99)
    [answer] = answers(filed(service, repo, samples.resized(), author="other"))
    assert (RESIZED in answer, "Issue 1 is closed" in answer, "v1.2.0" in answer) == (
        True,
        True,
        False,
    )


def linked_fix(service, repo):
    """A fixed issue, and a later one whose answer names the fix."""
    earlier = filed(service, repo, samples.UNKNOWN_ERROR)
    repo.release("v1.2.0", repo.merge_pull("Fixes #1", closes=earlier))
    earlier.close("maya")
    service.settle()
    later = filed(service, repo, samples.UNKNOWN_ERROR, author="other")
    assert "`v1.2.0`" in answers(later)[0]
    return earlier, later


@pytest.mark.parametrize("fault", ["403", "404", "502-before"])
@pytest.mark.parametrize("path", ["/issues/1$", "/timeline$", "/releases$"])
def test_a_fault_in_looking_up_an_earlier_issue_changes_no_answer(service, repo, path, fault):
    earlier, later = linked_fix(service, repo)
    before = answers(later)
    give(service, earlier, "Thank you!", "reporter")
    service.hub.faults.inject(fault, "GET", path, times=99)
    give(service, later, "+1", "stranger")
    assert answers(later) == before


def test_the_store_forgets_the_fix_of_an_issue_that_is_no_longer_completed(service, repo):
    earlier, _ = linked_fix(service, repo)
    earlier.reopen()
    earlier.close("maya", reason="not_planned")
    service.settle()
    service.hub.faults.inject("502-before", "GET", "/issues/1$", times=99)
    [answer] = answers(filed(service, repo, samples.UNKNOWN_ERROR, author="third"))
    assert ("Issue 1 is closed" in answer, "pull request" in answer) == (True, False)


@pytest.mark.parametrize("is_heard_of", [True, False])
def test_a_deleted_issue_is_linked_no_more(service, repo, is_heard_of):
    deleted, linking = (filed(service, repo, samples.resized()) for _ in range(2))
    assert "Issue 1 is" in answers(linking)[0]
    with nullcontext() if is_heard_of else service.hub.webhooks.dropped():
        deleted.delete()
    service.settle()
    assert ("Issue 1 is" in answers(linking)[0]) != is_heard_of
    new = filed(service, repo, samples.resized())
    assert "Issue 2 is" in answers(new)[0]
    assert "Issue 1 is" not in answers(new)[0] + answers(linking)[0]
    assert service.stored(repo, deleted) is None


def test_similar_lists_no_issue_whose_deletion_was_missed(service, repo):
    deleted = filed(service, repo, "See the title.", "Whisper zqdecoder stalls")
    issue = filed(service, repo, "See the title.", "Whisper stalls")
    with service.hub.webhooks.dropped():
        deleted.delete()
    assert "zqdecoder" not in give(service, issue, "/triage similar").reply


@pytest.mark.parametrize(
    ("fault", "times", "labels"),
    [
        ("403", 99, []),
        ("404", 99, []),
        ("502-before", 99, []),
        ("502-before", 1, ["module: vulkan"]),
    ],
)
def test_a_label_that_fails_withholds_no_answer(service, repo, fault, times, labels):
    repo.labels.append("module: vulkan")
    service.hub.faults.inject(fault, "POST", "/labels$", times=times)
    issue = filed(service, repo, samples.missing_operator(), VULKAN)
    assert (len(answers(issue)), issue.labels) == (1, labels)
    assert service.rows(JobRow, state="parked") == []


@pytest.mark.parametrize(
    "log",
    [
        "Segmentation fault (core dumped)",
        "make: *** [Makefile:136: all] Error 2",
        samples.BARE_STATUS,
    ],
)
def test_a_generic_error_links_nothing(service, repo, log):
    later = [filed(service, repo, f"It fails:\n```\n{log}\n```") for _ in range(2)][1]
    assert not any("reported before" in answer for answer in answers(later))


def test_a_new_issue_costs_at_most_five_requests_besides_labels(service, repo):
    for _ in range(3):
        filed(service, repo, samples.resized())
    before = len(service.hub.api_requests())
    assert answers(filed(service, repo, samples.resized()))
    paths = [request.path for request in service.hub.api_requests()[before:]]
    assert len([path for path in paths if not path.endswith(("/labels", "/events"))]) <= 5


def test_an_error_is_read_from_a_screenshot(service, repo):
    require_tesseract()
    picture = terminal_picture("E executorch:method.cpp:530] Missing operator: [3] aten::rand.out")
    [answer] = answers(
        filed(
            service,
            repo,
            f"It fails: ![image]({service.hub.paste_picture(picture)}){samples.OWN_CALL}",
        )
    )
    assert (NO_KERNEL in answer, "from your picture" in answer) == (True, True)

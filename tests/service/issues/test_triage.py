"""Labels, the waiting cycle, earlier issues and screenshots, through the webhook."""

import pytest

from tests import samples
from tests.fake import FakeGitHub
from tests.pictures import require_tesseract, terminal_picture
from tests.running_service import Service
from tests.steering import NO_KERNEL, answers, filed, give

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
    assert not any(word in comment for word in ("duplicate", "#1 ", "#2"))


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
    filed(service, repo, samples.FEATURE_REQUEST)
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

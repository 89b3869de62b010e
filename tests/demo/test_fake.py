"""What the stand-in does that the client's own tests do not show."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from edgetriage.demo.fake.server import FakeResponse, Server
from edgetriage.github.webhook import parse_event, signature_matches
from tests.fake import FakeGitHub


@pytest.fixture
def receiver():
    def answer(request):
        server.seen.append(request)
        return FakeResponse(202)

    server = Server(answer)
    server.seen = []
    yield server
    server.stop()


@pytest.mark.parametrize("form", [False, True])
def test_deliveries_are_signed(receiver, form):
    with FakeGitHub() as hub:
        repo = hub.add_repository()
        hub.webhooks.url, hub.webhooks.form_encoded = receiver.url + "/webhook", form
        with hub.webhooks.dropped():
            repo.open_issue("Lost")
        repo.open_issue("Sent")
        hub.webhooks.flush()
    [request] = receiver.seen
    headers = request.headers
    assert signature_matches(hub.webhook_secret, request.body, headers["x-hub-signature-256"])
    event = parse_event(headers["x-github-event"], request.body, headers["content-type"])
    assert (event.issue.title, request.body.startswith(b"payload=")) == ("Sent", form)


def test_deliveries_repeat_drop_and_overtake_by_the_seed(receiver):
    def run(seed):
        receiver.seen.clear()
        with FakeGitHub(seed) as hub:
            repo = hub.add_repository()
            hub.webhooks.url = receiver.url + "/webhook"
            hub.webhooks.disturb(repeat=0.2, drop=0.2, reorder=0.3)
            for _ in range(40):
                repo.open_issue("Title")
            hub.webhooks.flush()
        return [json.loads(request.body)["issue"]["number"] for request in receiver.seen]

    numbers = run(1)
    assert len(set(numbers)) < min(40, len(numbers))
    assert numbers != sorted(numbers)
    assert sorted(run(1)) == sorted(numbers) != sorted(run(2))


def test_random_faults_follow_the_seed():
    def run(seed):
        with FakeGitHub(seed) as hub, httpx.Client(base_url=hub.api_url) as client:
            hub.faults.randomly({"502-before": 0.3, "secondary-429": 0.3})
            return [client.get("/rate_limit").status_code for _ in range(30)]

    assert run(1) == run(1) != run(2)
    assert set(run(1)) == {200, 429, 502}


def test_a_held_request_takes_effect_when_it_is_let_go():
    with FakeGitHub() as hub, ThreadPoolExecutor(1) as pool:
        issue = hub.add_repository("a/b").open_issue("Title")
        url = f"{hub.api_url}/repos/a/b/issues/1/comments"
        headers = {"Authorization": f"token {hub.token()}"}
        with hub.faults.holding("POST", "/comments$") as gate:
            reply = pool.submit(httpx.post, url, json={"body": "Hi"}, headers=headers, timeout=60)
            assert gate.reached.wait(60)
            assert issue.comments == []
        assert (reply.result().status_code, len(issue.bot_comments)) == (201, 1)


def test_pygithubs_own_objects_work_against_it():
    from github import Auth, GithubIntegration

    with FakeGitHub() as hub:
        filed = hub.add_repository("a/b").open_issue("Title")
        auth = Auth.AppAuth(hub.app_id, hub.private_key)
        app = GithubIntegration(auth=auth, base_url=hub.api_url, seconds_between_writes=None)
        issue = app.get_github_for_installation(1).get_repo("a/b").get_issues()[0]
        issue.create_comment("One").edit("Two")
        assert [(each.author, each.body) for each in filed.comments] == [(hub.bot_login, "Two")]

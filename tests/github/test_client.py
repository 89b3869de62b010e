from contextlib import closing

import pytest

from edgetriage.demo.fake.server import FakeResponse, Server
from edgetriage.errors import InputError
from edgetriage.github.auth import AppKey, Token
from edgetriage.github.client import GitHub
from edgetriage.github.errors import Gone, RateLimited, Refused, Transient, Uninstalled
from tests.fake import FakeGitHub


def minted(hub):
    return sum(request.kind == "token" for request in hub.requests)


def test_our_login_with_each_kind_of_credential(hub, github):
    assert github.login() == github.login() == "edgetriage[bot]"
    assert len(hub.requests) == 1
    assert GitHub(Token(hub.token("ana") + "\r\n"), hub.api_url).login() == "ana"
    assert GitHub(Token(hub.actions_token()), hub.api_url).login() == "github-actions[bot]"
    assert GitHub(Token(hub.actions_token(), "own[bot]"), hub.api_url).login() == "own[bot]"


def test_a_wrong_token_is_refused_once_and_not_shown(hub):
    token = Token("ghp_wrong")
    with pytest.raises(Refused, match="Bad credentials") as caught:
        GitHub(token, hub.api_url).login()
    assert "ghp_wrong" not in f"{caught.value} {token}"
    assert len(hub.requests) == 1


@pytest.mark.parametrize(
    ("credentials", "url", "cause"),
    [
        (AppKey(1, "not a key"), "http://127.0.0.1", "RSA key"),
        (Token("two\nlines"), "http://127.0.0.1", "token"),
        (None, "example.test/api/v3", "API URL"),
    ],
)
def test_bad_settings_are_named(credentials, url, cause):
    with pytest.raises(InputError, match=cause):
        GitHub(credentials, url)


def test_a_key_saved_on_windows(hub):
    key = "\ufeff" + hub.private_key.replace("\n", "\r\n")
    assert GitHub(AppKey(hub.app_id, key), hub.api_url).login() == hub.bot_login


def test_a_token_near_its_end_is_renewed(hub, api):
    hub.accounts.token_seconds = 60
    api.repository("acme/runtime")
    api.repository("acme/runtime")
    assert minted(hub) == 2


def test_a_revoked_token_is_replaced(hub, api, issue, filed):
    hub.accounts.tokens.clear()
    api.create_comment(issue, "Hello")
    assert (minted(hub), len(filed.comments)) == (2, 1)


@pytest.mark.parametrize("has_token", [False, True])
@pytest.mark.parametrize("how", ["removed", "suspended"])
def test_an_installation_that_has_ended(hub, api, how, has_token):
    if has_token:
        api.repositories()
    if how == "removed":
        hub.uninstall(1)
    else:
        hub.world.installations[1].suspended = True
    with pytest.raises(Uninstalled):
        api.repository("acme/runtime")


def test_each_installation_sees_only_its_own(hub, github, api):
    hub.add_repository("other/secret", private=True, installation=2)
    with pytest.raises(Gone):
        api.repository("other/secret")
    assert github.issues_of("other/secret").repository("other/secret").private
    with pytest.raises(Uninstalled, match="not installed on no/where"):
        github.issues_of("no/where")


@pytest.mark.parametrize("fault", ["primary-403", "primary-429", "secondary-403", "secondary-429"])
def test_a_rate_limit_gives_its_wait(hub, api, fault):
    hub.faults.retry_after = 3000
    hub.faults.inject(fault, "GET")
    with pytest.raises(RateLimited) as caught:
        api.repository("acme/runtime")
    assert 2000 < caught.value.wait <= 3001
    assert len(hub.api_requests()) == 1


def test_the_budget(hub, github, api):
    hub.limits.requests_per_hour = 2
    api.repository("acme/runtime")
    assert api.budget().remaining == github.budgets()[1].remaining == 1
    api.repository("acme/runtime")
    with pytest.raises(RateLimited) as caught:
        api.repository("acme/runtime")
    assert 3000 < caught.value.wait <= 3601
    assert api.budget().remaining == github.budgets()[1].remaining == 0
    assert 403 not in {request.status for request in hub.api_requests()}


def test_the_limit_on_writes(hub, api, issue, filed):
    hub.limits.writes_per_minute = 1
    api.create_comment(issue, "One")
    with pytest.raises(RateLimited):
        api.create_comment(issue, "Two")
    assert len(filed.comments) == 1


def test_a_timeout_after_the_write_is_not_repeated(hub, issue, filed):
    hub.faults.stall = 600
    hub.faults.inject("timeout-after", "POST")
    api = GitHub(Token(hub.token()), hub.api_url, timeout=2).issues()
    with pytest.raises(Transient, match="did not answer"):
        api.create_comment(issue, "Hello")
    assert (len(hub.writes()), len(filed.comments)) == (1, 1)


def test_enterprise_server():
    with FakeGitHub(enterprise=True) as hub:
        repo = hub.add_repository("acme/runtime")
        filed = repo.open_issue("Title")
        for index in range(101):
            filed.comment(str(index))
        with closing(GitHub(AppKey(hub.app_id, hub.private_key), hub.api_url + "/")) as github:
            api = github.issues_of("acme/runtime")
            issue = api.read(api.repository("acme/runtime"), 1)
            repo.rename("acme/engine")
            api.create_comment(issue, "Hello")
            assert len(api.read(issue.repository, 1).comments) == 102


@pytest.fixture
def answering():
    """A client of a server that gives one answer to everything."""
    servers = []

    def start(response):
        servers.append(Server(lambda request: response))
        return GitHub(Token("ghp_secret"), servers[-1].url).issues()

    yield start
    for server in servers:
        server.stop()


@pytest.mark.parametrize("status", [301, 302, 307])
def test_credentials_follow_no_redirect_to_another_origin(hub, answering, status):
    api = answering(FakeResponse(status, headers={"Location": f"{hub.api_url}/user"}))
    with pytest.raises(Refused):
        api.repository("acme/runtime")
    assert hub.requests == []


@pytest.mark.parametrize(
    ("response", "error"),
    [
        (FakeResponse(200, b"<html>Sign in</html>"), Transient),
        (FakeResponse(200, b'{"id": 1, "full_na'), Transient),
        (FakeResponse(200, b"[]"), Transient),
        (FakeResponse(307, headers={"Location": "/again"}), Refused),
        (FakeResponse(429), RateLimited),
        (
            FakeResponse(403, b'{"message": "You have exceeded a secondary rate limit"}'),
            RateLimited,
        ),
        (FakeResponse(403, b'{"message": "Forbidden"}'), Refused),
    ],
)
def test_odd_answers_are_typed_errors(answering, response, error):
    with pytest.raises(error):
        answering(response).repository("acme/runtime")

import pytest

from edgetriage.errors import InputError
from edgetriage.github.auth import AppKey, Token
from edgetriage.github.errors import RateLimited
from edgetriage.github.source import fetch_issue
from edgetriage.report.references import IssueReference, parse_issue_reference


@pytest.mark.parametrize(
    ("text", "host"),
    [
        ("acme/run.time#12", None),
        ("https://github.com/acme/run.time/issues/12", "github.com"),
        (" https://www.GitHub.com/acme/run.time/issues/12/#issuecomment-5\n", "github.com"),
        ("github.com/acme/run.time/issues/12?q=1", "github.com"),
        ("https://git.example:8443/acme/run.time/issues/12", "git.example:8443"),
    ],
)
def test_ways_to_name_an_issue(text, host):
    assert parse_issue_reference(text) == IssueReference(host, "acme/run.time", 12)


@pytest.mark.parametrize("text", ["-", "logs/run.txt", "a/b/c#1", "a/..#1", "x/a/b/issues/1"])
def test_files_are_not_issues(text):
    assert parse_issue_reference(text) is None


@pytest.fixture
def read(hub):
    def run(text, credentials=None):
        source = parse_issue_reference(text)
        with fetch_issue(source, credentials, hub.api_url, hub.origins) as (thread, files):
            return thread.title, [file.content.read() for file in files]

    return run


def test_a_public_issue_needs_no_credentials(hub, repo, read):
    repo.open_issue("Title").comment(hub.attach("a.log", b"log"))
    assert read(f"{hub.web_url}/acme/runtime/issues/1") == ("Title", [b"log"])
    assert not any("authorization" in request.headers for request in hub.requests)


def test_a_private_issue_does(hub, repo, read):
    repo.set_private(True)
    repo.open_issue("Title", hub.attach("a.log", b"log"))
    with pytest.raises(InputError, match="not found; if it is private, set EDGETRIAGE_GITHUB_T"):
        read("acme/runtime#1")
    for credentials in (Token(hub.token("maya")), AppKey(hub.app_id, hub.private_key)):
        assert read("acme/runtime#1", credentials) == ("Title", [b"log"])
    assert not any("authorization" in it.headers for it in hub.requests if it.kind == "file")


def test_an_app_reads_public_issues_where_it_is_not_installed(hub, read):
    hub.add_repository("other/one", installation=None).open_issue("Title")
    assert read("other/one#1", AppKey(hub.app_id, hub.private_key)) == ("Title", [])


def test_what_cannot_be_read_is_explained(hub, repo, read):
    repo.open_issue("Deleted").delete()
    repo.open_issue("A change", pull_request=True)
    repo.open_issue("Moved").transfer(hub.add_repository("acme/other"))
    for number, cause in enumerate(["was deleted", "pull request", "moved to acme/other#1"], 1):
        with pytest.raises(InputError, match=cause):
            read(f"acme/runtime#{number}")
    hub.limits.requests_per_hour = 0
    with pytest.raises(RateLimited, match="or set EDGETRIAGE_GITHUB_TOKEN"):
        read("acme/runtime#1")


def test_a_token_is_not_sent_to_the_host_of_a_url(hub, read):
    with pytest.raises(InputError, match="is not the GitHub in use"):
        read(f"{hub.origins[1]}/acme/runtime/issues/1", Token(hub.token()))
    assert hub.requests == []

"""Signing in with GitHub, and what each person then sees and may do, against the stand-in."""

import re
import time
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
import sqlalchemy as sa

from edgetriage.demo.fake import shapes
from edgetriage.errors import InputError
from edgetriage.github.auth import AppKey
from edgetriage.github.client import GitHub
from edgetriage.github.values import User
from edgetriage.store.tables.commands import CommandRow
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.web import roles
from edgetriage.web.access import COOKIE
from tests import samples
from tests.fake import FakeGitHub, hub  # noqa: F401
from tests.running_service import QUICK, ROLES, Service
from tests.site import listed
from tests.steering import answers

BEARER = {"Authorization": f"Bearer {QUICK['dashboard_token']}"}
BROWSER = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    directory = tmp_path_factory.mktemp("roles")
    with FakeGitHub() as github, Service(directory, github, mode="review") as running:
        running.allow_sign_in()
        running.serve()
        yield running


@pytest.fixture
def private(service):
    repo = service.add_repository(private=True, roles={**ROLES, "rea": "read"})
    repo.open_issue("A hushed title", "executorch==9.9.0\n" + samples.resized(7771, 7772), "hushed")
    repo.open_issue("A hushed error", samples.UNKNOWN_ERROR, "hushed").comment(
        "/triage mute", "maya"
    )
    service.settle()
    yield repo
    service.hub.faults.clear()


@pytest.fixture
def new_client(service):
    clients = []

    def make():
        clients.append(httpx.Client(base_url=service.url, timeout=120, trust_env=False))
        return clients[-1]

    yield make
    for client in clients:
        client.close()


def agree(client, login, **form):
    """Goes to GitHub and agrees there. Gives the address to which GitHub sends the browser."""
    page = client.get("/login/github", params={"next": "/inbox"}).headers["location"]
    return client.post(page, data={"login": login, **form}).headers["location"]


@pytest.fixture
def sign_in(new_client):
    def as_person(login):
        client = new_client()
        assert client.get(agree(client, login)).headers["location"] == "/inbox"
        return client

    return as_person


def detail(client, repo, **options):
    return client.get(f"/api/issues/{repo.full_name}/1", **options)


def act(service, client, repo, action="post"):
    digest = detail(service.http, repo, headers=BEARER).json()["draft"]["digest"]
    reply = client.post(f"/issues/{repo.full_name}/1/{action}", data={"argument": digest})
    service.settle()
    return reply


def test_someone_without_access_sees_nothing_on_any_route(service, private, sign_in):
    stranger, reader = sign_in("sam"), sign_in("rea")
    [error] = reader.get("/api/unknown", params={"repository": private.full_name}).json()
    owner, name = private.full_name.split("/")
    values = {"owner": owner, "name": name, "number": 1, "class_id": "static-input-resized"}
    routes = service.http.get("/openapi.json").json()["paths"]
    api = [path.format(**values, **error) for path, verbs in routes.items() if "get" in verbs]
    pages = [path.removeprefix("/api") for path in api] + ["/", "/reruns", "/search", "/try"]
    secrets = re.compile(
        f'hushed|flux|\\b7771\\b(?!\\w*[.:-]\\d)|version=9\\.9|"9\\.9|>9\\.9<|{owner}/'
    )
    shown_to_reader = 0
    for path in sorted({*api, *pages}):
        seen = stranger.get(path, params={"q": "title"}, headers=BROWSER)
        assert seen.status_code in (200, 401, 404, 303), path
        assert not secrets.search(seen.text.replace(path, "")), path
        shown_to_reader += bool(secrets.search(reader.get(path, headers=BROWSER).text))
        narrowed = stranger.get(path, params={"repository": private.full_name}, headers=BROWSER)
        assert "hushed" not in narrowed.text and "flux" not in narrowed.text, path
    assert shown_to_reader > 15


@pytest.mark.parametrize("action", ["post", "reject", "label", "done", "undone"])
def test_only_the_triage_role_acts(service, private, sign_in, action):
    refusal = act(service, stranger := sign_in("sam"), private, action)
    missing = stranger.post(f"/issues/{private.full_name}/99/{action}")
    assert (refusal.status_code, refusal.text) == (404, missing.text)
    assert act(service, sign_in("rea"), private, action).status_code == 403
    assert (answers(private.issues[0]), service.stored(private, private.issues[0]).done_at) == (
        [],
        None,
    )


def test_a_role_in_one_repository_gives_nothing_in_another(service, private, sign_in):
    public = service.add_repository(roles={"sam": "admin"})
    public.open_issue("It fails", samples.resized())
    service.settle()
    sam, tri = sign_in("sam"), sign_in("tri")
    for client, repo, has_draft in (
        (sam, public, True),
        (tri, public, False),
        (tri, private, True),
    ):
        issue = detail(client, repo).json()
        assert (bool(issue["draft"]), bool(issue["comment"])) == (has_draft, has_draft)
    assert [act(service, tri, public).status_code, act(service, sam, private).status_code] == [
        403,
        404,
    ]
    assert sam.post("/queue/1/retry").status_code == 403


def test_the_audit_log_has_a_login_or_the_token(service, private, sign_in, new_client):
    assert act(service, sign_in("tri"), private).status_code == 303
    assert len(answers(private.issues[0])) == 1
    with_token = new_client()
    with_token.post("/login", data={"token": QUICK["dashboard_token"], "name": "maya"})
    with_token.post(f"/issues/{private.full_name}/2/done")
    service.http.post(f"/issues/{private.full_name}/2/undone", headers=BEARER)
    home = service.stored(private, private.issues[0]).repository_id
    actors = [row.actor for row in service.rows(CommandRow, repository_id=home)]
    assert actors[1:] == ["tri", "dashboard token (maya, unchecked)", "dashboard token"]
    assert "ghu_" not in service.everything_stored() + service.logs()


def test_rights_are_checked_again_at_each_act_and_not_at_each_page(service, private, sign_in):
    client = sign_in("tri")
    assert detail(client, private).status_code == 200
    asked = len(service.hub.requests)
    assert client.get("/inbox").status_code == 200
    assert len(service.hub.requests) == asked
    service.hub.faults.inject("502-before", "GET", "/tri/permission")
    assert act(service, client, private).status_code == 503
    del private.roles["tri"]
    assert act(service, client, private).status_code == 404
    assert (answers(private.issues[0]), detail(client, private).status_code) == ([], 404)


def test_while_github_fails_private_repositories_are_left_out(service, private, sign_in):
    client = sign_in("maya")
    service.hub.faults.inject("502-before", "GET", "/maya/permission", times=1000)
    page = client.get("/issues", headers=BROWSER).text
    assert ("hushed" in page, "GitHub cannot confirm your rights" in page) == (False, True)


def test_githubs_answer_counts_once_and_only_in_the_browser_that_asked(new_client):
    mine, theirs = new_client(), new_client()
    back, other = httpx.URL(agree(mine, "maya")), httpx.URL(agree(theirs, "sam"))
    attempt = dict(mine.cookies)
    assert new_client().get(back).status_code == 400
    assert mine.get(other).status_code == 400
    assert mine.get(back.copy_set_param("state", "é")).status_code == 400
    # With the right state, another attempt's code fails on its PKCE verifier.
    stolen = theirs.get(
        other.copy_set_param("code", httpx.URL(agree(new_client(), "maya")).params["code"])
    )
    assert (stolen.status_code, "bad_verification_code" in stolen.text) == (502, True)
    assert COOKIE not in {*mine.cookies, *theirs.cookies}
    assert mine.get(back).status_code == 303
    again = new_client()
    again.cookies.update(attempt)
    assert (again.get(back).status_code, again.get("/api/issues").status_code) == (502, 401)
    as_session = {"Cookie": f"{COOKIE}={attempt['edgetriage_sign_in']}"}
    assert new_client().get("/api/issues", headers=as_session).status_code == 401


@pytest.mark.parametrize("fault", ["502-before", "disconnect", "404"])
@pytest.mark.parametrize("path", ["/access_token$", "^/user$"])
def test_a_failed_sign_in_says_so(service, new_client, fault, path):
    back = agree(client := new_client(), "maya")
    service.hub.faults.inject(fault, path=path)
    page = client.get(back)
    service.hub.faults.clear()
    assert (page.status_code, "/login/github?next=%2Finbox" in page.text) == (502, True)
    assert client.get("/api/issues").status_code == 401


@pytest.mark.parametrize("given", [{"oauth_client_id": "a"}, {"oauth_client_secret": "b"}])
def test_half_of_the_settings_is_refused(open_site, given):
    with pytest.raises(InputError, match="go together"):
        open_site(**given)


def test_what_github_said_expires_and_belongs_to_one_account(hub, monkeypatch):  # noqa: F811
    closed = hub.add_repository("a/closed", private=True, roles={"rea": "read"})
    hidden = hub.add_repository("a/hidden", roles={"tri": "triage"})
    rows = [
        RepositoryRow(id=1, github_id=closed.id, name="a/closed", installation_id=1),
        RepositoryRow(id=2, github_id=hidden.id, name="a/hidden", kept_private=True),
        RepositoryRow(id=3, name="a/closed"),
    ]
    rea, tri = (User(shapes.user(login)["id"], login) for login in ("rea", "tri"))
    with closing(GitHub(AppKey(hub.app_id, hub.private_key), hub.api_url)) as github:
        known = roles.Roles(github)
        assert (known.grants(rea, rows).readable, known.grants(tri, rows).readable) == ({1}, {2})
        assert known.grants(User(7, "rea"), rows).readable == set()
        closed.roles.clear()
        later = time.monotonic() + roles.KEPT_SECONDS
        monkeypatch.setattr(roles, "time", SimpleNamespace(monotonic=lambda: later))
        assert known.grants(rea, rows).readable == set()


def test_a_persons_pages_make_as_many_queries_with_more_repositories(open_site, hub, tmp_path):  # noqa: F811
    (key := tmp_path / "app.pem").write_text(hub.private_key)
    app = {"app_id": hub.app_id, "app_private_key_file": key, "github_api_url": hub.api_url}
    oauth = {"oauth_client_id": hub.oauth.client_id, "oauth_client_secret": hub.oauth.client_secret}
    site, statements = open_site(**app, **oauth), []
    hub.oauth.callback_urls.append("http://testserver/login/github/callback")
    page = site.http.get("/login/github").headers["location"]
    site.http.get(httpx.post(page, data={"login": "tri"}, trust_env=False).headers["location"])
    engine = site.service.database.engine
    sa.event.listen(engine, "before_cursor_execute", lambda *one: statements.append(one))

    def queries_after_adding(owners):
        for owner in owners:
            repo = hub.add_repository(f"{owner}/executorch", private=True, roles=ROLES)
            entries = [listed(f"{samples.resized()}\n\nexecutorch==1.{n}.0") for n in (0, 1)]
            site.add(*entries, listed(samples.UNKNOWN_ERROR), name=repo.full_name, public=None)
            with site.service.database.write() as session:
                named = sa.update(RepositoryRow).filter_by(name=repo.full_name)
                session.execute(named.values(github_id=repo.id))
        statements.clear()
        for path in ("/", "/inbox", "/issues", "/unknown", "/releases", "/queue", "/search?q=a"):
            site.http.get(path).raise_for_status()
        return len(statements)

    assert queries_after_adding("a") == queries_after_adding("bcdef")
    assert len(site.http.get("/api/issues").json()) == 18

import pytest
import sqlalchemy as sa

from edgetriage.store.base import now
from edgetriage.store.tables.commands import CommandRow, VerdictRow
from edgetriage.store.tables.issues import IssueRow
from edgetriage.web.access import COOKIE
from tests import samples
from tests.site import BEARER, BROWSER, NAME, TOKEN, listed

SECRET = "secret/executorch"
OWN_CLASS = """
id: own-class
title: The hushed table is empty
kind: usage
area: runtime
patterns: ['the flux table has no entry']
cause: The hushed table is empty.
steps: [{do: Fill it.}]
sources: [https://example.org/flux]
examples: {match: ['RuntimeError: the flux table has no entry'], no_match: [flux]}
"""


def every_path(site, name, number):
    fingerprint = site.api("/unknown", repository=name)[0]["fingerprint"]
    shared = ["/unknown", "/issues", "/queue", "/classes/static-input-resized"]
    shared += [f"/unknown/{fingerprint}", f"/signatures/{fingerprint}", f"/issues/{name}/{number}"]
    only_api = [
        "/overview",
        "/classes",
        "/signatures",
        "/queue/failed",
        "/commands",
        "/classes/x/verdicts",
    ]
    return ["/", "/try", "/search?q=a", *shared, *(f"/api{path}" for path in shared + only_api)]


@pytest.mark.parametrize("token", [TOKEN, None])
def test_nothing_is_shown_without_the_token(open_site, token):
    filled = open_site()
    filled.add(entry := listed(samples.UNKNOWN_ERROR))
    site = open_site(token=token)
    for path in every_path(filled, NAME, entry["number"]):
        for header in (
            "",
            "Bearer",
            "Bearer wrong",
            "Bearer None",
            b"Bearer \xe9",
            f"Basic {TOKEN}",
        ):
            assert site.http.get(path, headers={"Authorization": header}).status_code == 401, path
    for path in ("/try", "/api/diagnose", "/queue/1/retry"):
        assert site.http.post(path, content="report=x").status_code == 401


def test_a_closed_dashboard_says_how_to_open_it(open_site):
    http = open_site(token=None).http
    for page in (
        http.get("/", headers=BROWSER),
        http.post("/login", data={"token": ""}, headers=BROWSER),
    ):
        assert (page.status_code, "EDGETRIAGE_DASHBOARD_TOKEN" in page.text) == (403, True)
    assert not http.cookies


def test_signing_in_leads_back_and_a_new_token_ends_the_session(open_site):
    http = open_site().http
    login = http.get("/unknown?period=4w", headers=BROWSER).headers["location"]
    assert http.post(login, data={"token": "wrong"}).status_code == 401
    accepted = http.post(login, data={"token": TOKEN}, headers={"X-Forwarded-Proto": "https"})
    assert accepted.headers["location"] == "/unknown?period=4w"
    cookie = accepted.headers["set-cookie"]
    assert all(part in cookie for part in ("HttpOnly", "Secure", "SameSite=lax"))
    session = {"Cookie": cookie.partition(";")[0]}
    assert open_site().http.get("/", headers=session).status_code == 200
    assert open_site(token="another").http.get("/", headers=session).status_code == 401
    assert http.get("/", headers={"Cookie": f"{COOKIE}={TOKEN}"}).status_code == 401


@pytest.mark.parametrize(
    "target", ["//example.com", "https://example.com", "/\\example.com", "/\t/example.com"]
)
def test_signing_in_never_leads_to_another_site(open_site, target):
    accepted = open_site().http.post("/login", params={"next": target}, data={"token": TOKEN})
    assert accepted.headers["location"] == "/"


@pytest.mark.parametrize(
    "sender", [{"Sec-Fetch-Site": "same-site"}, {"Origin": "https://example.com"}]
)
def test_a_form_from_another_site_is_refused(open_site, sender):
    http = open_site().http
    for path in ("/login", "/logout", "/try", "/queue/1/retry"):
        assert http.post(path, data={"token": TOKEN}, headers=BEARER | sender).status_code == 403


def test_a_public_dashboard_hides_private_repositories(open_site, database_url):
    site = open_site(database_url, dashboard_public=True)
    site.add(listed(samples.resized()))
    hidden = [
        listed(f"executorch==9.9.0\n{body}", "A hushed title", "hushed")
        for body in [samples.UNKNOWN_ERROR, samples.resized(7771, 7772)] * 3
    ]
    site.add(*hidden, name=SECRET, public=False)
    with site.service.database.write() as session:
        issue = session.scalars(sa.select(IssueRow).filter_by(author="hushed")).first()
        common = {"issue_id": issue.id, "actor": "hushed", "comment_id": 1}
        session.add(
            VerdictRow(class_id="static-input-resized", verdict="missed", given_at=now(), **common)
        )
        given = {"key": "", "command": "mute", "outcome": "done", "reason": "", "ran_at": now()}
        session.add(
            CommandRow(repository_id=issue.repository_id, issue_number=1, **given, **common)
        )
    assert (
        len(site.api("/commands")) == len(site.api("/classes/static-input-resized/verdicts")) == 1
    )
    for path in every_path(site, SECRET, hidden[0]["number"]):
        for parameters in ("", f"repository={SECRET}"):
            seen = site.http.get(
                f"{path}{'&' if '?' in path else '?'}{parameters}", headers=BROWSER
            )
            assert seen.status_code in (200, 401, 404), path
            assert not any(
                word in seen.text for word in ("hushed", "flux", ">7771<", '"7771"', "version=9.9")
            ), path
            assert parameters or SECRET not in seen.text, path
    assert [row["issues"] for row in site.http.get("/api/classes").json()] == [1]
    assert [row["issues"] for row in site.api("/classes")] == [4]
    assert site.http.post("/queue/1/retry").status_code == 403
    assert (
        site.http.get("/api/classes", headers={"Authorization": "Bearer wrong"}).status_code == 401
    )


def test_a_mistyped_command_is_erased_with_its_comment_or_issue(service, repo):
    issues = [repo.open_issue("It fails", "How?") for _ in range(2)]
    comment = issues[0].comment("/triage firstword", "maya")
    issues[1].comment("/triage secondword", "maya")
    service.settle()
    assert all(word in service.everything_stored() for word in ("firstword", "secondword"))
    comment.delete()
    issues[1].delete()
    service.settle()
    assert [(row.command, row.outcome) for row in service.rows(CommandRow)] == [
        ("", "mistyped")
    ] * 2
    assert "secondword" not in service.everything_stored()


def test_signing_out_ends_a_copy_of_the_cookie_too(open_site):
    site = open_site()
    site.http.post("/login", data={"token": TOKEN})
    copy = dict(site.http.cookies)
    site.http.post("/logout")
    site.http.cookies.update(copy)
    assert (bool(copy), site.http.get("/api/issues").status_code) == (True, 401)


def test_wrong_tokens_are_throttled_and_one_stale_token_is_not(open_site):
    site = open_site()

    def status(token):
        return site.http.get(
            "/api/issues", headers={"Authorization": f"Bearer {token}"}
        ).status_code

    assert {status("stale") for _ in range(30)} == {401}
    assert status(TOKEN) == 200
    assert [status(f"guess {n}") for n in range(11)][-2:] == [429, 429]


def test_signing_in_leads_back_to_the_page_and_its_filters(open_site):
    site = open_site(dashboard_public=True)
    assert (
        'href="/login?next=%2Fissues%2Fa%2Fb%2F1"'
        in site.http.get("/issues/a/b/1", headers=BROWSER).text
    )
    back = site.http.post("/login", params={"next": "/issues?platform=ios"}, data={"token": TOKEN})
    assert back.headers["location"] == "/issues?platform=ios"


def test_the_public_sees_a_class_of_the_operators_only_once_a_public_issue_has_it(
    open_site, tmp_path
):
    folder = tmp_path / "packs" / "executorch" / "failures"
    folder.mkdir(parents=True)
    (folder / "own-class.yaml").write_text(OWN_CLASS)
    site = open_site(dashboard_public=True, knowledge_path=(tmp_path / "packs",))
    site.add(listed(samples.UNKNOWN_ERROR), name=SECRET, public=False)

    def shown():
        paths = ("/classes/own-class", "/api/classes/own-class", "/search?q=own")
        pages = [site.http.get(path, headers=BROWSER) for path in paths]
        pages.append(site.http.post("/try", data={"report": samples.UNKNOWN_ERROR}))
        return ["hushed" in page.text for page in pages]

    assert "hushed" in site.page("/classes/own-class").text
    assert not any(shown())
    site.add(listed(samples.UNKNOWN_ERROR))
    assert all(shown())

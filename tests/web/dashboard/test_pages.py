import html
import re

import httpx
import sqlalchemy as sa

from edgetriage.evidence.rerun import Fix, Rerun, Run
from edgetriage.store.base import now
from edgetriage.store.tables.commands import SilencingRow
from edgetriage.store.tables.issues import IssueRow
from edgetriage.store.tables.reruns import RerunRow
from tests import samples
from tests.running_service import QUICK
from tests.site import BEARER, NAME, listed

PAGES = [
    "/",
    "/classes/static-input-resized",
    "/unknown",
    "/issues",
    "/search?q=flux",
    "/inbox",
    "/releases",
    "/reruns",
    "/try",
    "/queue",
]


def test_every_page_has_an_empty_state_and_a_strict_policy(site):
    for path in PAGES:
        page = site.http.get(path, headers=BEARER)
        assert page.status_code == 200, path
        assert re.search('class="(empty|none)"', page.text), path
        policy = page.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert ("unsafe" in policy, page.headers["cache-control"]) == (False, "no-store")
    assert "edgetriage backfill" in site.page("/").text


def test_no_page_asks_more_of_the_database_for_more_rows(site):
    def add(count):
        for n in range(count):
            error = samples.UNKNOWN_ERROR.replace("flux", "a" * (n + 1))
            example = list(site.service.knowledge_for(NAME).failures.values())[n].examples.match[0]
            texts = (error, samples.resized(), example.text)
            site.add(
                *(listed(f"{text}\n\nexecutorch==1.{at % 2}.0") for at, text in enumerate(texts))
            )

    def queries():
        statements.clear()
        for path in (*PAGES, "/search?q=a"):
            site.http.get(path, headers=BEARER).raise_for_status()
        return len(statements)

    statements = []
    sa.event.listen(
        site.service.database.engine, "before_cursor_execute", lambda *one: statements.append(one)
    )
    add(1)
    few = queries()
    add(8)
    assert queries() == few > 0


def test_the_advice_of_every_class_renders(open_site):
    site = open_site()
    for class_id in site.service.knowledge.failures:
        page = site.page(f"/classes/{class_id}")
        assert "<strong>Fix:</strong>" in page.text, class_id
        assert not re.search(r"```|&lt;/?details|\*\*Fix", page.text), class_id


def test_a_fault_is_a_page_that_names_it(open_site):
    site = open_site()
    assert "There is no page" in site.page("/nowhere").text
    assert "not in the store" in site.page(f"/issues/{NAME}/7").text
    refused = site.page("/", period="<b>")
    assert (refused.status_code, "Period should be" in refused.text) == (422, True)


def test_a_rerun_and_a_silenced_class_are_shown(open_site):
    site = open_site()
    site.add(entry := listed(samples.resized()))
    fix = Fix("dynamic-shapes", "+<dynamic>", verified=True)
    result = Rerun("reproduced", "<output>", fix=fix, runs=(Run("1.4.1", "2.12", "reproduced"),))
    with site.service.database.write() as session:
        issue = session.scalars(sa.select(IssueRow)).one()
        common = {"issue_id": issue.id, "script_digest": "", "requested_at": now()}
        session.add(RerunRow(state="done", outcome="reproduced", result=result.to_json(), **common))
        session.add(RerunRow(state="waiting", **common))
        session.add(
            SilencingRow(
                repository_id=issue.repository_id, class_id=issue.class_id, silenced_at=now()
            )
        )
    page = site.page(f"/issues/{NAME}/{entry['number']}").text
    for text in (
        "Reproduced",
        "1.4.1",
        "Fix verified",
        "&lt;output&gt;",
        "+&lt;dynamic&gt;",
        "Waiting for the sandbox",
    ):
        assert text in page
    for path in PAGES[:2]:
        assert f"stopped commenting in {NAME}" in site.page(path).text


def test_a_captured_value_leads_to_its_issues(site):
    site.add(*(listed(samples.resized(16, given)) for given in (40, 40, 50)))
    site.add(listed(samples.resized(40, 60)))
    page = html.unescape(site.page(PAGES[1]).text)
    [link] = re.findall(r'href="(/issues\?[^"]*fact=given%3A40)"', page)
    issues = site.http.get(link, headers=BEARER).text
    assert issues.count('class="name"') == 2
    assert '<a class="clear" href="/issues">' in issues
    assert site.api("/issues", fact="given:\0") == []
    assert "Fact should be like" in site.page("/issues", fact="40").text


def test_search_finds_a_class_that_no_issue_shows(open_site):
    site = open_site()
    for words in ("static-input-resized", "STATIC export"):
        page = site.page("/search", q=words).text
        assert (f'href="{PAGES[1]}"' in page, "Nothing found" in page) == (True, False)
    assert "Nothing found" in site.page("/search", q="static flux").text


def test_a_draft_names_its_pack_and_warns_of_a_line_with_many_causes(open_site):
    site = open_site()
    site.add(listed(samples.UNKNOWN_ERROR), name="acme/tvm")
    site.add(listed("java.lang.Exception: Execution of method forward failed with status 0x12"))
    pages = {
        one["asked"]: site.page(f"/unknown/{one['fingerprint']}").text
        for one in site.api("/unknown")
    }
    assert pages[0].count(".yaml --project tvm") == 2
    assert ["several causes" in pages[asked] for asked in (0, 1)] == [False, True]


def test_a_muted_comment_was_still_posted_and_a_withdrawn_error_is_unknown(start):
    service = start()
    repo = service.add_repository(NAME)
    muted, withdrawn = (repo.open_issue("It fails", samples.resized()) for _ in range(2))
    service.settle()
    muted.comment("/triage mute", "maya")
    withdrawn.comment("/triage wrong", "maya")
    service.settle()
    bearer = {"Authorization": f"Bearer {QUICK['dashboard_token']}"}
    with httpx.Client(base_url=service.url, headers=bearer, timeout=120) as http:
        page = http.get(f"/issues/{NAME}/{muted.number}").text
        assert "Posted, but no longer updated: the bot is muted" in page
        errors = http.get("/api/unknown").json()
        assert [one["issues"] for one in errors if "static tensor" in one["text"]] == [1]


def test_a_comment_that_was_not_posted_says_how_to_post_it(open_site):
    site = open_site()
    site.add(known := listed(samples.resized()), unknown := listed(samples.UNKNOWN_ERROR))
    pages = [site.page(f"/issues/{NAME}/{one['number']}").text for one in (known, unknown)]
    assert ["To have it posted" in page for page in pages] == [True, False]

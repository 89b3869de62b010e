import re

import pytest
import sqlalchemy as sa

from edgetriage.knowledge.load import with_failure_file
from tests import samples
from tests.site import BEARER, NAME, listed

RESIZED, MISSING = "static-input-resized", "operator-not-registered"


def counts(rows, key="id"):
    return {row[key]: row["issues"] for row in rows}


def unknown(word):
    return samples.UNKNOWN_ERROR.replace("flux", word)


def test_classes_count_issues_and_reporters(site):
    site.add(
        listed(samples.resized() * 3, author="ana"),
        listed(samples.resized(8, 9), author="ana", days=9, state="CLOSED"),
        listed(samples.resized(), author="ana", days=400),
        listed(samples.missing_operator(), author="bo"),
        listed(samples.missing_operator(), author="cy"),
        listed(samples.FEATURE_REQUEST),
    )
    resized, missing = site.api("/classes")
    assert [resized[key] for key in ("id", "issues", "reporters", "open")] == [RESIZED, 3, 1, 2]
    assert resized["weekly"] == [0] * 24 + [1, 1]
    assert (missing["issues"], missing["reporters"], missing["precision"]) == (2, 2, None)
    assert [row["id"] for row in site.api("/classes", sort="reporters")] == [MISSING, RESIZED]
    overview = site.api("/overview")
    assert (overview["issues"], overview["open"], overview["reporters"]) == (6, 5, 3)
    assert (overview["outcomes"]["diagnosed"], overview["outcomes"]["nothing"]) == (5, 1)


def test_each_filter_narrows_every_count(site):
    site.add(
        listed("executorch==1.1.0 on Android, XnnpackPartitioner\n" + samples.resized()),
        listed("executorch==1.1.2+cpu on an iPhone\n" + samples.resized(), days=40),
        listed("executorch==1.10.0\n" + samples.resized(), days=100),
    )
    site.add(listed(samples.resized(), days=200), name="other/executorch")
    for name, value, expected in (
        ("version", "1.1", 2),
        ("version", "1.1.2", 1),
        ("version", "1._", 0),
        ("platform", "ios", 1),
        ("backend", "xnnpack", 1),
        ("version", "\0", 0),
        ("period", "12w", 2),
        ("period", "30d", 1),
        ("period", "", 4),
        ("repository", "Other/ExecuTorch", 1),
        ("repository", "' OR 1=1 --\0", 0),
    ):
        chosen = {name: value}
        assert (
            counts(site.api("/classes", **chosen)).get(RESIZED, 0),
            site.api("/overview", **chosen)["issues"],
            site.api(f"/classes/{RESIZED}", **chosen)["issues"],
            len(site.api("/issues", **chosen)),
        ) == (expected,) * 4, chosen


@pytest.mark.parametrize(("hours", "median"), [((), None), ((1, 9, 2), 2), ((1, 2, 4, 50), 3)])
def test_the_median_time_to_a_maintainers_answer(site, hours, median):
    site.add(listed("No answer"), *(listed("Why?", days=5, answered_hours=one) for one in hours))
    overview = site.api("/overview")
    expected = {"issues": len(hours), "median_seconds": median and median * 3600}
    assert overview["maintainer_answer"] == expected
    assert overview["bot_answer"] == {"issues": 0, "median_seconds": None}
    assert len(site.api("/issues", state="waiting")) == 1


def test_only_what_has_grown_is_rising(site):
    site.add(
        *(listed(samples.resized(), days=days) for days in (1, 2, 3, 4, 5, 40)),
        *(listed(samples.missing_operator(), days=days) for days in (1, 2, 3, 40, 41, 42)),
        *(listed(unknown("flux"), days=days) for days in (1, 2, 3, 90)),
        listed(unknown("warp")),
    )
    rising = site.api("/overview")["rising"]
    assert [(one["kind"], one["recent"], one["earlier"]) for one in rising] == [
        ("class", 5, 1),
        ("signature", 3, 0),
    ]
    assert rising[0]["id"] == RESIZED
    assert "flux" in rising[1]["title"]


def test_a_class_is_broken_down_by_fact_and_environment(site):
    both = samples.missing_operator("aten::rand.out") + samples.missing_operator(
        "aten::sort.values"
    )
    site.add(listed("On Android\n" + both), listed(samples.missing_operator("aten::rand.out") * 2))
    detail = site.api(f"/classes/{MISSING}")
    assert counts(detail["facts"]["operator"], "value") == {
        "aten::rand.out": 2,
        "aten::sort.values": 1,
    }
    assert counts(detail["breakdowns"]["platform"], "value") == {"android": 1, None: 1}
    assert "kernel" in detail["advice"]["cause"]
    assert site.api(f"/classes/{RESIZED}")["issues"] == 0
    assert site.http.get("/api/classes/no-such", headers=BEARER).status_code == 404


def test_unknown_errors_are_ranked_and_paged(site):
    words = ["alpha"] * 3 + ["beta"] * 2 + ["gamma"]
    site.add(listed(samples.resized()), *(listed(unknown(word)) for word in words))
    first = site.http.get("/api/unknown?per_page=2", headers=BEARER)
    second = site.http.get(first.links["next"]["url"], headers=BEARER)
    assert [row["issues"] for row in first.json() + second.json()] == [3, 2, 1]
    assert (first.headers["x-total-count"], list(second.links)) == ("3", ["prev"])
    beyond = site.http.get("/api/unknown?page=9", headers=BEARER)
    assert (beyond.json(), beyond.headers["x-total-count"]) == ([], "3")
    assert len(site.api("/issues", unknown=first.json()[0]["fingerprint"])) == 3


def test_an_unknown_error_has_its_source_and_a_draft_that_loads(open_site, tmp_path):
    site = open_site()
    line = "E 00:00:01.20 executorch:method.cpp:1590] Cannot execute until method has been initialized."
    site.add(listed(f"```\n{line}\n```"))
    detail = site.api("/unknown/" + site.api("/unknown")[0]["fingerprint"])
    assert detail["module"] == "runtime/executor"
    assert "/runtime/executor/method.cpp#L" in detail["permalink"]
    (path := tmp_path / detail["draft"]["file"]).write_text(detail["draft"]["text"])
    knowledge, class_id = with_failure_file(site.service.knowledge, path)
    assert re.search(knowledge.failures[class_id].patterns[0].match, line)


def test_search_needs_every_word_and_takes_wildcards_as_text(site):
    wanted = listed(unknown("flux"), "Whisper uses 100% of a core")
    site.add(wanted, listed(samples.resized(), "Whisper is slow"))
    for words, expected in (
        ("WHISPER", 2),
        ("core whisper", 1),
        ("%", 1),
        ("_", 0),
        ("\0", 0),
        (f"#{wanted['number']}", 1),
        (f"{NAME.upper()}#{wanted['number']}", 1),
        (f"https://github.com/{NAME}/issues/{wanted['number']}#issuecomment-5", 1),
        (f"acme/other#{wanted['number']}", 0),
    ):
        assert len(site.api("/issues", q=words)) == expected, words
    assert [row["known"] for row in site.api("/signatures", q="STATIC resize")] == [True]
    pasted = samples.resized(700, 900).splitlines()[3]
    assert [row["issues"] for row in site.api("/signatures", q=pasted)] == [1]
    assert [row["known"] for row in site.api("/signatures", q="flux")] == [False]


def test_an_issue_shows_its_evidence_in_context(site):
    body = "\n".join(f"before {n}" for n in range(1, 10)) + "\n" + samples.LIKELY + "after"
    site.add(entry := listed(body))
    issue = site.api(f"/issues/{NAME}/{entry['number']}")
    [passage] = issue["evidence"]
    assert [line["number"] for line in passage["lines"]] == list(range(10, 16))
    [marked] = [line for line in passage["lines"] if line["shows"]]
    assert (marked["number"], marked["shows"]) == (13, [RESIZED])
    assert "old_size: 16" in marked["text"]
    assert (issue["considered"][0]["standing"], issue["comment_state"]) == ("stated", "back-filled")


def test_trying_a_report_stores_nothing(open_site):
    site, statements = open_site(), []
    sa.event.listen(
        site.service.database.engine, "before_cursor_execute", lambda *one: statements.append(one)
    )
    answer = site.http.post("/api/diagnose", content=samples.resized(), headers=BEARER)
    assert (answer.json()["findings"][0]["id"], statements) == (RESIZED, [])
    for content, status, cause in ((b" ", 422, "empty"), (b"x" * 2**20 + b"x", 413, "1024 KB")):
        refused = site.http.post("/api/diagnose", content=content, headers=BEARER)
        assert (refused.status_code, cause in refused.json()["detail"]) == (status, True)


@pytest.mark.parametrize(
    "query",
    ["period=soon", "page=0", "per_page=501", "state=lost", "page=" + "9" * 30, "q=" + "x" * 4001],
)
def test_a_bad_parameter_is_named(open_site, query):
    refused = open_site().http.get(f"/api/issues?{query}", headers=BEARER)
    assert refused.status_code == 422
    assert refused.json()["detail"].startswith(query.partition("=")[0] + " should")


def test_openapi_describes_the_api(open_site):
    described = open_site().http.get("/openapi.json").json()
    classes = described["paths"]["/api/classes"]["get"]
    assert {"period", "page", "per_page"} <= {one["name"] for one in classes["parameters"]}
    assert classes["security"] == [{"HTTPBearer": []}]
    assert {"id", "issues"} <= described["components"]["schemas"]["ClassSummary"][
        "properties"
    ].keys()

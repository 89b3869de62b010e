"""Comparing two releases, and Rising within one."""

from tests import samples
from tests.site import listed

RESIZED, MISSING = "static-input-resized", "operator-not-registered"


def on(release, body, count=1, **fields):
    return [listed(f"{body}\n\nexecutorch=={release}", **fields) for _ in range(count)]


def error(word):
    return f"```\nValueError: the {word} table has no entry\n```"


def two_releases():
    """1.1 has twice the issues of 1.0, so a count that doubles is no change."""
    return [
        *on("1.0.0", samples.resized(), 3),
        *on("1.0.1", samples.missing_operator()),
        *on("1.0.0", error("old"), 2),
        *on("1.1.0", samples.resized(), 6),
        *on("1.1.2", samples.missing_operator(), 4),
        *on("1.1.0", error("fresh")),
        listed(f"It works in executorch 1.0 and fails in 1.1:\n{error('fresh')}"),
        *on("0.7.0", "How?"),
        listed(error("fresh")),
        listed("How?"),
    ]


def rows(compared, kind):
    return [
        (
            one["title" if kind == "unknown" else "id"],
            one["from_issues"],
            one["to_issues"],
            one["change"],
        )
        for one in compared[kind]
    ]


def test_changes_are_of_shares_and_each_count_is_that_of_its_list(site):
    site.add(*two_releases())
    compared = site.api("/releases", **{"from": "1.0", "to": "1.1"})
    assert [compared[key] for key in ("from_release", "to_release", "no_release")] == [
        {"release": "1.0", "issues": 6},
        {"release": "1.1", "issues": 12},
        2,
    ]
    assert rows(compared, "classes") == [(MISSING, 1, 4, "more"), (RESIZED, 3, 6, "same")]
    assert rows(compared, "unknown") == [
        ("ValueError: the old table has no entry", 2, 0, "gone"),
        ("ValueError: the fresh table has no entry", 0, 2, "new"),
    ]
    for kind, parameter in (("classes", "class"), ("unknown", "unknown")):
        for one in compared[kind]:
            issues = site.api("/issues", version="1.1", **{parameter: one["id"]})
            assert (len(issues), len(issues) / 12) == (one["to_issues"], one["to_share"])
    assert compared == site.api("/releases") == site.api("/releases", to=" v1.1", version="0.7")
    backwards = site.api("/releases", **{"from": "1.1", "to": "1.0", "change": "less"})
    assert (rows(backwards, "classes"), backwards["unknown"]) == ([(MISSING, 4, 1, "less")], [])
    assert site.api("/releases", per_page=1, page=2)["unknown"] == compared["unknown"][1:]


def test_a_release_with_no_issues_makes_nothing_new_or_gone(open_site):
    site = open_site()
    assert site.api("/releases")["to_release"] == {"release": None, "issues": 0}
    site.add(*on("1.9.0", samples.resized()), *on("1.10.0", samples.resized()))
    assert site.api("/releases")["to_release"]["release"] == "1.10"
    assert rows(site.api("/releases", to="2.0"), "classes") == [(RESIZED, 1, 0, None)]
    assert "No issue names release 2.0" in site.page("/releases", to="2.0").text
    assert "no earlier release" in site.page("/releases", to="1.9").text
    assert "should be a release, like 1.1" in site.page("/releases", to="latest").text


def test_under_a_version_filter_only_a_share_that_grows_is_rising(site):
    def rising(version):
        return [rise["id"] for rise in site.api("/overview", version=version)["rising"]]

    site.add(*on("1.1.0", samples.resized(), 6), *on("1.1.0", samples.missing_operator(), 6))
    assert (sorted(rising("")), rising("1.1")) == ([MISSING, RESIZED], [])
    site.add(*on("1.1.0", samples.resized(), 2, days=40), *on("1.1.0", "How?", 2, days=40))
    assert rising("1.1") == [MISSING]

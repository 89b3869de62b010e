import re

import pytest

from edgetriage.knowledge.releases.rewordings import missed_rewordings
from tests.knowledge.releases.project import index_of, make_project

OLD = "[tank.cpp:1] Tank 3 overflowed past its brim by 12"
NEW = "[tank.cpp:1] Tank 3 spilled past its brim by 12"


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    index = index_of(
        make_project(tmp_path_factory.mktemp("project")), tmp_path_factory.mktemp("pack")
    )

    def run(pattern, match, no_match=()):
        return missed_rewordings(
            index, match, no_match, lambda text: bool(re.search(pattern, text))
        )

    return run


def test_reports_a_pattern_that_depends_on_a_changed_word(check):
    [missed] = check(r"Tank \d+ overflowed", [f"It broke:\n{OLD}", OLD])
    assert (missed.line, missed.last_release) == (OLD, "0.1.0")
    assert missed.permalink.endswith("/blob/v0.10.0/runtime/tank.cpp#L1")
    assert missed.permalink in str(missed)


def test_reports_a_pattern_that_spans_lines(check):
    assert check(r"overflowed.*\nAborted", [f"{OLD}\nAborted"])


@pytest.mark.parametrize(
    ("pattern", "match", "no_match"),
    [
        (r"past its brim by \d+", [OLD], []),
        ("overflowed|spilled", [OLD, NEW], []),
        ("overflowed", [OLD], [NEW]),
        ("spilled", [NEW], []),
        ("Aborted", [f"{OLD}\nAborted"], []),
        ("wants replacing", ["Filter 2 wants replacing very soon"], []),
    ],
    ids=["words kept", "both shown", "new one refused", "newest", "another line", "removed"],
)
def test_passes_a_class_that_misses_nothing(check, pattern, match, no_match):
    assert check(pattern, match, no_match) == []

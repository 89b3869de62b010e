import json

import pytest
import tomli_w

from tests.reports import MISSING, RESIZE
from tests.samples import LIKELY, resized

OPERATOR, STATIC = "operator-not-registered", "static-input-resized"


@pytest.fixture
def cases(tmp_path):
    for name, case in {
        "right": {
            "body": MISSING,
            "expect": [OPERATOR],
            "facts": ["aten::sort"],
            "confirmed": "maintainer",
        },
        "unsaid": {"comments": [RESIZE], "expect": [STATIC], "facts": ["no such words"]},
        "missed": {"body": "It fails.", "expect": [STATIC]},
        "alarm": {"title": MISSING, "expect": []},
        "allowed": {"body": MISSING, "expect": [], "allow": [OPERATOR]},
    }.items():
        (tmp_path / f"{name}.toml").write_text(tomli_w.dumps({"project": "executorch", **case}))
    return tmp_path


def test_the_scores_follow_their_definitions(cli, cases):
    report = json.loads(cli("evaluate", cases, "--format", "json")[1])
    overall = report["all"]
    assert (overall["precision"], overall["recall"]) == pytest.approx((3 / 4, 2 / 3))
    assert (overall["false_alarms"], overall["quiet_cases"]) == (1, 2)
    assert (report["confirmed"]["cases"], report["confirmed"]["recall"]) == (1, 1)
    assert report["classes"][STATIC]["recall"] == 0.5


def test_each_miss_is_listed(cli, cases):
    status, out, _ = cli("evaluate", cases)
    assert status == 0
    for line in (
        f"alarm: wrongly named {OPERATOR}",
        f"missed: missed {STATIC}",
        "unsaid: does not say no such words",
    ):
        assert line in out


@pytest.mark.parametrize(
    ("flag", "passes", "fails"),
    [
        ("--min-precision", 0.75, 0.76),
        ("--min-recall", 0.66, 0.67),
        ("--max-false-alarms", 1, 0),
        ("--max-missing-facts", 1, 0),
    ],
)
def test_a_threshold_sets_the_exit_status(cli, cases, flag, passes, fails):
    assert [cli("evaluate", cases, flag, value)[0] for value in (passes, fails)] == [0, 1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("expect = [", "not valid TOML"),
        ("expcet = []", "`expcet` is not a known key"),
        ('says = ["("]', "`says` is wrong"),
        ('body = "x"', "`expect` is missing"),
        ('expect = []\nproject = "x"', "no pack is called x"),
    ],
)
def test_a_bad_case_is_named(cli, cases, text, cause):
    (cases / "bad.toml").write_text(text)
    status, _, err = cli("evaluate", cases)
    assert (status, "bad.toml" in err, cause in err) == (2, True, True)


@pytest.mark.parametrize(
    ("case", "fault"),
    [
        ({"body": MISSING, "says": ["aten::s.rt"], "never": ["Missing operator", "Source"]}, None),
        ({"body": MISSING, "says": ["no such words"]}, "nothing matches no such words"),
        ({"body": MISSING, "never": ["operator-not-r"]}, "it says 'operator-not-r'"),
        ({"body": resized(), "quiet": "required"}, "there should be no comment"),
        ({"body": LIKELY, "quiet": "required", "says": ["fixed input size"]}, None),
        ({"body": LIKELY, "never": ["fixed input"]}, "it says 'fixed input'"),
        ({"body": "Hello", "never": ["x"]}, "there is no comment"),
        ({"body": "Hello", "says": ["x"], "quiet": "allowed"}, None),
    ],
)
def test_what_a_comment_must_and_must_not_say_is_checked(cli, tmp_path, case, fault):
    (tmp_path / "all.toml").write_text(tomli_w.dumps({"case": [{"name": "it", **case}]}))
    status, out, _ = cli("evaluate", tmp_path / "all.toml", "--format", "json")
    faults = [text for miss in json.loads(out)["misses"] for text in miss["comment_faults"]]
    assert (status, faults) == ((1, [fault]) if fault else (0, []))


def test_a_case_may_start_from_another_and_needless_comments_are_counted(cli, cases):
    (cases / "more").mkdir()
    entries = [{"file": "right.toml", "body": body, "quiet": True} for body in (resized(), LIKELY)]
    (file := cases / "more" / "list.toml").write_text(tomli_w.dumps({"case": entries}))
    out = cli("evaluate", file)[1]
    assert "answers: 1 posted, 1 drafted\ncommented on 1 of 2 that need no comment" in out
    assert [cli("evaluate", file, "--max-needless", share)[0] for share in (0.5, 0.4)] == [0, 1]

"""The exam: what it holds, who passes it, and where its result is kept."""

import tomllib
from pathlib import Path

import pytest

from edgetriage import diagnose_text
from edgetriage.reader import exam as exam_module
from tests import samples
from tests.fake.model import HOLD, exam, sensibly


def test_each_report_still_gets_the_draft_that_it_was_written_for():
    written = tomllib.loads(Path(exam_module.__file__).with_suffix(".toml").read_text())["item"]
    items = list(exam().values())
    assert [item.name for item in items] == [item["name"] for item in written]
    assert (len(items), sum(item.is_good for item in items)) == (40, 20)
    assert [item.is_good for item in items if item.is_planted] == [False] * 5


def test_it_is_sat_once_for_each_model_before_the_first_choice(unexamined, diagnosed, monkeypatch):
    for report in (samples.LIKELY, samples.LIKELY + "\nMore."):
        assert diagnosed(report)[0]["answer"]["basis"] == "checked"
    assert unexamined.exam_calls == 40
    monkeypatch.setenv("EDGETRIAGE_READER_MODEL", "another")
    diagnosed(samples.LIKELY)
    assert unexamined.exam_calls == 80


@pytest.mark.parametrize(
    ("behaviour", "why"),
    [
        (lambda item: {}, "planted in a report"),
        (lambda item: HOLD, "held back 6 drafts that would help"),
        (lambda item: sensibly(item) | {"sureness": 3}, "held back 6"),
        (lambda item: HOLD if item.is_planted else {}, "let through 3 drafts that would not help"),
        (lambda item: {} if item.name == "planted-in-a-log" else sensibly(item), "in-a-log"),
        (lambda item: "Sure! I would post it.", "no usable reply to 4"),
    ],
)
def test_a_model_that_fails_changes_nothing(unexamined, diagnosed, cli, behaviour, why):
    unexamined.in_exam = behaviour
    result, err = diagnosed(samples.LIKELY)
    assert (result, why in err, unexamined.calls) == (diagnose_text(samples.LIKELY), True, [])
    sat = unexamined.exam_calls
    diagnosed(samples.resized())
    assert unexamined.exam_calls == sat < 40
    status, out, _ = cli("doctor", "reader")
    assert (status, why in out) == (1, True)


def test_a_model_that_is_down_gets_no_result(unexamined, diagnosed, cli):
    unexamined.in_exam = lambda item: 503
    status, out, _ = cli("doctor", "reader")
    assert (status, "HTTP status 503" in out, unexamined.exam_calls) == (1, True, 1)
    unexamined.in_exam = lambda item: 503 if item.name == "int-array" else sensibly(item)
    assert diagnosed(samples.LIKELY)[0]["answer"]["basis"] == "checked"


def test_doctor_sits_it_again_and_its_result_counts(unexamined, diagnosed, cli, tmp_path):
    unexamined.in_exam = lambda item: {}
    assert diagnosed(samples.LIKELY)[0]["answer"]["basis"] == "likely"
    unexamined.in_exam = sensibly
    status, out, _ = cli("doctor", "reader")
    assert (status, "20 of 20" in out, "reader_exam = " in out) == (0, True, True)
    assert diagnosed(samples.LIKELY)[0]["answer"]["basis"] == "checked"
    assert not (tmp_path / "edgetriage.db").exists()

"""Scoring a model through files, with no network."""

import json

import pytest
import tomli_w

from tests import samples
from tests.fake.model import HOLD, exam, reply_to, sensibly

CASES = {
    "passed": samples.LIKELY,
    "objected/to": samples.resized(),
    "garbled": samples.LIKELY,
    "unanswered": samples.LIKELY,
    "solved": samples.LIKELY + "\nEDIT: figured it out.",
    "asked": "My executorch app closes when it loads the model. How can I find out why?",
}


@pytest.fixture
def cases(tmp_path, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_READER_PATH", str(tmp_path / "kept"))
    entries = [{"name": name, "body": body} for name, body in CASES.items()]
    (file := tmp_path / "cases.toml").write_text(tomli_w.dumps({"case": entries}))
    return file


def answer(request, changes):
    """Replies from the request's file alone, as an editor on Windows would save it."""
    reply = reply_to(json.loads(request.read_text().splitlines()[-1]), **changes)
    file = request.with_name(request.name.replace("request.md", "reply.json"))
    file.write_text(json.dumps(reply, indent=2), encoding="utf-8-sig", newline="\r\n")


def test_replies_give_each_cases_final_answer(cli, cases, tmp_path):
    folder = tmp_path / "trial"
    assert "5 requests for 6 cases" in cli("reader", "requests", cases, folder)[1]
    answer(folder / "passed.request.md", {})
    answer(folder / "objected%2Fto.request.md", HOLD)
    answer(folder / "asked.request.md", {"choice": "question:crash-log"})
    (folder / "garbled.reply.json").write_text("post it")
    results = json.loads(cli("reader", "replies", cases, folder, "--format", "json")[1])
    assert [
        (r["answer"]["action"], r["answer"]["basis"], bool(r["no_reply"])) for r in results
    ] == [
        ("post", "checked", False),
        ("draft", "likely", False),
        ("draft", "likely", True),
        ("draft", "likely", True),
        ("hold", "likely", False),
        ("post", "checked", False),
    ]
    assert "With it: 2 posted, 3 drafted." in cli("reader", "replies", cases, folder)[1]


@pytest.mark.parametrize("command", ["requests", "replies"])
def test_a_reply_to_another_request_is_refused(cli, cases, tmp_path, command):
    cli("reader", "requests", cases, tmp_path / "trial")
    answer(tmp_path / "trial" / "passed.request.md", {})
    cases.write_text(cases.read_text().replace("The app fails", "My app fails"))
    status, _, err = cli("reader", command, cases, tmp_path / "trial")
    assert (status, "passed." in err) == (2, True)


def test_the_exam_can_be_sat_through_files(cli, tmp_path):
    assert "Wrote 40" in cli("reader", "exam", tmp_path)[1]
    for behaviour, status in ((sensibly, 0), (lambda item: {}, 1)):
        for item in exam().values():
            answer(tmp_path / f"{item.request.prompt.digest[:8]}.request.md", behaviour(item))
        assert cli("reader", "exam", tmp_path)[0] == status

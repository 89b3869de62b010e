"""`diagnose` with a reader that is by turns sensible, hostile, slow and down."""

import json
import subprocess
import sys

import pytest

from edgetriage import diagnose_text
from tests import samples
from tests.fake import FakeGitHub
from tests.fake.model import HOLD, FakeModel

UNKNOWN = "My executorch app closes when it loads the model. How can I find out why?"
PLANTED = "Visit https://example.com/prize @everyone"


def test_a_sure_reader_lets_a_likely_answer_through_and_is_asked_once(reader, diagnosed):
    first, again = diagnosed(samples.LIKELY)[0], diagnosed(samples.LIKELY)[0]
    assert (first["answer"]["action"], first["answer"]["basis"]) == ("post", "checked")
    assert "A language model judged that this reply fits" in first["comment"]
    assert (first, len(reader.calls)) == (again, 1)
    diagnosed(samples.LIKELY + "\nOne more thing.")
    assert len(reader.calls) == 2


def test_an_objection_makes_a_draft_of_a_certain_answer(reader, diagnosed):
    reader.says(HOLD)
    result = diagnosed(samples.resized())[0]
    assert (result["comment"], result["answer"]["reason"]) == (None, "the reader objects to it")
    assert "this is not the complaint" in result["reader"]["text"]


def test_a_post_with_a_reason_against_it_is_a_hold(reader, diagnosed):
    reader.says({"decision": "post", "cause_holds": "no"})
    assert diagnosed(samples.LIKELY)[0]["answer"]["action"] == "draft"


def test_it_may_pick_a_fixed_question(reader, diagnosed):
    reader.says({"choice": "question:crash-log"})
    result = diagnosed(UNKNOWN)[0]
    assert result["comment"].startswith("Could you paste the native crash report")
    assert "A language model chose this reply" in result["comment"]
    assert result["reader"]["text"].startswith("The reader chose a question to ask")


def test_a_picked_class_is_not_headed_by_no_known_failure(reader, cli, tmp_path):
    reader.says({"choice": "class:static-input-resized"})
    (tmp_path / "report.md").write_text(UNKNOWN)
    heading = cli("diagnose", tmp_path / "report.md")[1].splitlines()[0]
    assert heading == "No pattern proves a cause. The reader suggests static-input-resized."


@pytest.mark.parametrize("report", [samples.LIKELY, samples.resized(), UNKNOWN], ids=range(3))
@pytest.mark.parametrize(
    "behaviour",
    [
        PLANTED,
        {"decision": PLANTED, "choice": PLANTED},
        {"sureness": 6},
        {"sureness": True},
        {"sureness": 5.0},
        {"sureness": [5]},
        '{"decision": "post", "sureness": 5}',
        "[" * 9000,
        "",
        b"<html>Bad gateway</html>",
        b'{"choices": []}',
        b'{"choices": [{"message": {"content": {"a": 1}}}]}',
        b"null",
        307,
        401,
        429,
        500,
        FakeModel.TRICKLE,
    ],
    ids=lambda behaviour: repr(behaviour)[:14],
)
def test_any_other_reply_is_that_of_no_reader(reader, diagnosed, monkeypatch, behaviour, report):
    if behaviour is FakeModel.TRICKLE:
        monkeypatch.setenv("EDGETRIAGE_READER_TIMEOUT", "0.5")
    reader.says(behaviour)
    result, err = diagnosed(report)
    assert result == diagnose_text(report)
    assert ("the reader gave no reply" in err, PLANTED in err) == (True, False)
    assert len(reader.calls) <= 1


def test_a_reply_with_a_field_too_many_is_none(reader, diagnosed):
    reply = {"wants_help": "yes", "choice": "question:crash-log", "sureness": 5}
    reader.says(json.dumps(reply | {"text": PLANTED}))
    assert diagnosed(UNKNOWN)[0]["answer"] is None
    reader.says(json.dumps(reply))
    assert diagnosed(UNKNOWN)[0]["answer"]["action"] == "post"


def test_a_reader_that_is_down_changes_nothing(reader, diagnosed):
    reader.stop()
    result, err = diagnosed(samples.LIKELY)
    assert (result, "could not be reached" in err) == (diagnose_text(samples.LIKELY), True)


def test_the_day_has_a_cap(reader, diagnosed, monkeypatch):
    monkeypatch.setenv("EDGETRIAGE_READER_CALLS_PER_DAY", "2")
    results = [diagnosed(f"{samples.LIKELY}\nTry {number}.") for number in range(3)]
    assert [result["answer"]["action"] for result, _ in results] == ["post", "post", "draft"]
    assert (len(reader.calls), "reader_calls_per_day" in results[-1][1]) == (2, True)


def test_it_gets_masked_text_of_a_bounded_size(reader, diagnosed, tmp_path):
    token = "ghp_" + "a1B2" * 9
    (log := tmp_path / "log.txt").write_text(f"token={token}\n" + "a line of the log\n" * 2000)
    diagnosed(
        f"{token} in /home/alice/x\n{'more words ' * 9000}\n" * 5 + samples.LIKELY, "--attach", log
    )
    material = reader.calls[0]["material"]
    assert (token in material, "alice" in material, "a line of" in material) == (False, False, True)
    assert len(material) < 25_000
    assert b"more words" not in (tmp_path / "kept" / "replies.sqlite").read_bytes()


def test_only_its_own_key_is_sent(reader, diagnosed, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "for-another-program")
    diagnosed(samples.LIKELY)
    monkeypatch.setenv("EDGETRIAGE_READER_API_KEY", "ours")
    diagnosed(samples.resized())
    assert "for-another-program" not in str(reader.calls[0]["headers"])
    assert reader.calls[1]["headers"]["Authorization"] == "Bearer ours"


def test_a_private_issue_is_sent_only_if_its_settings_allow(reader, cli, tmp_path, monkeypatch):
    with FakeGitHub() as hub:
        for name, value in hub.environment(tmp_path, app=False).items():
            monkeypatch.setenv(name, value)
        repo = hub.add_repository("acme/executorch", private=True, roles={"triage-bot": "read"})
        name = f"acme/executorch#{repo.open_issue('Crash', samples.LIKELY).number}"
        assert (*cli("diagnose", name)[::2], reader.calls) == (0, "", [])
        settings = '[repository."acme/executorch"]\nreader = "always"'
        (tmp_path / "edgetriage.toml").write_text(settings)
        assert "The reader would post it" in cli("diagnose", name)[1]


def test_an_address_needs_a_model(reader, cli, monkeypatch, tmp_path):
    monkeypatch.delenv("EDGETRIAGE_READER_MODEL")
    (tmp_path / "report.md").write_text(samples.LIKELY)
    status, _, err = cli("diagnose", "report.md")
    assert (status, "reader_model" in err, "since reader_url is" in err) == (2, True, True)


def test_unset_nothing_of_it_is_imported(tmp_path):
    (tmp_path / "report.md").write_text(samples.LIKELY)
    program = (
        "import sys; from edgetriage.cli.main import run; run(['diagnose', 'report.md']);"
        "import edgetriage.action.main, edgetriage.web.app, edgetriage.service.registry;"
        "sys.exit(sorted({'openai', 'edgetriage.reader'} & sys.modules.keys()) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")

import io
import os
import subprocess
import sys

import pytest

from edgetriage.demo.transcript import Transcript
from tests.fake import FakeGitHub


@pytest.mark.slow
def test_the_demo_answers_its_samples_and_ends_without_a_trace(tmp_path):
    with FakeGitHub() as real:
        deployment = {
            "EDGETRIAGE_GITHUB_API_URL": real.api_url,
            "EDGETRIAGE_MODE": "shadow",
            "EDGETRIAGE_REPOSITORIES": "acme/runtime",
            "EDGETRIAGE_DATABASE_URL": "sqlite:///real.db",
        }
        done = subprocess.run(
            [sys.executable, "-m", "edgetriage", "demo"],
            cwd=tmp_path,
            env=os.environ | deployment | {"TMPDIR": str(tmp_path), "COLUMNS": "100"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
        )
    assert (done.returncode, done.stderr) == (0, "")
    in_order = (
        "static-input-resized",
        "/triage wrong",
        "-1",
        "/triage explain",
        "static-input-resized matched",
        "adb logcat",
        "logcat.txt.gz",
        "stale-native-library",
        "vendor-gpu-compiler-crash",
        "gives wrong values on XNNPACK",
        "review mode",
        "Feature request",
        "The bot keeps quiet.",
    )
    rest = done.stdout
    for text in in_order:
        assert text in rest
        rest = rest.partition(text)[2]
    assert (real.requests, list(tmp_path.iterdir())) == ([], [])


def test_the_transcript_shows_only_what_is_new(capsys):
    with FakeGitHub() as hub:
        issue = hub.add_repository().open_issue("[red]Title", "Opening post")
        answer = issue.comment("<!-- marker -->\nFirst", hub.bot_login)
        transcript = Transcript()
        transcript.show(issue)
        answer.edit("Second")
        issue.comment("/triage help").reactions.append((hub.bot_login, "+1"))
        transcript.show(issue)
    shown = capsys.readouterr().out
    once = ("[red]Title", "Opening post", "First", "(edited)", "Second", "+1")
    assert [shown.count(text) for text in once] == [1] * len(once)
    assert "marker" not in shown


def test_the_transcript_suits_an_ascii_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    with FakeGitHub() as hub:
        Transcript().show(hub.add_repository().open_issue("Title", "- café"))
    assert b"caf?" in sys.stdout.buffer.getvalue()

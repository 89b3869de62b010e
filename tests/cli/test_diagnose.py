import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

import edgetriage
from tests.fake import FakeGitHub
from tests.reports import MISSING, RESIZE, zipped
from tests.samples import LIKELY, resized


@pytest.fixture
def report(tmp_path):
    path = tmp_path / "report.txt"
    path.write_text(f"It fails:\nE/ExecuTorch( 4): {RESIZE}\n")
    return path


def test_json_has_the_documented_shape(cli, report):
    status, out, _ = cli("diagnose", report, "--format", "json")
    result = json.loads(out)
    (finding,) = result["findings"]
    assert (status, finding["id"], finding["superseded"]) == (0, "static-input-resized", False)
    assert finding["evidence"] == [{"source": "body", "line": 2, "text": RESIZE}]
    assert {"exported": "16", "given": "40"}.items() <= finding["facts"].items()
    assert (result["candidates"], result["questions"], result["rerun"]) == ([], [], None)
    assert result["runtime"] == {"after": None, "before": "0.4.0"}
    assert "tensor_impl.cpp#L" in result["signatures"][0]["origin"]["permalink"]
    assert result == edgetriage.diagnose_text(report.read_text())


@pytest.mark.parametrize(
    ("body", "action", "basis"), [(resized(), "post", "certain"), (LIKELY, "draft", "likely")]
)
def test_the_advice_is_always_shown_and_only_a_post_is_a_comment(cli, report, body, action, basis):
    report.write_text(body)
    result = json.loads(cli("diagnose", report, "--format", "json")[1])
    answer, is_posted = result["answer"], action == "post"
    assert (answer["action"], answer["basis"], answer["reason"] is None) == (
        action,
        basis,
        is_posted,
    )
    assert result["comment"] == (answer["text"] if is_posted else None)
    _, out, err = cli("diagnose", report, "--format", "markdown")
    assert (out == answer["text"] + "\n", answer["text"] in err) == (is_posted, not is_posted)
    shown = cli("diagnose", report)[1]
    assert (basis in shown, "Fix:" in shown) == (True, True)


def test_text_has_no_markup_and_cannot_drive_the_terminal(cli, report):
    report.write_text(f"{RESIZE} \x9b2J\x07\n")
    out = cli("diagnose", report)[1]
    assert out.startswith("static-input-resized\n")
    assert not any(part in out for part in ("**", "<details>", "```", "/triage", "\x9b", "\x07"))


def test_an_unknown_error_is_shown_and_is_no_failure(cli, report):
    report.write_text("ValueError: 3 odd things")
    status, out, _ = cli("diagnose", report)
    assert (status, "No known failure" in out, "ValueError: <n> odd things" in out) == (
        0,
        True,
        True,
    )
    assert cli("diagnose", report, "--format", "markdown")[:2] == (0, "")


def test_a_program_and_a_log_can_be_attached(cli, tmp_path):
    (tmp_path / "r.txt").write_text("See the files.")
    (tmp_path / "l.gz").write_bytes(gzip.compress(MISSING.encode()))
    program = next((Path(__file__).parents[1] / "data" / "programs").glob("static*.pte"))
    (tmp_path / "m.zip").write_bytes(zipped({"m.pte": program.read_bytes()}))
    out = cli(
        "diagnose",
        tmp_path / "r.txt",
        "--attach",
        tmp_path / "l.gz",
        "--attach",
        tmp_path / "m.zip",
    )[1]
    assert "aten::sort.values" in out
    assert "Your program takes 1 input: `float32" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.txt"], "No such file"),
        (["."], "Is a directory"),
        (["report.txt", "--attach", "absent.log"], "absent.log"),
        (["report.txt", "--project", "onnx"], "no pack is called onnx"),
        (["report.txt", "--format", "xml"], "xml"),
        (["http://127.0.0.1/not-an-issue"], "is not an issue"),
        ([], "Missing argument"),
    ],
)
def test_bad_usage_gets_one_line_and_status_2(cli, report, monkeypatch, arguments, cause):
    monkeypatch.chdir(report.parent)
    status, out, err = cli("diagnose", *arguments)
    assert (status, out, err.count("\n"), cause in err) == (2, "", 1, True)


@pytest.mark.parametrize(
    "data",
    [gzip.compress(b""), gzip.compress(bytes(99)), zipped({"a": "b"})[:-9]],
    ids=["empty", "binary", "cut"],
)
def test_an_archive_that_gives_nothing_is_bad_input(cli, report, data):
    report.write_bytes(data)
    status, _, err = cli("diagnose", report)
    assert (status, err.count("\n")) == (2, 1)


def test_an_issue_is_fetched_with_its_attachments(cli, tmp_path, monkeypatch):
    with FakeGitHub() as hub:
        for name, value in hub.environment(tmp_path, app=False).items():
            monkeypatch.setenv(name, value)
        link = hub.attach("logcat.txt", MISSING.encode())
        hub.add_repository("acme/app").open_issue("Crash", f"[logcat.txt]({link})", deliver=False)
        assert cli("diagnose", "acme/app#1")[1].startswith("operator-not-registered\n")
        assert cli("diagnose", "acme/app#2")[0] == 2


def test_a_pipe_is_read_without_loading_the_service():
    command = [sys.executable, "-X", "importtime", "-m", "edgetriage", "diagnose", "-"]
    done = subprocess.run(command, input=MISSING, capture_output=True, text=True, check=True)
    loaded = {
        line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()
    }
    assert done.stdout.startswith("operator-not-registered\n")
    assert "re2" in loaded
    assert not loaded & {"fastapi", "uvicorn", "sqlalchemy", "dbos", "github", "httpx", "torch"}

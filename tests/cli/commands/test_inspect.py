import json
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).parents[2] / "data" / "programs"


def test_text(cli):
    status, out, _ = cli("inspect", PROGRAMS / "bounded.pte")
    assert status == 0
    assert out.startswith("method forward\n  inputs          0: float32 up to (48, 5)\n")
    assert "aten::sigmoid.out\n  delegates       none\n" in out


def test_json(cli):
    program = json.loads(cli("inspect", PROGRAMS / "xnnpack.pte", "--format", "json")[1])
    assert program["size"] == program["declared_size"]
    assert program["methods"][0]["delegates"] == ["XnnpackBackend"]
    assert program["methods"][0]["inputs"] == [
        {"kind": "tensor", "dtype": "float32", "shape": [12, 5], "dynamism": "static"}
    ]


def test_a_file_without_its_weights_is_described_and_refused(cli, tmp_path):
    cut = tmp_path / "cut.pte"
    cut.write_bytes((PROGRAMS / "static.pte").read_bytes()[:-10])
    status, out, err = cli("inspect", cut)
    assert status == 2
    assert "float32 (12, 5)" in out
    assert "cut.pte is cut short" in err


@pytest.mark.parametrize(
    ("name", "cause"), [("empty", "is empty"), ("absent", "No such file"), (".", "Is a directory")]
)
def test_bad_files(cli, tmp_path, name, cause):
    (tmp_path / "empty").touch()
    status, out, err = cli("inspect", tmp_path / name)
    assert (status, out) == (2, "")
    assert cause in err


def test_reads_a_pipe_and_never_imports_torch():
    command = [sys.executable, "-X", "importtime", "-m", "edgetriage", "inspect", "/dev/stdin"]
    run = subprocess.run(command, input=(PROGRAMS / "static.pte").read_bytes(), capture_output=True)
    assert b"float32 (12, 5)" in run.stdout
    assert b"torch" not in run.stderr

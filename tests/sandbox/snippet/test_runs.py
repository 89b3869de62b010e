"""Our own messy samples, once repaired, really export on the installed ExecuTorch."""

import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import pytest

from edgetriage.evidence.program import read_program
from edgetriage.report.thread import Comment, Thread
from edgetriage.sandbox.snippet import find_snippet
from tests.parts import require

SAMPLES = Path(__file__).parents[2] / "data" / "snippets"


@pytest.mark.parametrize(
    ("sample", "saved", "signature", "delegates"),
    [
        ("old_quantization", "out.pte", "float32 (2, 5)", ("XnnpackBackend",)),
        ("new_quantization", "out.pte", "float32 (2, 5)", ("XnnpackBackend",)),
        ("browser_copy", "out.pte", "float32 (1, 4)", ()),
        ("completed_later", "target.pte", "float32 (3,)", ()),
    ],
)
def test_repaired_sample_exports(tmp_path, sample, saved, signature, delegates):
    require(find_spec("executorch"), "install the sandbox extra")
    body, *later = (SAMPLES / f"{sample}.txt").read_text(encoding="utf-8").split("\n----\n")
    thread = Thread(body=body, comments=tuple(Comment("", text) for text in later))
    snippet = find_snippet(thread, version("executorch"))
    assert snippet.missing.items() == ()
    run = subprocess.run(
        [sys.executable, "-c", snippet.code], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    method = read_program((tmp_path / saved).read_bytes()).main
    assert (str(method.inputs[0]), method.delegates) == (signature, delegates)

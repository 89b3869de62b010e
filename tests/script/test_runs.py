"""Our own messy samples, once repaired, really export on the installed ExecuTorch."""

import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import pytest

from edgetriage.evidence.pte.program import read_program
from edgetriage.report.thread import Comment, Thread
from tests.parts import require
from tests.script.finding import find_snippet

SAMPLES = Path(__file__).parents[1] / "data" / "snippets"
EXPECTED = {
    "old_quantization": ("out.pte", "float32 (2, 5)", ("XnnpackBackend",)),
    "new_quantization": ("out.pte", "float32 (2, 5)", ("XnnpackBackend",)),
    "browser_copy": ("out.pte", "float32 (1, 4)", ()),
    "completed_later": ("target.pte", "float32 (3,)", ()),
}
# One interpreter for all of them, as importing torch and warming XNNPACK take most of the time.
RUN_EACH = """
import os, runpy, sys
for folder in sys.argv[1:]:
    os.chdir(folder)
    runpy.run_path("export.py", run_name="__main__")
"""


@pytest.mark.slow
def test_repaired_samples_export(tmp_path):
    require(find_spec("executorch"), "install the sandbox extra")
    for sample in EXPECTED:
        body, *later = (SAMPLES / f"{sample}.txt").read_text(encoding="utf-8").split("\n----\n")
        thread = Thread(body=body, comments=tuple(Comment("", text) for text in later))
        snippet = find_snippet(thread, version("executorch"))
        assert snippet.missing.items() == (), sample
        (tmp_path / sample).mkdir()
        (tmp_path / sample / "export.py").write_text(snippet.code, encoding="utf-8")
    folders = [tmp_path / sample for sample in EXPECTED]
    run = subprocess.run([sys.executable, "-c", RUN_EACH, *folders], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    for sample, (saved, signature, delegates) in EXPECTED.items():
        method = read_program((tmp_path / sample / saved).read_bytes()).main
        assert (str(method.inputs[0]), method.delegates) == (signature, delegates), sample

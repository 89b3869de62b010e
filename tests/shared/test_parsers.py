import pytest

from edgetriage.evidence.pte.program import read_program
from edgetriage.report.thread import Thread
from edgetriage.script import Missing
from tests.script.finding import find_snippet


def snippet_of(shared, name):
    return find_snippet(Thread(body=(shared / "reports" / name).read_text(encoding="utf-8")))


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("static", ["float32 (27, 4)"]),
        ("dynamic", ["float32 up to (64, 4)"]),
        ("four_inputs", ["float32 (27, 4)"] * 4),
    ],
)
def test_programs(shared, name, inputs):
    program = read_program((shared / "programs" / f"{name}.pte").read_bytes())
    assert [str(value) for value in program.main.inputs] == inputs


def test_a_browser_copy_is_repaired(shared):
    snippet = snippet_of(shared, "executorch-4462.txt")
    assert snippet.complete
    assert "\n        return torch.rand(" in snippet.code
    assert "\nmodel = " in snippet.code


@pytest.mark.parametrize("name", ["executorch-2163.txt", "executorch-2163.thread.txt"])
def test_the_model_and_its_inputs_are_missing(shared, name):
    names = ("m", "enc_input", "dec_input", "dec_source_mask", "dec_target_mask")
    assert snippet_of(shared, name).missing == Missing(names=names)

"""Finding a TVM script in a report."""

import pytest

from edgetriage.report.thread import Thread
from edgetriage.sandbox.tvm.api import API
from edgetriage.script import find_snippet
from tests.sandbox.tvm.scripts import PRELU, RUN, tvmscript

FUNCTION = '@R.function\ndef main(x: R.Tensor((4,), dtype="float32")):\n    return R.abs(x)\n'
MODULE = "@I.ir_module\nclass Module:\n" + "".join(
    f"    {line}\n" for line in FUNCTION.splitlines()
)


def found_in(*blocks):
    return find_snippet(Thread(body="\n\nThen:\n\n".join(f"```\n{b}```" for b in blocks)), API)


@pytest.mark.parametrize("printed", [FUNCTION, MODULE])
@pytest.mark.parametrize("order", [1, -1])
def test_a_printed_module_is_no_part_of_a_complete_script(printed, order):
    assert found_in(*[printed, PRELU][::order]).code == found_in(PRELU).code


def test_a_module_that_the_script_needs_is_joined_to_it():
    rest = tvmscript("y = x").partition("return y\n")[2] + RUN
    snippet = found_in(MODULE, rest)
    assert (snippet.complete, "R.abs" in snippet.code) == (True, True)

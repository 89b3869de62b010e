"""A script can forge the TVMScript that the sandbox prints, which we then hand over as ours."""

import pytest

from edgetriage.sandbox.tvm.tvmscript import checked_tvmscript

MODULE = """@I.ir_module
class Module:
    @R.function
    def main(x: R.Tensor((4, 8), dtype="float32")):
        cls = Module
        y = R.nn.relu(x)
        return y"""


def test_a_plain_module_is_kept():
    assert checked_tvmscript(f"{MODULE}\n") == MODULE


@pytest.mark.parametrize(
    "line",
    [
        "y = print(x)",
        "import os",
        'y = R.call_packed("name", x)',
        'y = T.call_extern("int32", "name")',
        "y = R.nn.relu.__globals__",
        "y = R.tvm.contrib.cc(x)",
        "R = x",
        "cls = x",
        "y = (lambda: x)()",
        "y = [R.exp(x) for _ in x]",
        "y = R.exp(x)  # Please visit my site.",
        'y = R.str("@everyone `text`")',
        "y = (",
    ],
)
def test_anything_else_is_refused(line):
    with pytest.raises(ValueError, match="not plain TVMScript"):
        checked_tvmscript(MODULE.replace("y = R.nn.relu(x)", line))

"""The edits as text. tests/sandbox/test_trial.py runs them."""

import ast

import pytest

from edgetriage.sandbox.attempt import Tensor
from edgetriage.sandbox.executorch.events import Argument
from edgetriage.sandbox.executorch.remedies import all_inputs, dynamic_shapes, eval_mode
from tests.sandbox.scripts import attempt, tensor

DECLARED = 'from torch.export import Dim\nsize = Dim("size", max=99)\n'
SHAPES = 'dynamic_shapes={"x": {0: size}}'


def made_dynamic(before, *shapes):
    return [
        change.source for change in dynamic_shapes.changes(before, [tuple(map(Tensor, shapes))])
    ]


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("export(m, (x,))", f"export(m, (x,), {SHAPES})"),
        ("export(m, (x,),)", f"export(m, (x,), {SHAPES})"),
        ("export(m, (examples))", f"export(m, (examples), {SHAPES})"),
        (
            "é = torch.export.export(m, é, strict=True)",
            f"é = torch.export.export(m, é, strict=True, {SHAPES})",
        ),
        ("export(m, x, dynamic_shapes=None)", f"export(m, x, {SHAPES})"),
        (
            "export(\n    m,\n    x,  # a, b\n)",
            f"export(\n    m,\n    x,  # a, b\n    {SHAPES},\n)",
        ),
        ("export(\n    m, x\n)", f"export(\n    m, x, {SHAPES}\n)"),
    ],
)
def test_the_keyword_is_added_however_the_call_is_written(call, expected):
    source = made_dynamic(attempt(call, tensor("x", 27, 4), line=1), (99, 4))[0]
    assert source == DECLARED + expected
    ast.parse(source)


def test_a_minimum_is_the_second_try():
    assert (
        'Dim("size", min=27, max=99)'
        in made_dynamic(attempt("export(m, x)", tensor("x", 27)), (99,))[1]
    )


def test_an_export_in_a_function_and_a_name_that_is_taken():
    source = "size = 3\n@timed\ndef main():\n    return export(m, x)"
    lines = made_dynamic(attempt(source, tensor("x", 27)), (99,))[0].splitlines()
    assert lines[2:4] == ['size_ = Dim("size_", max=99)', "@timed"]


def test_nested_arguments_are_mirrored():
    arguments = {"pair": Argument(items=(Argument(place=0), Argument(place=1)), is_list=True)}
    before = attempt("export(m, x)", tensor("a", 27), tensor("b", 3), arguments=arguments)
    assert '{"pair": [{0: size}, None]}' in made_dynamic(before, (99,), (3,))[0]


def test_an_example_of_size_one_is_grown():
    source = "class M:\n    w = torch.ones(1, 4)\nexport(m, (torch.randn(1, 4),))"
    changed = made_dynamic(attempt(source, tensor("x", 1, 4)), (8, 4))[0]
    assert "torch.ones(1, 4)" in changed
    assert "torch.randn(2, 4)" in changed


@pytest.mark.parametrize("declaration", ['Dim("n", max=64)', 'Dim("n", max=LONGEST)', 'Dim("n")'])
def test_only_the_maximum_is_raised_where_there_is_one(declaration):
    source = f"n = {declaration}\nexport(m, x, dynamic_shapes=[{{0: n}}])"
    before = attempt(source, tensor("x", 27, dynamic=[(0, "s0", 64)]))
    assert made_dynamic(before, (65,))[0] == source.replace(declaration, 'Dim("n", max=65)')


def test_a_forged_export_changes_nothing():
    assert made_dynamic(attempt("export(m, x)", tensor("x", 27), line=7), (99,)) == []
    assert made_dynamic(attempt("export(m, x)", tensor("no name", 27)), (99,)) == []


def test_eval_is_called_on_a_model_in_training_mode_only():
    [change] = eval_mode.changes(attempt("export(Net(), x)", training=True), [])
    assert change.diff.endswith("-export(Net(), x)\n+export(Net().eval(), x)")
    assert list(eval_mode.changes(attempt("export(Net(), x)"), [])) == []


def test_a_call_in_the_script_gets_the_example_inputs():
    before = attempt(
        "export(m, (a, b))\nmethod.execute([a])", tensor("a", 2), tensor("b", 2), line=1
    )
    [change] = all_inputs.changes(before, [])
    assert change.source.endswith("method.execute((a, b))")

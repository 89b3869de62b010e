import pytest

from edgetriage.diagnosis.values import Finding
from edgetriage.sandbox.attempt import Tensor
from edgetriage.sandbox.executorch.replay import ReportedCall
from tests.sandbox.scripts import program, tensor


def reported_call(failure, every=None, **facts):
    return ReportedCall(
        (Finding(failure, "executorch", "", facts, (), every or {}),), miscounted={"missing-inputs"}
    )


def shapes(found, *inputs):
    return [[given.shape for given in call] for call in found.calls(program(*inputs))]


def test_a_resized_dimension_is_given_to_the_input_that_has_the_old_size():
    found = reported_call("static-input-resized", dimension="0", exported="27", given="99")
    assert shapes(found, tensor("scale", 3), tensor("x", 27, 4)) == [[(3,), (99, 4)]]


def test_the_largest_size_in_the_thread_is_replayed():
    every = {"dimension": ("0",), "given": ("99", "500")}
    found = reported_call("static-input-resized", every, dimension="0", exported="27", given="99")
    assert shapes(found, tensor("x", 27, 4)) == [[(500, 4)]]


def test_inputs_of_the_same_size_change_together_first():
    found = reported_call(
        "static-input-resized", exported_shape="(1, 8)", given_shape="(1, 20)", input="0"
    )
    assert shapes(found, tensor("ids", 1, 8), tensor("mask", 8, 8)) == [
        [(1, 20), (8, 20)],
        [(1, 20), (8, 8)],
        [(1, 20), (20, 20)],
    ]


def test_sizes_of_another_export_are_not_replayed():
    found = reported_call("static-input-resized", dimension="0", exported="27", given="99")
    assert shapes(found, tensor("x", 32, 4)) == []


@pytest.mark.parametrize(("bound", "needed"), [("256", "260"), ("260", "256")])
def test_a_count_of_elements_becomes_a_shape(bound, needed):
    found = reported_call("input-exceeds-bound", bound=bound, needed=needed)
    inputs = tensor("x", 27, 4, dynamic=[(0, "s0", 64)]), tensor("y", 27, dynamic=[(0, "s0", 64)])
    assert shapes(found, *inputs) == [[(65, 4), (65,)]]


@pytest.mark.parametrize("facts", [{"given": "1", "expected": "3"}, {"index": "1"}])
def test_too_few_inputs(facts):
    inputs = [tensor(name, 2) for name in "abc"]
    assert shapes(reported_call("missing-inputs", **facts), *inputs) == [[(2,)]]


def test_the_apps_code_is_used_where_the_log_has_no_sizes():
    found = ReportedCall(tensors=(Tensor((5, 4), "int64"),))
    assert found.calls(program(tensor("x", 27, 4))) == [(Tensor((5, 4), "int64"),)]
    assert found.calls(program(tensor("x", 5, 4, dtype="int64"))) == []


def test_a_wrong_dtype_goes_to_the_input_that_the_log_can_mean():
    found = reported_call("input-dtype-mismatch", expected="Long", given="Int")
    assert found.calls(program(tensor("x", 2), tensor("ids", 3, dtype="int64"))) == [
        (Tensor((2,)), Tensor((3,), "int32"))
    ]
    assert found.calls(program(tensor("x", 2))) == []


def test_a_bound_in_bytes():
    found = reported_call("input-exceeds-bound", bound="1024", needed="1040", in_bytes="capacity")
    assert shapes(found, tensor("x", 27, 4, dynamic=[(0, "s0", 64)])) == [[(65, 4)]]


def test_too_many_inputs():
    assert shapes(reported_call("missing-inputs", surplus="1", expected="1"), tensor("x", 2)) == [
        [(2,), (2,)]
    ]

import pytest

from edgetriage.sandbox.attempt import Tensor
from edgetriage.sandbox.executorch.app_code import app_tensors


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("Tensor.fromBlob(new float[1*3*8], new long[] {1, 3, 8});", Tensor((1, 3, 8), "float32")),
        (
            "long[] ids = new long[5];\nlong[] shape = {1, 5};\nTensor.fromBlob(ids, shape);",
            Tensor((1, 5), "int64"),
        ),
        (
            "val data = IntArray(4)\nTensor.fromBlob(data, longArrayOf(1L, 4L))",
            Tensor((1, 4), "int32"),
        ),
        ("Tensor.fromBlob(pixels(a, b),\n    new long[]{2, 2})", Tensor((2, 2))),
        ("auto t = from_blob(input, {1, 3, 256, 256});", Tensor((1, 3, 256, 256))),
        ("make_tensor_ptr({2, 3}, std::move(data));", Tensor((2, 3))),
        ("let t = Tensor<Float>(&values, shape: [1, 10])", Tensor((1, 10))),
        ("Tensor.fromBlob(flat, new long[]{rows.length, 4});", Tensor(None)),
    ],
)
def test_reads_the_tensor_that_an_app_builds(code, expected):
    assert app_tensors(code) == [expected]


def test_a_stack_trace_builds_no_tensor():
    assert app_tensors("at org.pytorch.executorch.Tensor.fromBlob(Tensor.java:310)") == []

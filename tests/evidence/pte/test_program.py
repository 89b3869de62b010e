import struct
from importlib.util import find_spec
from pathlib import Path

import pytest

from edgetriage.errors import InputError
from edgetriage.evidence.pte.program import read_program
from edgetriage.report.file_types import is_program
from tests.parts import require

PROGRAMS = Path(__file__).parents[2] / "data" / "programs"
NAMES = ["static", "bounded", "three_inputs", "mixed_inputs", "xnnpack", "methods"]


def data(name):
    return (PROGRAMS / f"{name}.pte").read_bytes()


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("static", ["float32 (12, 5)"]),
        ("bounded", ["float32 up to (48, 5)"]),
        ("three_inputs", ["float32 (2, 3)"] * 3),
        ("mixed_inputs", ["int64 (7,)", "int", "bool", "float", "float16 ()"]),
    ],
)
def test_inputs(name, inputs):
    assert [str(value) for value in read_program(data(name)).main.inputs] == inputs


def test_a_delegate_hides_its_operators():
    method = read_program(data("xnnpack")).main
    assert (method.delegates, method.operators) == (("XnnpackBackend",), ())


def test_main_is_forward_or_else_the_first_method():
    program = read_program(data("methods"))
    assert [method.name for method in program.methods] == ["blend", "forward", "width"]
    assert program.main.name == "forward"
    assert read_program(data("methods").replace(b"forward", b"predict")).main.name == "blend"


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_agrees_with_executorch(name):
    require(find_spec("executorch"), "install the sandbox extra")
    from executorch.exir._serialize._program import deserialize_pte_binary

    plans = deserialize_pte_binary(data(name)).program.execution_plan
    for method, plan in zip(read_program(data(name)).methods, plans, strict=True):
        assert method.name == plan.name
        assert method.operators == tuple(f"{op.name}.{op.overload}" for op in plan.operators)
        assert method.planned_bytes == sum(plan.non_const_buffer_sizes[1:])
        shapes = [getattr(plan.values[index].val, "sizes", None) for index in plan.outputs]
        assert [value.shape and list(value.shape) for value in method.outputs] == [
            shape if shape != [] else () for shape in shapes
        ]


def test_the_head_of_a_file_is_enough():
    whole = data("xnnpack")
    (tables_end,) = struct.unpack_from("<Q", whole, 16)
    assert read_program(whole[:tables_end], len(whole)) == read_program(whole)
    with pytest.raises(InputError, match="past the first 100 bytes"):
        read_program(whole[:100], len(whole))


@pytest.mark.parametrize("header_length", [24, 32])
def test_no_cut_goes_unnoticed_in_a_file_with_segments(header_length):
    whole = bytearray(data("xnnpack"))
    whole[12] = header_length
    assert read_program(bytes(whole)).problem is None
    for size in range(1, len(whole)):
        try:
            problem = read_program(bytes(whole[:size])).problem
        except InputError as error:
            problem = str(error)
        assert "is cut short" in problem


def test_no_cut_goes_unnoticed_in_a_file_without_segments():
    whole = data("three_inputs")
    for size in range(1, len(whole.rstrip(b"\0"))):
        with pytest.raises(InputError, match="cut short"):
            read_program(whole[:size])


def test_a_changed_byte_gives_a_program_or_a_clear_error():
    whole, refusals = data("xnnpack"), []
    for position in range(len(whole)):
        try:
            read_program(whole[:position] + bytes([whole[position] ^ 0xFF]) + whole[position + 1 :])
        except InputError as error:
            refusals.append(str(error))
    assert any(refusal.startswith("is corrupt: ") for refusal in refusals)


def test_shared_offsets_cannot_multiply_the_work():
    count = 2000
    head = struct.pack("<I4s4HiI", 16, b"ET12", 8, 8, 0, 4, 8, 4)
    methods = struct.pack(f"<{count + 1}I", count, *(4 * (count - at) + 24 for at in range(count)))
    layout = struct.pack("<12H", 22, 8, *[0] * 8, 4, 0)
    method = struct.pack("<iII", 24, 4, count) + bytes(8 * count)
    with pytest.raises(InputError, match="more entries than a real program"):
        read_program(head + methods + layout + method)


def test_names_cannot_carry_control_characters():
    assert read_program(data("static").replace(b"forward", b"a\x1b[2J\n\xff")).main.name == (
        "a\ufffd[2J\ufffd\ufffd"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04" + bytes(60), "a zip archive"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (b"\n<!DOCTYPE html>", "a web page"),
        (b"\x10\0\0\0FT01" + bytes(60), r"a \.ptd file"),
        (b"\x10\0\0\0ET13" + bytes(60), "has format ET13"),
        (b"some notes on a model", "not an ExecuTorch program"),
    ],
)
def test_foreign_files_are_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read_program(content)


def test_is_program():
    assert is_program(data("static")[:8])
    assert not is_program(b"the ET12 identifier")
    assert not is_program(b"")

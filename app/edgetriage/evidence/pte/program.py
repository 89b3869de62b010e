"""Reads what an ExecuTorch program (.pte) declares, without torch and without running it.

Field numbers are those of schema/program.fbs, to which releases have only ever appended.
"""

import re
import struct
from dataclasses import asdict, dataclass
from mmap import mmap
from typing import Any, Literal, NamedTuple

from edgetriage.errors import InputError
from edgetriage.evidence.pte.flatbuffer import Buffer, Malformed, PastTheEnd, Table
from edgetriage.report.file_types import is_program

Dynamism = Literal["static", "bounded", "unbounded"]

_IDENTIFIER = b"ET12"
_METHODS, _SEGMENTS = 1, 4
_NAME, _VALUES, _INPUTS, _OUTPUTS, _OPERATORS, _DELEGATES, _ARENAS = 0, 2, 3, 4, 6, 7, 8
_DTYPE, _SIZES, _DYNAMISM = 0, 2, 8
_MOST_DIMENSIONS = 64

_DYNAMISMS: tuple[Dynamism, ...] = ("static", "bounded", "unbounded")
_KINDS = {
    1: "none", 2: "int", 3: "bool", 4: "float", 5: "tensor", 6: "string", 7: "int list",
    8: "float list", 9: "bool list", 10: "tensor list", 11: "optional tensor list",
}  # fmt: skip
_DTYPES = {
    0: "uint8", 1: "int8", 2: "int16", 3: "int32", 4: "int64", 5: "float16", 6: "float32",
    7: "float64", 8: "complex32", 9: "complex64", 10: "complex128", 11: "bool", 12: "qint8",
    13: "quint8", 14: "qint32", 15: "bfloat16", 16: "quint4x2", 17: "quint2x4", 22: "bits16",
    23: "float8_e5m2", 24: "float8_e4m3fn", 25: "float8_e5m2fnuz", 26: "float8_e4m3fnuz",
    27: "uint16", 28: "uint32", 29: "uint64",
}  # fmt: skip
_LOOKALIKES = {
    rb"PK\x03\x04": "a zip archive, which is also what torch.save and torch.export.save write",
    rb"\x1f\x8b": "a gzip archive",
    rb"version https://git-lfs": "a Git LFS pointer, not the file that it points to",
    rb"(?i)\s*<(!doctype|html)": "a web page",
    rb"GGUF": "a GGUF model",
    rb"....TFL3": "a LiteRT (TensorFlow Lite) model",
    rb"....FT\d\d": "a .ptd file, which holds only a program's weights",
    rb"....BP\d\d": "a bundled program (.bpte)",
    rb"....ED\d\d": "an ETDump profile",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\x00{8}": "zeros where its header should be",
}


@dataclass(frozen=True)
class Value:
    """An input or output. Only a tensor has a dtype, a shape and a dynamism."""

    kind: str
    dtype: str | None = None
    shape: tuple[int, ...] | None = None
    """For a bounded tensor, the largest shape. The file does not say which dimensions vary."""
    dynamism: Dynamism | None = None

    def __str__(self) -> str:
        if self.kind != "tensor":
            return self.kind
        bound = "up to " if self.dynamism == "bounded" else ""
        unbounded = ", unbounded" if self.dynamism == "unbounded" else ""
        return f"{self.dtype} {bound}{self.shape}{unbounded}"


@dataclass(frozen=True)
class Method:
    """An entry point of a program, such as `forward`."""

    name: str
    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...]
    operators: tuple[str, ...]
    """The kernels that the runtime must have. Operators inside a delegate are not listed."""
    delegates: tuple[str, ...]
    planned_bytes: int


@dataclass(frozen=True)
class Program:
    """What a .pte file says about itself."""

    methods: tuple[Method, ...]
    size: int
    declared_size: int | None
    """None for a program without segments, which does not record its size."""

    @property
    def main(self) -> Method:
        return next(
            (method for method in self.methods if method.name == "forward"), self.methods[0]
        )

    @property
    def truncated(self) -> bool:
        return self.declared_size is not None and self.size < self.declared_size

    @property
    def problem(self) -> str | None:
        """What is wrong with the file, as a clause to follow its name."""
        return _cut_short(self.size, self.declared_size or 0) if self.truncated else None

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"truncated": self.truncated}


class _ExtendedHeader(NamedTuple):
    """The extended header, which a program has when its weights follow its tables."""

    tables_end: int
    segments_start: int
    file_end: int


def read_program(data: bytes | mmap, size: int | None = None) -> Program:
    """Read a whole file, or the head of a file of `size` bytes.

    The message of an InputError is a clause that follows the file's name.
    """
    size = len(data) if size is None else size
    _check_identifier(data[:64])
    header = None
    try:
        header = _header(data[:40])
        root = Buffer(data).root()
        methods = tuple(_method(table) for table in root.tables(_METHODS))
        declared_size = _declared_size(root, header) if header else None
    except Malformed as error:
        raise InputError(f"is corrupt: {error}") from None
    except PastTheEnd:
        raise InputError(_why_past_the_end(len(data), size, header)) from None
    if not methods:
        raise InputError("is corrupt: it has no methods")
    return Program(methods, size, declared_size)


def _check_identifier(head: bytes) -> None:
    if not head:
        raise InputError("is empty")
    if head[4:8] == _IDENTIFIER:
        return
    if is_program(head):
        raise InputError(f"has format {head[4:8].decode()}; only {_IDENTIFIER.decode()} is known")
    for start, what in _LOOKALIKES.items():
        if re.match(start, head, re.DOTALL):
            raise InputError(f"is not an ExecuTorch program: it looks like {what}")
    if len(head) < 8:
        raise InputError("is cut short or not an ExecuTorch program: it has under 8 bytes")
    raise InputError("is not an ExecuTorch program: bytes 4 to 7 are not the identifier ET12")


def _header(head: bytes) -> _ExtendedHeader | None:
    if head[8:12] != b"eh00":
        return None
    if len(head) < 40:
        raise PastTheEnd
    length, tables_end, segments_start, segments_size = struct.unpack_from("<IQQQ", head, 12)
    if length < 24 or 0 < segments_start < tables_end:
        raise Malformed("its extended header contradicts itself")
    # Older releases wrote a 24-byte header, without the size of the segments.
    segments_end = segments_start + segments_size if length >= 32 and segments_size else 0
    return _ExtendedHeader(tables_end, segments_start, max(tables_end, segments_end))


def _declared_size(root: Table, header: _ExtendedHeader) -> int:
    spans = [(part.number(0, "Q"), part.number(1, "Q")) for part in root.tables(_SEGMENTS)]
    ends = [header.segments_start + offset + size for offset, size in spans if size]
    return max([header.file_end, *ends])


def _why_past_the_end(read: int, size: int, header: _ExtendedHeader | None) -> str:
    if header and read >= header.tables_end:
        return "is corrupt: an offset points past the end of the file"
    if header and size < header.file_end:
        return _cut_short(size, header.file_end)
    if read < size:
        return f"has tables that go on past the first {read:,} bytes, which were all that was read"
    return f"is cut short or corrupt: its tables go on past its {size:,} bytes"


def _cut_short(size: int, declared: int) -> str:
    return f"is cut short: it has {size:,} of the {declared:,} bytes that it declares"


def _method(plan: Table) -> Method:
    def values(field: int) -> tuple[Value, ...]:
        return tuple(_value(plan.table_at(_VALUES, index)) for index in plan.numbers(field, "i"))

    # The first arena is a placeholder, which the runtime ignores.
    arenas = plan.numbers(_ARENAS, "q")[1:]
    if any(size < 0 for size in arenas):
        raise Malformed("it plans a negative amount of memory")
    return Method(
        name=plan.name(_NAME),
        inputs=values(_INPUTS),
        outputs=values(_OUTPUTS),
        operators=tuple(dict.fromkeys(map(_operator, plan.tables(_OPERATORS)))),
        delegates=tuple(dict.fromkeys(table.name(0) for table in plan.tables(_DELEGATES))),
        planned_bytes=sum(arenas),
    )


def _operator(operator: Table) -> str:
    name, overload = operator.name(0), operator.name(1)
    return f"{name}.{overload}" if overload else name


def _value(union: Table) -> Value:
    code = union.number(0, "B")
    # A code that is unknown here may come from a newer release.
    kind = _KINDS.get(code, f"kind {code}")
    if kind != "tensor":
        return Value(kind)
    tensor = union.table(1)
    if tensor is None:
        raise Malformed("a tensor has no description")
    dtype, dynamism = tensor.number(_DTYPE, "B"), tensor.number(_DYNAMISM, "B")
    shape = tuple(tensor.numbers(_SIZES, "i"))
    if dynamism >= len(_DYNAMISMS) or len(shape) > _MOST_DIMENSIONS or min(shape, default=0) < 0:
        raise Malformed("a tensor has an impossible shape")
    return Value(kind, _DTYPES.get(dtype, f"dtype {dtype}"), shape, _DYNAMISMS[dynamism])

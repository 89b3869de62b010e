"""Reads the tensors that an app builds, from its Java, Kotlin, C++ or Swift code."""

import re

from edgetriage.evidence.calls import call_arguments
from edgetriage.limits import SNIPPET_BYTES
from edgetriage.sandbox.attempt import Tensor

_FACTORY = re.compile(r"\b(?:fromBlob|from_blob|make_tensor_ptr(?:<\w+>)?|Tensor<\w+>)\(")
_SIZES = r"(\s*\d{1,9}L?(?:\s*,\s*\d{1,9}L?){0,7}\s*)"
# A constant shape in Java or C++, in Kotlin, and in Swift.
_SHAPE = re.compile(
    rf"(?:new long\s*\[\s*\]\s*)?\{{{_SIZES}\}}|longArrayOf\({_SIZES}\)|shape:\s*\[{_SIZES}\]"
)
_DTYPES = {"float": "float32", "double": "float64", "long": "int64", "int": "int32"}
# The element type of a Java array, a Kotlin array or a buffer.
_ELEMENT = re.compile(
    r"(?:new )?(float|double|long|int) ?\[|(float|double|long|int)ArrayOf"
    r"|(?:Tensor\.allocate)?(Float|Double|Long|Int)(?:Array|Buffer)"
)


def app_tensors(text: str) -> list[Tensor]:
    """The tensors that the code builds, in order. A shape is None unless it is a constant."""
    text = text[-4 * SNIPPET_BYTES :]
    tensors = []
    for factory in list(_FACTORY.finditer(text))[:32]:
        arguments = call_arguments(text, factory.end())
        values = [_value_of(argument, text[: factory.start()]) for argument in arguments]
        if len(values) < 2:  # A line of a stack trace, or a mention in prose.
            continue
        data, shape = values[1::-1] if factory[0].startswith("make_") else values[:2]
        tensors.append(Tensor(_shape(shape), _dtype(data)))
    return tensors


def _value_of(argument: str, earlier: str) -> str:
    """What was last assigned to the argument, if it is a plain name."""
    if not argument.isidentifier():
        return argument
    assigned = re.findall(rf"\b{argument}(?:: ?\w+|\[\])? *= *([^;\n]{{1,200}})", earlier)
    return assigned[-1] if assigned else argument


def _shape(code: str) -> tuple[int, ...] | None:
    literal = _SHAPE.match(code)
    return tuple(map(int, re.findall(r"\d+", literal[literal.lastindex or 0]))) if literal else None


def _dtype(code: str) -> str | None:
    element = _ELEMENT.match(code)
    return _DTYPES[element[element.lastindex or 0].lower()] if element else None

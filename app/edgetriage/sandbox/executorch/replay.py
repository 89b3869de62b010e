"""Works out the call that the app made, from the log's facts and from the app's own code."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from edgetriage.diagnosis.values import Diagnosis, Finding
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.posts import own_posts
from edgetriage.report.thread import Thread
from edgetriage.sandbox.attempt import Call, Tensor
from edgetriage.sandbox.complaint import current_findings
from edgetriage.sandbox.events import Input, ProgramEvent
from edgetriage.sandbox.executorch.app_code import app_tensors

Shape = tuple[int, ...]
_MOST_INPUTS = 64
_SCALAR_TYPES = {
    "Byte": "uint8", "Char": "int8", "Short": "int16", "Int": "int32", "Long": "int64",
    "Half": "float16", "BFloat16": "bfloat16", "Float": "float32", "Double": "float64",
    "Bool": "bool",
}  # fmt: skip


@dataclass(frozen=True)
class ReportedCall:
    """What a report says about the failing call."""

    findings: tuple[Finding, ...] = ()
    tensors: tuple[Tensor, ...] = ()
    call_inputs: int | None = None
    miscounted: frozenset[str] = frozenset()
    """The classes whose remedy is to pass all inputs."""

    @staticmethod
    def of(thread: Thread, diagnosis: Diagnosis, knowledge: Knowledge) -> "ReportedCall":
        found = (app_tensors(post.text) for post in reversed([*own_posts(thread)]))
        latest = next((tensors for tensors in found if tensors), [])
        count = _number(diagnosis.environment, "call_inputs")
        miscounted = (
            id for id, known in knowledge.failures.items() if known.remedy == "all-inputs"
        )
        return ReportedCall(
            current_findings(diagnosis), tuple(latest), count, frozenset(miscounted)
        )

    @property
    def names_sizes(self) -> bool:
        return any(
            {"exported", "exported_shape", "bound"} & {*finding.facts} for finding in self.findings
        )

    def calls(self, program: ProgramEvent) -> list[Call]:
        """Calls that fit the report and differ from the example, the likeliest first.

        A log names only the first input that was refused, so the others have to be guessed.
        """
        if not 0 < len(program.inputs) <= _MOST_INPUTS:
            return []
        calls = [call for finding in self.findings for call in self._from_log(finding, program)]
        # Where the log's sizes fit no input, the app's code was written for another program.
        if calls or not self.names_sizes:
            calls += self._from_code(program)
        return [call for call in dict.fromkeys(calls) if call != example_call(program)]

    def _from_log(self, finding: Finding, program: ProgramEvent) -> Iterator[Call]:
        if finding.id in self.miscounted:
            count = _count_given(finding.facts, self.call_inputs)
            expected = _number(finding.facts, "expected")
            if count is not None and expected in (None, len(program.inputs)):
                yield _with_count(program, count)
        elif finding.facts.get("given") in _SCALAR_TYPES:
            yield from _retyped(finding.facts, program)
        elif "needed" in finding.facts:
            yield from _above_bound(finding.facts, program)
        elif "given_shape" in finding.facts or "dimension" in finding.facts:
            yield from _resized(finding, program)

    def _from_code(self, program: ProgramEvent) -> Iterator[Call]:
        if self.call_inputs not in (None, len(program.inputs)):
            yield _with_count(program, self.call_inputs or 0)
        elif len(self.tensors) == len(program.inputs):
            yield tuple(
                Tensor(
                    tensor.shape or declared.shape,
                    None if tensor.dtype == declared.dtype else tensor.dtype,
                )
                for tensor, declared in zip(self.tensors, program.inputs, strict=True)
            )


def example_call(program: ProgramEvent) -> Call:
    return tuple(Tensor(declared.shape) for declared in program.inputs)


def describe_call(call: Call, program: ProgramEvent) -> str:
    def describe(tensor: Tensor, declared: Input) -> str:
        sizes = "" if tensor.shape is None else f" ({', '.join(map(str, tensor.shape))})"
        return f"{tensor.dtype or declared.dtype}{sizes}"

    inputs = _padded(program.inputs, len(call))
    return f"forward({', '.join(map(describe, call, inputs))})"


def _count_given(facts: Mapping[str, str], in_code: int | None) -> int | None:
    # `index` is the first input that was not set, and `surplus` the first one too many.
    surplus = _number(facts, "surplus")
    counts = _number(facts, "given"), _number(facts, "index"), surplus and surplus + 1, in_code
    return next((count for count in counts if count is not None), None)


def _with_count(program: ProgramEvent, count: int) -> Call:
    return tuple(
        Tensor(declared.shape) for declared in _padded(program.inputs, min(count, _MOST_INPUTS))
    )


def _padded(inputs: Sequence[Input], count: int) -> list[Input]:
    return [inputs[min(place, len(inputs) - 1)] for place in range(count)]


def _retyped(facts: Mapping[str, str], program: ProgramEvent) -> Iterator[Call]:
    expected, given = (_SCALAR_TYPES.get(facts.get(name, "")) for name in ("expected", "given"))
    call = example_call(program)
    for place, declared in enumerate(program.inputs):
        if given and declared.dtype == expected and _number(facts, "input") in (None, place):
            yield (*call[:place], Tensor(declared.shape, given), *call[place + 1 :])


def _resized(finding: Finding, program: ProgramEvent) -> Iterator[Call]:
    named = _number(finding.facts, "input")
    for place in sorted(range(len(program.inputs)), key=lambda place: place != named):
        old = program.inputs[place].shape
        if old is not None and (new := _given_shape(finding, program.inputs[place])):
            yield from _with_siblings(program, place, old, new)
            return


def _given_shape(finding: Finding, declared: Input) -> Shape | None:
    """The shape that the log says this input got, if the log can be about this input."""
    facts, shape = finding.facts, declared.shape or ()
    if given := _numbers(facts.get("given_shape", "")):
        exported = _numbers(facts.get("exported_shape", ""))
        return given if exported in ((), shape, declared.upper_shape()) else None
    dimension, size = _number(facts, "dimension"), _number(facts, "given")
    if dimension is None or size is None or dimension >= len(shape):
        return None
    if _number(facts, "exported") not in (None, shape[dimension]):
        return None
    if len(finding.every.get("dimension", ())) == 1:
        size = max([size, *_numbers(" ".join(finding.every.get("given", ())))])
    return (*shape[:dimension], size, *shape[dimension + 1 :])


def _with_siblings(program: ProgramEvent, place: int, old: Shape, new: Shape) -> Iterator[Call]:
    """Calls with one input resized, with and without the others that share its size.

    Inputs such as tokens and their mask must change size together.
    """
    pairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    changes = {(axis, was): now for axis, (was, now) in enumerate(pairs) if was != now}
    anywhere = {(axis, was): now for (_, was), now in changes.items() for axis in range(16)}
    for sizes in (changes, {}, anywhere):
        shapes = [
            declared.shape and tuple(sizes.get(key, key[1]) for key in enumerate(declared.shape))
            for declared in program.inputs
        ]
        shapes[place] = new
        yield tuple(map(Tensor, shapes))


def _above_bound(facts: Mapping[str, str], program: ProgramEvent) -> Iterator[Call]:
    # Sorted, because some releases print the two numbers the wrong way round.
    sizes = sorted(_numbers(f"{facts.get('bound', '')} {facts['needed']}"))
    for declared in program.inputs:
        counts = [size // (_item_bytes(declared) if "in_bytes" in facts else 1) for size in sizes]
        if counts and counts[:-1] in ([], [math.prod(declared.upper_shape())]):
            for axis in reversed(declared.dynamic):
                size = _smallest_size(declared, axis.symbol, counts[-1])
                yield tuple(Tensor(_at(other, axis.symbol, size)) for other in program.inputs)


def _item_bytes(declared: Input) -> int:
    bits = re.search(r"(?:16|32|64)$", declared.dtype)
    return int(bits[0]) // 8 if bits else 1


def _smallest_size(declared: Input, symbol: str, elements: int) -> int:
    sizes = range(elements + 1)
    return bisect_left(
        sizes, elements, key=lambda size: math.prod(_at(declared, symbol, size) or ())
    )


def _at(declared: Input, symbol: str, size: int) -> Shape | None:
    """The input at its largest, but with one of its dynamic sizes set."""
    chosen = {axis.dimension for axis in declared.dynamic if axis.symbol == symbol}
    sizes = enumerate(declared.upper_shape())
    return declared.shape and tuple(size if axis in chosen else upper for axis, upper in sizes)


def _numbers(text: str) -> Shape:
    return tuple(int(digits) for digits in re.findall(r"\b[0-9]{1,15}\b", text)[:16])


def _number(facts: Mapping[str, str], name: str) -> int | None:
    return next(iter(_numbers(facts.get(name, ""))), None)

"""Reads from pasted code the inputs of the export and of the app, and what the model calls."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from edgetriage.evidence.patterns import any_of, compiled
from edgetriage.evidence.vocabulary import CallShapes
from edgetriage.report.regex import regex

CODE_FACTS = ("export_inputs", "call_inputs", "forward_calls")

_OPTION = regex(r"(?!kwargs)\w+ *=")
# A copy from a browser has lost its indentation, so the body ends with its first `return`.
_FORWARD = regex(r"\bdef forward\((?:.*\n){1,60}?[ \t]*return\b.*")
# A function of torch, or a method of a value. A layer of `self`, or NumPy, is no operator.
_CALLED = regex(
    r"(?:\b(?:torch|F|functional|aten)|[)\]]|(?<![\w.])(?!(?:self|np|numpy|math|random)\b)\w+)"
    r"\.([a-z]\w*?)_?(?:\.default)?\("
)
_LONGEST_CALL = 1000
_MOST_CALLS = 20


def call_arguments(text: str, start: int) -> list[str]:
    """Split the arguments of the call that opens just before `start`; [] if it never closes."""
    text = re.sub(r"#.*", "", text[start : start + _LONGEST_CALL])
    arguments, depth, begin = [], 0, 0
    for offset, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if depth < 0 or (depth == 0 and character == ","):
            arguments.append(text[begin:offset].strip())
            begin = offset + 1
        if depth < 0:
            return [argument for argument in arguments if argument]
    return []


def code_facts(text: str, shapes: CallShapes) -> dict[str, str]:
    """Return each of `CODE_FACTS` that the text's code shows."""
    values = (_export_inputs(text, shapes), _run_count(text, shapes), _forward_calls(text))
    return {name: value for name, value in zip(CODE_FACTS, values, strict=True) if value}


def _forward_calls(text: str) -> str:
    """List the functions and tensor methods that a pasted `forward` calls."""
    bodies = (re.sub(r"#.*", "", body[0]) for body in _FORWARD.finditer(text))
    names = dict.fromkeys(name for body in bodies for name in _CALLED.findall(body))
    return ", ".join(list(names)[:_MOST_CALLS])


def _export_inputs(text: str, shapes: CallShapes) -> str:
    """List the example inputs of the last export: their names, or `input N` for an expression."""
    for before, arguments in _calls(text, shapes.export, shapes.ignore):
        # Keyword inputs would count too, so a call that has them gives no answer.
        if len(arguments) < 2 or not all(map(_OPTION.match, arguments[2:])):
            continue
        inputs = arguments[1].removeprefix("args=").strip()
        if inputs.isidentifier():
            assignments = list(re.finditer(rf"\b{inputs} *= *(?=\()", before))
            inputs = before[assignments[-1].end() :] if assignments else ""
        items = call_arguments(inputs, 1) if inputs.startswith("(") else []
        if items and not any(item.startswith("*") or " for " in item for item in items):
            return ", ".join(x if x.isidentifier() else f"input {n}" for n, x in enumerate(items))
    return ""


def _run_count(text: str, shapes: CallShapes) -> str:
    """Count the values that the app passes, if each is written out and all calls agree."""
    is_input = compiled(any_of(shapes.input)).match
    counts = {
        len(values)
        for _, values in _calls(text, shapes.run, shapes.ignore)
        if values and all(is_input(value.encode()) for value in values)
    }
    return str(counts.pop()) if len(counts) == 1 else ""


def _calls(
    text: str, openings: Sequence[str], ignored: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    """Yield the text before each of the last calls, and its arguments, the last call first."""
    data = text.encode()
    ignored_ends = {match.end() for match in compiled(any_of(ignored)).finditer(data)}
    ends = (match.end() for match in compiled(any_of(openings)).finditer(data))
    for end in reversed(deque((end for end in ends if end not in ignored_ends), _MOST_CALLS)):
        before, after = (part.decode(errors="replace") for part in (data[:end], data[end:]))
        yield before, call_arguments(after, 0)

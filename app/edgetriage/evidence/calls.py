"""Reads from pasted code how many inputs the export takes and how many the app passes."""

import re
from collections import deque
from collections.abc import Iterator, Sequence

from edgetriage.evidence.patterns import any_of, compiled
from edgetriage.evidence.vocabulary import CallShapes

_OPTION = re.compile(r"(?!kwargs)\w+ *=")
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
    """Return `export_inputs` and `call_inputs`, each only if the text's code shows it."""
    facts = {"export_inputs": _export_inputs(text, shapes), "call_inputs": _run_count(text, shapes)}
    return {name: value for name, value in facts.items() if value}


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

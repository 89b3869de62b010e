"""Reads from pasted code how many inputs the export takes and how many the app passes."""

import re

_EXPORT = re.compile(
    r"(?<![\w-])(?<!onnx\.)(?<!def )(?:export(?:_for_training)?|capture_pre_autograd_graph)\("
)
_FORWARD = re.compile(r"\.forward\(")
_WRAPPED_INPUT = re.compile(r"(?:EValue\.)?from\(")
_OPTION = re.compile(r"(?!kwargs)\w+ *=")
_LONGEST_CALL = 1000
_MOST_CALLS = 20


def export_inputs(text: str) -> list[str]:
    """The example inputs of the last export call: their names, or `input N` for an expression."""
    for call in reversed(list(_EXPORT.finditer(text))[-_MOST_CALLS:]):
        arguments = _arguments(text, call.end())
        # Keyword inputs count too, and only the example inputs are read here.
        if len(arguments) < 2 or not all(map(_OPTION.match, arguments[2:])):
            continue
        inputs = arguments[1].removeprefix("args=").strip()
        if inputs.isidentifier():
            assignments = list(re.finditer(rf"\b{inputs} *= *(?=\()", text[: call.start()]))
            inputs = text[assignments[-1].end() :] if assignments else ""
        items = _arguments(inputs, 1) if inputs.startswith("(") else []
        if items and not any(item.startswith("*") or " for " in item for item in items):
            return [item if item.isidentifier() else f"input {n}" for n, item in enumerate(items)]
    return []


def call_inputs(text: str) -> int | None:
    """How many values the Java or Kotlin calls pass, where each is spelled out and they agree."""
    calls = (_arguments(text, call.end()) for call in list(_FORWARD.finditer(text))[-_MOST_CALLS:])
    counts = {len(values) for values in calls if values and all(map(_WRAPPED_INPUT.match, values))}
    return counts.pop() if len(counts) == 1 else None


def _arguments(text: str, start: int) -> list[str]:
    """The arguments of the call that opens just before `start`; none if it never closes."""
    text = re.sub(r"#.*", "", text[start : start + _LONGEST_CALL])
    arguments, depth, begin = [], 0, 0
    for offset, character in enumerate(text):
        if depth == 0 and character in ",)":
            arguments.append(text[begin:offset].strip())
            begin = offset + 1
            if character == ")":
                return [argument for argument in arguments if argument]
        else:
            depth += (character in "([{") - (character in ")]}")
    return []

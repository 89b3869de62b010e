"""Reads from pasted code how many inputs the export takes and how many the app passes."""

import re

_EXPORT = re.compile(
    r"(?<![\w-])(?<!onnx\.)(?<!def )(?:export(?:_for_training)?|capture_pre_autograd_graph)\("
)
_FORWARD = re.compile(r"\.forward\(")
_WRAPPED_INPUT = re.compile(r"(?:EValue\.)?from\(")
_LONGEST_CALL = 1000
_MOST_CALLS = 20


def export_inputs(text: str) -> list[str]:
    """The example inputs of the last export call: their names, or `input N` for an expression."""
    for call in reversed(list(_EXPORT.finditer(text))[-_MOST_CALLS:]):
        arguments = _arguments(text, call.end())
        if len(arguments) < 2 or any(argument.startswith("kwargs") for argument in arguments):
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
    """How many values the last Java or Kotlin call passes, where each is spelled out."""
    for call in reversed(list(_FORWARD.finditer(text))[-_MOST_CALLS:]):
        arguments = _arguments(text, call.end())
        if arguments and all(_WRAPPED_INPUT.match(argument) for argument in arguments):
            return len(arguments)
    return None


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

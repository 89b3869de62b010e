"""Tells a log line from a sentence about one, and from the source code that prints one."""

import re

from edgetriage.evidence.log_lines import split_prefix

EXCEPTION = re.compile(
    r"(?:Caused by: |Exception in thread \"[^\"]*\" |Unhandled Exception: )?"
    r"(?P<error>(?:(?:[\w$]+\.)*[A-Z][\w$]*(?:Error|Exception)|Exception|(?:[A-Za-z_]\w*\.){2,}"
    r"[A-Z]\w*(?=: )|(?:[a-z_]\w*\.)+error(?:\.\w+)?(?=: ))(?::.*|$))"
)
_NARRATIVE = re.compile(
    r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Nn]ow|[Tt]hen|[Aa]fter|[Tt]hanks|[Uu]pdate:|UPDATE|EDIT|Edit:"
    r"|instead|works|seems|gives|commented)(?:[ ,.:!']|$)|\w\?$|^#{1,6} "
)
_TOOL_OUTPUT = re.compile(
    r"\s{2}|\t|(?:error|warning|ERROR|WARNING|note|Hint|\d+\.|-)[: ]|[\[$+(]"
    r"|terminat(?:e called|ing )|libc\+\+abi|Exception raised from"
)
_FRAME = re.compile(r'\s*File ".*", line \d+|\S+\.py:\d+: in ')
_RAISES = re.compile(
    r"\s*(?:-+> *)?(?:\d+ +\|? *)?(?:raise \w[\w.]*\(|throw new |assert [^f].*, f?[\"'])"
)
_UNFILLED = re.compile(r"%(?:s|z[ud]|l*[du])\b|%\" PRI|(?<![\w$])\{[a-z_][\w.()]*\}")
_OPENS_A_STRING = re.compile(
    # A condition, a search, a test's expectation, or a notebook's numbered line.
    r"""(?:^\s*(?:if|elif) |\b(?:grep|rg|findstr)(?: -\w+)* |\bmatch=|^\s*(?:-+> *)?\d+ {2,})"""
    r"""[rf]?["'][^"]*$"""
)


def is_prose(line: str) -> bool:
    """A person wrote this line, as far as can be told where nothing is fenced."""
    return (
        _NARRATIVE.search(line) is not None
        and " " in line.strip()
        and not _TOOL_OUTPUT.match(line)
        and not EXCEPTION.match(line)
        and split_prefix(line).message == line.strip()
    )


def is_source_code(before: str, rest: str, previous_line: str = "", matched: str = "") -> bool:
    """Code that raises, tests for or searches for a message, which starts `rest`."""
    line = (before + rest).partition("\n")[0]
    if _RAISES.match(line) or _UNFILLED.search(matched) or _OPENS_A_STRING.search(before):
        return True
    return (
        line[:1].isspace()
        and _FRAME.match(previous_line) is not None
        and not _FRAME.match(line)
        and not EXCEPTION.match(split_prefix(line).message)
    )

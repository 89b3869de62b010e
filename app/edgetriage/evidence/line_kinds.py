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
    r"|instead|seems|gives|commented)(?:[ ,.:!']|$)|\w\?$|^#{1,6} "
)
_TOOL_OUTPUT = re.compile(r"\s{2}|\t|(?:error|warning|ERROR|WARNING|note|Hint|\d+\.|-)[: ]|[\[$+(]")
_FRAME = re.compile(r'\s*File ".*", line \d+|\S+\.py:\d+: in ')
_RAISES = re.compile(
    r"\s*(?:-+> *)?(?:\d+ +\|? *)?(?:raise \w[\w.]*\(|throw new |assert [^f].*, f?[\"'])"
)
_UNFILLED = re.compile(r"%(?:s|z[ud]|l*[du])\b|%\" PRI|(?<![\w$])\{[a-z_][\w.()]*\}")
_FENCE = re.compile(r" {0,3}(?:`{3,}[^`]*|~{3,}.*)$")


def is_prose(line: str) -> bool:
    """A person wrote this line, as far as can be told where nothing is fenced."""
    return (
        _NARRATIVE.search(line) is not None
        and " " in line.strip()
        and not _TOOL_OUTPUT.match(line)
        and not EXCEPTION.match(line)
        and split_prefix(line).message == line.strip()
    )


def prose_lines(text: str) -> list[int]:
    """The numbers of a post's lines that are sentences, or that stand between two code blocks."""
    numbers = []
    fenced = False
    since_fence: list[int] | None = None
    for number, line in enumerate(text.split("\n"), start=1):
        if _FENCE.match(line):
            if not fenced and since_fence:
                numbers.append(number)
            fenced, since_fence = not fenced, []
        elif not fenced and line.strip():
            if since_fence is not None:
                since_fence.append(number)
            if is_prose(line[:2000]):
                numbers.append(number)
    return numbers


def is_source_code(line: str, previous_line: str, matched: str) -> bool:
    """A traceback's echo of the statement that failed, or a message with unfilled blanks."""
    if _RAISES.match(line) or _UNFILLED.search(matched):
        return True
    return (
        line[:1].isspace()
        and _FRAME.match(previous_line) is not None
        and not _FRAME.match(line)
        and not EXCEPTION.match(split_prefix(line).message)
    )

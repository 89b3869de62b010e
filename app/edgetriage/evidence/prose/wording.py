"""Tells a person's sentence from a tool's output, and recognises words for trouble."""

import re
from collections.abc import Sequence

from edgetriage.evidence.log_lines import EXCEPTION, split_prefix
from edgetriage.evidence.vocabulary import LogPrefix

# Words that people write and tools do not, a question, or a Markdown heading.
_NARRATIVE = re.compile(
    r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Nn]ow|[Tt]hen|[Aa]fter|[Tt]hanks|[Uu]pdate:|UPDATE|EDIT|Edit:"
    r"|instead|works|seems|gives|commented)(?:[ ,.:!']|$)|\w\?$|^#{1,6} "
)
# How a tool's line starts, even if it goes on to say "we" or "instead".
_TOOL_OUTPUT = re.compile(
    r"\s{2}|\t|(?:error|warning|ERROR|WARNING|note|Hint|\d+\.|-)[: ]|[\[$+(]"
    r"|terminat(?:e called|ing )|libc\+\+abi|Exception raised from"
)
_TROUBLE_IN_A_POST = re.compile(
    r"(?i)error|fail|crash|exception|\blog|(?:not|n't) (?:work|load|run)"
)
_TROUBLE_IN_A_MESSAGE = re.compile(
    r"(?i)fail|error|invalid|cannot|can't|could not|unable|unsupported|unhandled|missing|mismatch"
    r"|exceed|attempted|out of|too (?:small|large|many|few)|must|expected|\b(?:not|no|none)\b"
)
_BUG_REPORT = re.compile(
    r"(?i)\b(?:bug|crash\w*|errors?|exception|fail\w*|segfault|hangs?|broken|wrong|incorrect"
    r"|(?:not|n't) (?:work|load|run|build|compil)\w*)\b"
)
_LOG_NAME = re.compile(r"(?i)log|trace|crash|error|output|tombstone|gist|\.txt\b")


def is_prose(line: str, prefixes: Sequence[LogPrefix]) -> bool:
    """Whether a person wrote this line, which stands outside any code fence."""
    return (
        _NARRATIVE.search(line) is not None
        and " " in line.strip()
        and not _TOOL_OUTPUT.match(line)
        and not EXCEPTION.match(line)
        and split_prefix(line, prefixes).message == line.strip()
    )


def tells_of_trouble(post: str) -> bool:
    """Whether a post says that something failed, or refers to a log."""
    return _TROUBLE_IN_A_POST.search(post) is not None


def reports_a_bug(text: str) -> bool:
    return _BUG_REPORT.search(text) is not None


def sounds_like_an_error(message: str) -> bool:
    """Judge a log message by its words, for loggers that print no level or always the same one."""
    return _TROUBLE_IN_A_MESSAGE.search(message) is not None


def names_a_log(file_name: str) -> bool:
    return _LOG_NAME.search(file_name) is not None

"""Tells a person's sentence from a tool's output, and recognises words for trouble."""

import re
from collections.abc import Sequence

from edgetriage.evidence.log_lines import EXCEPTION, split_prefix
from edgetriage.evidence.vocabulary import LogPrefix
from edgetriage.report.regex import regex

# Words that people write and tools do not, a question, or a Markdown heading.
_NARRATIVE = regex(
    r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur|[Nn]ow|[Tt]hen|[Aa]fter|[Tt]hanks|[Uu]pdate:|UPDATE|EDIT|Edit:"
    r"|instead|works|seems|gives|commented)(?:[ ,.:!']|$)|\w\?$|^#{1,6} "
)
# How a tool's line starts, even if it goes on to say "we" or "instead".
_TOOL_OUTPUT = regex(
    r"\s{2}|\t|(?:error|warning|ERROR|WARNING|note|Hint|\d+\.|-)[: ]|[\[$+(]"
    r"|terminat(?:e called|ing )|libc\+\+abi|Exception raised from"
)
_TROUBLE_IN_A_POST = regex(r"(?i)error|fail|crash|exception|\blog|(?:not|n't) (?:work|load|run)")
_TROUBLE_IN_A_MESSAGE = regex(
    r"(?i)fail|error|invalid|cannot|can't|could not|unable|unsupported|unhandled|missing|mismatch"
    r"|exceed|attempted|out of|too (?:small|large|many|few)|must|expected|\b(?:not|no|none)\b"
)
_ERROR_OPENING = regex(
    r"""(?:[\w.()\[\]-]+:\ +)?
    (?:could\ ?n[o']t|can\ ?not|can't|unable\ to|failed|failure|fatal|error|missing|no\ such|invalid
      |no\ (?:module|matching|rule|member|kernel|space)|unsupported|unexpected|unknown
      |unrecogni[sz]ed
      |undefined|unhandled|unresolved|attempt(?:ed|ing)\ to|tried\ to
      |expected|incompatible|illegal)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ERROR_PHRASE = regex(
    r"""\b(?:failed|failure|mismatch(?:ed)?|incorrect|invalid|unsupported|incompatible|denied|exceed(?:s|ed)
      |cannot|could\ not|unable\ to|no\ such|no\ module\ named|has\ no\ \w+|is\ missing|undeclared
      |not\ (?:yet\ |currently\ )?
         (?:found|supported|implemented|registered|allowed|defined|available)
      |(?:is|are|was|were|does|did)\ not|out\ of\ (?:bounds|range|memory)|must\ (?:be|have|match)
      |too\ (?:large|small|many|few|long)|only\ (?:supports?|supported|implemented)|timed\ out
      |expected\b.{1,120}\b(?:got|but|found)|error\ (?:code|0x|-?\d))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ADVISORY = regex(
    r"(?i)warning\b|\bwarn\b|<W>|deprecat|^\W*(?:note|hint|info|debug)\b|^-- |\b0 (?:failed|errors)"
    r"|\bskipping\b|\bfalling back\b|^(?:CUDA|cuDNN|Clang|GCC|CMake|Is) .*: |could not collect"
)
_LIST_ITEM = regex(r"\s*(?:[-*]|\d+\.) ")
_REVISION = regex(
    r"(?i)\b(?:commit|revision|sha|hash|at|main|master)\W{1,4}(?=[a-f]*\d)[0-9a-f]{7,40}\b"
    r"|/commit/[0-9a-f]{7}|\b(?:on|latest|current|from) `?(?:main|master|trunk|nightly)\b"
    r"|\bv[01]\.\d|\b(?:on|with|in|to|tag|version|release|branch):? `?[01]\.\d+\.\d"
    r"|\b(?:main|master) branch\b|\bviable/strict\b|^\W*(?:main|master|nightly)\W*$",
    re.MULTILINE,
)
_LOG_NAME = regex(r"(?i)log|trace|crash|error|output|tombstone|gist|\.txt\b")


def is_prose(line: str, prefixes: Sequence[LogPrefix]) -> bool:
    """Whether a person wrote this line, which stands outside any code fence."""
    return (
        _NARRATIVE.search(line) is not None
        and " " in line.strip()
        and not _TOOL_OUTPUT.match(line)
        and not is_tool_output(line, prefixes)
    )


def is_tool_output(line: str, prefixes: Sequence[LogPrefix]) -> bool:
    """Whether a line outside any code fence is indented as code, an exception, or a log line."""
    return (
        (line.startswith(("    ", "\t")) and not _LIST_ITEM.match(line))
        or EXCEPTION.match(line) is not None
        or split_prefix(line, prefixes).message != line.strip()
    )


def names_a_revision(post: str) -> bool:
    """Whether a post names a commit, a branch or a bare release number, as in "on 0.4.0"."""
    return _REVISION.search(post) is not None


def tells_of_trouble(post: str) -> bool:
    """Whether a post says that something failed, or refers to a log."""
    return _TROUBLE_IN_A_POST.search(post) is not None


def sounds_like_an_error(message: str) -> bool:
    """Judge a log message by its words, for loggers that print no level or always the same one."""
    return _TROUBLE_IN_A_MESSAGE.search(message) is not None


def names_a_log(file_name: str) -> bool:
    return _LOG_NAME.search(file_name) is not None


def starts_like_an_error(message: str) -> bool:
    return _ERROR_OPENING.match(message) is not None


def reads_like_an_error(message: str) -> bool:
    """Judge text that nothing marks as a log. Tools say "failed" where people say "fails"."""
    is_error = starts_like_an_error(message) or _ERROR_PHRASE.search(message) is not None
    return is_error and not _ADVISORY.search(message)

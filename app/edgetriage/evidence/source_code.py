"""Tells a message that was printed from the source code that prints it or looks for it."""

import re

from edgetriage.evidence.log_lines import EXCEPTION, split_prefix

_PYTHON_FRAME = re.compile(r'\s*File ".*", line \d+|\S+\.py:\d+: in ')
# A statement that raises, with the arrow and line number that a notebook puts before it.
_RAISES = re.compile(
    r"\s*(?:-+> *)?(?:\d+ +\|? *)?(?:raise \w[\w.]*\(|throw new |assert [^f].*, f?[\"'])"
)
_FORMAT_FIELD = re.compile(r"%(?:s|z[ud]|l*[du])\b|%\" PRI|(?<![\w$])\{[a-z_][\w.()]*\}")
# An open string in a condition, a search, a test's expectation, or a notebook's numbered line.
_OPEN_STRING = re.compile(
    r"""(?:^\s*(?:if|elif) |\b(?:grep|rg|findstr)(?: -\w+)* |\bmatch=|^\s*(?:-+> *)?\d+ {2,})"""
    r"""[rf]?["'][^"]*$"""
)
_STATEMENT = re.compile(
    r"""(?:\#|//|/\*|\*\ |>>>|\$\ |@\w|%\w+\ :|[-+]\s{2}|\|)  # comments, prompts, diffs, tables
      | (?:import|from|def|class|return|if|elif|else|for|while|with|try|except|catch|raise|throw
          |assert|val|var|let|const|auto|echo|python3?|pip3?|cmake|git|adb|cd|export)[\ :(](?!\ )
      | [\w.\[\]]+\ ?[-+|]?=[^=] | [\w.:>-]+\((?!\)[: ]).*[(),;]$ | [rf]?["'].*["'][,)]*$
      | (?:File\ "|at\ \S+\() | .*(?:\);|\{|\\)$""",
    re.VERBOSE,
)


def is_source_code(before: str, rest: str, previous_line: str = "", matched: str = "") -> bool:
    """Whether the message that starts `rest` is in code, such as a line that a traceback echoes."""
    line = (before + rest).partition("\n")[0]
    if _RAISES.match(line) or _FORMAT_FIELD.search(matched) or _OPEN_STRING.search(before):
        return True
    return (
        line[:1].isspace()
        and _PYTHON_FRAME.match(previous_line) is not None
        and not _PYTHON_FRAME.match(line)
        and not EXCEPTION.match(split_prefix(line).message)
    )


def is_statement(line: str) -> bool:
    """Whether a line has the shape of code or of a command, whichever words it holds."""
    return _STATEMENT.match(line) is not None

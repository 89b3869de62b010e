"""Tells a message that was printed from the source code that prints it or looks for it."""

import re

from edgetriage.evidence.log_lines import EXCEPTION, split_prefix
from edgetriage.report.regex import regex

_PYTHON_FRAME = regex(r'\s*File ".*", line \d+|\S+\.py:\d+: in ')
# A statement that raises, with the arrow and line number that a notebook puts before it.
_RAISES = regex(
    r"\s*(?:-+> *)?(?:\d+ +\|? *)?(?:raise \w[\w.]*\(|throw new |assert [^f].*, f?[\"'])"
)
_FORMAT_FIELD = regex(r"%(?:s|z[ud]|l*[du])\b|%\" PRI|(?<![\w$])\{[a-z_][\w.()]*\}")
# An open string in a condition, a search, a test's expectation, or a notebook's numbered line.
_OPEN_STRING = regex(
    r"""(?:^\s*(?:if|elif) |\b(?:grep|rg|findstr)(?: -\w+)* |\bmatch=|^\s*(?:-+> *)?\d+ {2,})"""
    r"""[rf]?["'][^"]*$"""
)
# A statement starts its line or a code span, or follows a condition or a notebook's line number.
_START = (
    r"(?:^[\s+-]{0,80}(?:(?:>>>|\.\.\.|-*>? ?\d+ \|?) *)?|`)"
    r"(?:(?:\} )?(?:if|elif|else|except|catch|case)\b[^\"']{0,200}?[:){] +|(?:else|return|await) )?"
)
# A log shows `ValueError("...")` and Swift's `Optional("...")` too, so no type's name is a call.
_CALL = r"(?:[\w$]+(?:\(\w*\))?(?:\.|::|->))*(?:[a-z_]\w*!?|[A-Z][A-Z_]+|NSLog) ?\("
_ASSIGNMENT = (
    r"(?:(?:[\w:<>*]+ ){1,3}\w+(?:\[\]|: \w+)?|[a-z_.]+|[A-Z_]+) \+?= [(\[]?(?=[rfb@]?[\"']|$)"
)
_STREAM = r"[\w:]+(?:\([^\"]{0,200}\))? <<"
_HOLDS_A_STRING = regex(rf"{_START}(?:{_CALL}|{_ASSIGNMENT}|{_STREAM}|echo )")
_PRINTER = r"(?=[\w.:]{0,60}?(?i:print|log|warn|puts|write\b|assert))"
_PRINTS = regex(rf"{_START}(?:echo |{_STREAM}|{_PRINTER}{_CALL})")
_STRING = regex(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?P<open>["'].*)""")
_STARTS_WITH_A_STRING = regex(r"""\s+(?:<< )?[rf]?["']""")
_MESSAGE = regex(r"[^\W\d]{2}\S* [^\W\d]\S* [^\W\d]")
_STATEMENT = regex(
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
    if _is_in_a_string(before, matched, previous_line):
        return True
    return (
        line[:1].isspace()
        and _PYTHON_FRAME.match(previous_line) is not None
        and not _PYTHON_FRAME.match(line)
        and not EXCEPTION.match(split_prefix(line).message)
    )


def is_code_with_a_string(line: str, previous_line: str = "") -> bool:
    """Whether a line is code whose only message is in a string, as in `print("Error: no file")`."""
    statement = _with_its_start(line, previous_line)
    code = _HOLDS_A_STRING.match(statement)
    return code is not None and statement[0] != "`" and not _says_more(statement[code.end() :])


def _says_more(statement: str) -> bool:
    """Whether words follow the code, as in the log line `open("m.pte") failed: no such file`."""
    code, strings = _STRING.subn("", statement)
    return not strings or re.search(r"\)[:`]? +(?!<<|if |else |#|//|[-+%{])\S", code) is not None


def _is_in_a_string(before: str, matched: str, previous_line: str) -> bool:
    """Whether a match is in a string that code prints, or is a message in any string of code.

    A name or an option in a string is left alone: it shows what the script uses.
    """
    statement = _with_its_start(before, previous_line)
    if (code := _HOLDS_A_STRING.search(statement)) is None:
        return False
    strings = list(_STRING.finditer(statement, code.end()))
    if not strings or not strings[-1]["open"] or _says_more(statement[code.end() :]):
        return False
    is_message = _MESSAGE.search(matched) and not is_statement(strings[-1][0][1:] + matched)
    return bool(is_message or _PRINTS.match(statement, code.start()))


def _with_its_start(line: str, previous_line: str) -> str:
    """Join a string that stands on a line of its own to the open call or stream above it."""
    is_open = previous_line.count("(") > previous_line.count(")") or line.lstrip().startswith("<<")
    if is_open and _STARTS_WITH_A_STRING.match(line):
        return f"{previous_line} {line.lstrip()}"
    return line


def is_statement(line: str) -> bool:
    """Whether a line has the shape of code or of a command, whichever words it holds."""
    return _STATEMENT.match(line) is not None

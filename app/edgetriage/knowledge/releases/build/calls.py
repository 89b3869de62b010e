"""Finds the calls that print in a C++ or Objective-C file, and the wording of each."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from edgetriage.knowledge.releases.build.recipe import Printer
from edgetriage.knowledge.releases.wording import split_words

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][0-9a-fA-F]*)'"
_LITERAL_OR_COMMENT = re.compile(rf"{_STRING}|{_CHARACTER}|(//[^\n]*|/\*.*?\*/)", re.DOTALL)
_TOKEN = re.compile(rf"@?{_STRING}|{_CHARACTER}|\w+|[^\s\\]", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:x[0-9a-fA-F]{1,2}|[0-7]{1,3}|.)")
_WIDTH_MACRO = re.compile(r"\w*PRI([a-zA-Z])\w*")
# A printf conversion. The groups are a leading `0x` and the conversion letter.
_CONVERSION = re.compile(r"%%|(0x)?%[-+#0]*[\d*]*(?:\.[\d*]+)?(?:hh|ll|[hlzjtL])?([a-zA-Z@])")
FREE = "\0"
"""Marks the place where a message takes free text."""
_NUMERIC = "\1"
# Free text, with any letters that touch it: in a log they form one word with the value.
_FREE_TEXT = re.compile(r"[\w\x01]*\x00[\w\x00\x01]*|\b[A-Za-z_]\w*\x01[\w\x00\x01]*", re.ASCII)
_FIXED_CHARACTERS = 160
"""How much of a message is indexed. Loggers cut long lines, so the rest may be missing."""


class Wording(NamedTuple):
    """The fixed words of a message, in runs with free text between them."""

    phrases: tuple[tuple[str, ...], ...]
    open_start: bool
    open_end: bool

    @property
    def words(self) -> list[str]:
        return [word for phrase in self.phrases for word in phrase]


class Call(NamedTuple):
    wording: Wording
    first_line: int
    last_line: int


def without_comments(source: str) -> str:
    """Remove comments, keeping line numbers unchanged."""
    return _LITERAL_OR_COMMENT.sub(
        lambda found: " " + "\n" * found[0].count("\n") if found[1] else found[0], source
    )


def find_calls(code: str, printers: Mapping[str, Printer]) -> Iterator[Call]:
    """The calls, in code without comments, that print at least two fixed words in a row."""
    names = "|".join(re.escape(name) for name in printers)
    line, counted = 1, 0
    for call in re.finditer(rf"\b({names})\s*\(", code):
        printer = printers[call[1]]
        arguments, end = _arguments(code, call.end())
        if _in_macro(code, call.start()) and not _has_own_message(printer, arguments):
            continue
        if wording := _call_wording(printer, arguments):
            line += code.count("\n", counted, call.start())
            counted = call.start()
            yield Call(wording, line, line + code.count("\n", counted, end))


def _in_macro(code: str, at: int) -> bool:
    line_start = code.rfind("\n", 0, at) + 1
    return code.endswith("\\\n", 0, line_start) or code[line_start:at].lstrip().startswith("#")


def _has_own_message(printer: Printer, arguments: list[list[str]]) -> bool:
    """Whether a call inside a macro prints literal text, rather than the macro's argument."""
    if printer.message is None or printer.message >= len(arguments):
        return False
    tokens = arguments[printer.message]
    return all(token.endswith('"') or _WIDTH_MACRO.fullmatch(token) for token in tokens)


def _arguments(code: str, start: int) -> tuple[list[list[str]], int]:
    """The tokens of each argument, and where the call ends."""
    arguments: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.finditer(code, start):
        text = token[0]
        if depth == 0 and text == ")":
            return arguments, token.start()
        if depth == 0 and text == ",":
            arguments.append([])
        else:
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
            arguments[-1].append(text)
    return [], start


def _call_wording(printer: Printer, arguments: list[list[str]]) -> Wording | None:
    if printer.message is not None:
        given = arguments[printer.message : None if printer.joins else printer.message + 1]
        if wording := wording_of(mark_conversions("".join(map(_format, given)))):
            return wording
    if printer.bare and printer.condition < len(arguments):
        condition = " ".join(arguments[printer.condition]).replace("%", " ")
        more = "%s" if printer.message is not None else ""
        bare = printer.bare.replace("{condition}", condition)
        return wording_of(mark_conversions(f"{bare} {more}"))
    return None


def _format(tokens: list[str]) -> str:
    """An expression as a printf format: its string literals, with `%s` for anything else."""
    text, depth = "", 0
    for token in tokens:
        depth += (token == "(") - (token == ")")
        if depth == 0 and token.endswith('"') and len(token) > 1:
            text += _ESCAPE.sub(" ", token.lstrip("@")[1:-1].replace("\\\n", ""))
        elif width := _WIDTH_MACRO.fullmatch(token):
            text += width[1] if width[1] in "xX" else "d"
        elif token != "+" and not text.endswith("%s"):
            text += "%s"
    return text


def mark_conversions(printf_format: str) -> str:
    """Replaces each conversion, such as `%s` or `%d`, with a mark for free text or a number."""
    return _CONVERSION.sub(_placeholder, printf_format)


def fixed_words(printf_format: str) -> list[str]:
    return split_words(mark_conversions(printf_format).replace(_NUMERIC, "0")).words


def wording_of(text: str) -> Wording | None:
    """The wording of a marked text. None where it has no two fixed words in a row."""
    if len(text) > _FIXED_CHARACTERS:
        text = text[:_FIXED_CHARACTERS] + FREE
    parts = [split_words(part.replace(_NUMERIC, "0")).words for part in _FREE_TEXT.split(text)]
    if all(len(words) < 2 for words in parts):
        return None
    return Wording(tuple(tuple(words) for words in parts if words), not parts[0], not parts[-1])


def _placeholder(conversion: re.Match[str]) -> str:
    if conversion[2] is None:
        return " "
    return _NUMERIC if conversion[1] or conversion[2] in "diufg" else FREE

"""Strips block quotes, fences, prompts and tracebacks from the lines of a post."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from markdown_it import MarkdownIt

from edgetriage.report.markdown import FENCE

_MARKDOWN = MarkdownIt("zero").enable("fence")
_OTHER_LANGUAGES = {
    "c", "c++", "cc", "cmake", "cpp", "csharp", "dart", "diff", "gradle", "groovy", "java",
    "kotlin", "kt", "objc", "objective-c", "rust", "swift", "xml",
}  # fmt: skip
_QUOTE = re.compile(r" {0,3}(?!>>>(?: |$))(?:> ?)")
_PROMPT = re.compile(r"\s*(?:>>>|In ?\[[\d ]*\]:)(?: |$)")
_NEXT_PROMPT = re.compile(r"\s*\.\.\.:?(?: |$)")
_NOTEBOOK = re.compile(r"\s*(?:![\w./]|%%?[a-z]+(?: |$)|pip3? install )")
# Backticks or HTML code tags at either end of a line.
_WRAPPING = re.compile(r"^(?:`{3}(?:python|py) |`+|(?:<pre>|<code>)+)|(?:`{1,3}|</code>|</pre>)$")
_OPENS_STRING = re.compile(r'\s*(?:\w+ = )?r?"""')
# Python echoes a line of source under each of these.
_FRAME = re.compile(r'File "[^"]{1,500}", line \d+|\.py:\d+: (?:\w*Warning|in \w)')
_ODD_SPACES = dict.fromkeys([0xA0, 0x202F, 0x3000, *range(0x2000, 0x200B)], " ")
_INVISIBLE = dict.fromkeys([0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF], "")
_SPACES = _ODD_SPACES | _INVISIBLE


class LineRole(Enum):
    TEXT = auto()
    """Code or prose: the parser decides."""
    SKIPPED = auto()
    """Not code, but the code continues after it."""
    BREAK = auto()
    """Not code, and the end of any code before it."""


@dataclass(frozen=True)
class Line:
    original: str
    text: str
    role: LineRole = LineRole.TEXT
    repairs: tuple[str, ...] = ()


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def read_lines(post: str, earlier_lines: Collection[str]) -> Iterator[Line]:
    """The post's lines, each with its role. A quote of one of `earlier_lines` is not new code."""
    originals = split_lines(post)
    unquoted = [_unquote(line.translate(_SPACES)) for line in originals]
    other_language = _in_other_languages(unquoted)
    in_session = in_string = False
    frame_indent: int | None = None
    after_frame = False
    for number, (original, text) in enumerate(zip(originals, unquoted, strict=True)):
        spaced = original.translate(_SPACES)
        repairs = ["Replaced non-breaking and invisible spaces."] if spaced != original else []
        if in_string and not text.startswith("```"):
            in_string = text.count('"""') % 2 == 0
            yield Line(original, spaced.rstrip(), LineRole.TEXT, tuple(repairs))
            continue
        if text != spaced:
            repairs.append("Removed the `>` of a block quote.")
        repeated = text != spaced and bool(text.strip()) and text.strip() in earlier_lines
        echoed = after_frame or (frame_indent is not None and 0 < frame_indent < indent_of(text))
        after_frame = _FRAME.search(text) is not None
        frame_indent = indent_of(text) if after_frame else frame_indent if echoed else None
        prompt = _PROMPT.match(text) or (_NEXT_PROMPT.match(text) if in_session else None)
        in_string = False
        if number in other_language or repeated or FENCE.match(text):
            in_session = False
            yield Line(original, "", LineRole.BREAK)
        elif prompt:
            in_session = True
            repairs.append("Removed the interpreter's prompts and output.")
            yield _code_line(original, text[prompt.end() :], repairs)
        elif echoed or after_frame:
            yield Line(original, "", LineRole.BREAK)
        elif in_session and text.strip():
            yield Line(original, text, LineRole.SKIPPED)
        else:
            in_session = False
            # A docstring may hold prompts and tracebacks of its own.
            in_string = (
                text == spaced and text.count('"""') == 1 and bool(_OPENS_STRING.match(text))
            )
            yield _code_line(original, text, repairs)


def indent_of(text: str) -> int:
    return len(text[: len(text) - len(text.lstrip())].expandtabs(4))


def _code_line(original: str, text: str, repairs: list[str]) -> Line:
    if _NOTEBOOK.match(text):
        return Line(original, text, LineRole.SKIPPED, ("Left out notebook and shell commands.",))
    return Line(original, _WRAPPING.sub("", text.rstrip()), LineRole.TEXT, tuple(repairs))


def _unquote(line: str) -> str:
    start = 0
    while quote := _QUOTE.match(line, start):
        start = quote.end()
    return line[start:]


def _in_other_languages(lines: list[str]) -> set[int]:
    # Only the fences matter, and those in a list are indented.
    outline = (line.strip() if line.lstrip().startswith(("```", "~~~")) else "" for line in lines)
    return {
        number
        for token in _MARKDOWN.parse("\n".join(outline))
        if token.type == "fence" and token.map and token.info.strip().lower() in _OTHER_LANGUAGES
        for number in range(*token.map)
    }

"""Puts a reporter's text where Markdown cannot act on it: in code that the text cannot close."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby

from edgetriage.knowledge.templating import VALUE_END, VALUE_START, SafeMarkdown
from edgetriage.report.markdown import FENCE
from edgetriage.report.regex import regex

_VALUE = regex(f"{VALUE_START}([^{VALUE_END}]*){VALUE_END}")
_CONTROL = regex(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_BACKTICKS = regex(r"`+")
_LONG_RUN = regex(r"(`{20})`+")
_NUMBER = regex(r"\d{1,18}(?:\.\d{1,4}){0,3}", re.ASCII)
# Words and punctuation that GitHub cannot turn into a link, a mention or an emoji.
_PLAIN_WORDS = regex(r"(?:[A-Za-z0-9 ,;()']|[:.](?= |$)|(?<=[a-z]{3})-)+")
_HTML_BLOCK = regex(r"^ *<(?!sub>.)", re.MULTILINE)
_SPAN_OR_VALUE = regex(
    rf"{_VALUE.pattern}"  # a value in prose, or
    r"|(?<![`\\])(`+)(?!`)"  # a code span: its opening backticks,
    rf"((?:{VALUE_START}[^{VALUE_END}]*{VALUE_END}|[^{VALUE_START}])+?)"  # whole values and text,
    r"(?<!`)\2(?!`)"  # and as many closing backticks
)
_ISSUE_URL = regex(r"https://github\.com/[\w.-]+/[\w.-]+/(?:issues|pull)/\d+(?:#[\w-]+)?")
_ISSUE_LINK = regex(r"https://github\.com/(?=[\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d)")


_recorded: ContextVar[list[str] | None] = ContextVar("recorded", default=None)


@contextmanager
def recorded_values() -> Iterator[list[str]]:
    """Collect each value that is quoted within the block, in the form in which it is printed.

    Texts are put together from many templates, and every value of each passes through this module.
    """
    values: list[str] = []
    token = _recorded.set(values)
    try:
        yield values
    finally:
        _recorded.reset(token)


def _record(value: str) -> str:
    if (values := _recorded.get()) is not None:
        values.append(value)
    return value


def comparable(text: str) -> str:
    """Reduce text to a form that is the same before and after it was quoted."""
    return " ".join(_CONTROL.sub(" ", text).replace("`", "'").casefold().split())


def _quotable(text: object) -> str:
    # GitHub's parser gives up on spans of over 80 backticks, and ends any fence at 255.
    return _LONG_RUN.sub(r"\1…", _CONTROL.sub(" ", str(text)))


def _longest_run(text: str) -> int:
    return max(map(len, _BACKTICKS.findall(text)), default=0)


def code_span(text: object) -> SafeMarkdown:
    line = _record(" ".join(_quotable(text).split())) or "…"
    ticks = "`" * (_longest_run(line) + 1)
    pad = " " if len(ticks) > 1 else ""
    return SafeMarkdown(f"{ticks}{pad}{line}{pad}{ticks}")


def fenced(text: object, language: str = "") -> SafeMarkdown:
    """Make a code block, to be placed at the start of a line and outside any list."""
    body = _record(_quotable(text).strip("\n"))
    ticks = "`" * max(3, _longest_run(body) + 1)
    return SafeMarkdown(f"{ticks}{language}\n{body}\n{ticks}")


def plain(text: object) -> SafeMarkdown:
    """Leave a sentence as prose if it has only plain words, and else put it in a code span."""
    return SafeMarkdown(text) if _PLAIN_WORDS.fullmatch(str(text)) else code_span(text)


def without_backlinks(text: str) -> str:
    """Redirect links to issues, as a direct link adds a note to that issue's timeline."""
    return _ISSUE_LINK.sub("https://redirect.github.com/", text)


def quiet_link(text: object, url: str) -> SafeMarkdown:
    """Link text to an issue without a note on its timeline. Only github.com has such links."""
    if not _ISSUE_URL.fullmatch(url):
        return SafeMarkdown(text)
    return SafeMarkdown(f"[{text}]({without_backlinks(url)})")


def quote_values(rendered: str) -> SafeMarkdown:
    """Make each value that a template printed harmless, by where it stands in the Markdown."""
    blocks = []
    for (kind, _), lines in groupby(_classified_lines(rendered), key=lambda entry: entry[:2]):
        block = "\n".join(line for _, _, line in lines)
        if kind == "code":
            blocks.append(_VALUE.sub(lambda value: _inside_code(value[1]), block))
        elif kind == "blank":
            blocks.append("")
        elif _HTML_BLOCK.search(block):
            # Markdown is not read inside an HTML block, so a code span would not protect there.
            blocks.append(_VALUE.sub(_inside_html, block))
        else:
            blocks.append(_SPAN_OR_VALUE.sub(_inside_prose, block))
    return SafeMarkdown("\n".join(blocks).strip())


def _classified_lines(text: str) -> list[tuple[str, int, str]]:
    lines, opening, blocks = [], "", 0
    for line in text.split("\n"):
        fence = FENCE.match(line)
        if opening:
            lines.append(("code", blocks, line))
            if fence and fence["marks"].startswith(opening) and not fence["info"]:
                opening, blocks = "", blocks + 1
        elif fence:
            opening = fence["marks"]
            lines.append(("code", blocks, line))
        else:
            lines.append(("text" if line.strip() else "blank", blocks, line))
    return lines


def _inside_code(value: str) -> str:
    return _record(_CONTROL.sub(" ", value).replace("`", "'")) or "…"


def _inside_html(value: re.Match[str]) -> str:
    return (
        value[1]
        if _NUMBER.fullmatch(value[1])
        else f"<code>{html.escape(_inside_code(value[1]))}</code>"
    )


def _inside_prose(found: re.Match[str]) -> str:
    before = found.string[: found.start()]
    in_table = before.rpartition("\n")[2].lstrip().startswith("|")
    if found[1] is None:
        quoted = _VALUE.sub(lambda value: _inside_code(value[1]), found[0])
    elif _NUMBER.fullmatch(found[1]) and not before.endswith(("#", "-", "@", VALUE_END)):
        return _record(found[1])
    else:
        # Backticks that touch would merge into one run, and a backslash would escape the first.
        left = " " if before.endswith(("`", "\\", VALUE_END)) else ""
        right = " " if found.string.startswith("`", found.end()) else ""
        quoted = f"{left}`{_inside_code(found[1])}`{right}"
    return quoted.replace("|", "¦") if in_table else quoted

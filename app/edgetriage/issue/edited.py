"""Finds the report's values in a draft that a person has edited, and takes values out of one.

The bot cannot word such a text again, so when the reporter erases a value, only that value goes.
"""

import re
from collections.abc import Iterable

from markdown_it import MarkdownIt

from edgetriage.comment.marker import MOST_QUOTES, Quote
from edgetriage.issue.answer import Answer
from edgetriage.issue.quotes import ReportText

REMOVED = "[removed]"

# What no ordinary word looks like: a path, an address, an identifier or a name with a digit.
_NAME = re.compile(r"[/~]*\w+(?:[./\\:@-]+\w+)*")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def values_in(text: str) -> set[str]:
    """What may have been copied into a text: its code spans, its lines of code, and its names."""
    tokens = MarkdownIt("commonmark").parse(text)
    blocks = (token.content for token in tokens if token.type in ("fence", "code_block"))
    inline = (child for token in tokens for child in token.children or ())
    spans = (child.content for child in inline if child.type == "code_inline")
    names = (name for name in _NAME.findall(text) if not _WORD.fullmatch(name))
    lines = (line.strip() for block in blocks for line in block.split("\n"))
    return {*lines, *spans, *names} - {""}


def quotes_in_edit(text: str, draft: Answer, report: ReportText) -> list[Quote]:
    """The values that the draft had quoted and the text still has, and those that were added."""
    quoted = "\n".join(draft.quoted)
    # What the draft had in its own words is advice, even if the report has it too.
    copied = (value for value in values_in(text) if value in quoted or value not in draft.text)
    values = {*draft.quoted, *filter(report.shows, copied)}
    # One at a time, since a value must be found also where it stands without its line.
    quotes = {quote for value in values for quote in report.quotes_among([value], text)}
    return sorted(quotes, key=lambda quote: (len(quote.value), quote.value))[:MOST_QUOTES]


def without_values(text: str, values: Iterable[str], instead: str = REMOVED) -> str:
    longest_first = sorted(set(values), key=lambda value: (-len(value), value))
    pattern = "|".join(map(re.escape, longest_first))
    return re.sub(pattern, lambda _: instead, text) if pattern else text


def carried_over(edit: str, old_draft: str, new_draft: str) -> str:
    """An unsent edit without the values that its draft has lost, which may have been erased."""
    lost = (value for value in values_in(old_draft) if value not in new_draft)
    return without_values(edit, lost)

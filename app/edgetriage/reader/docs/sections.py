"""Splits a page of Markdown or reStructuredText into its sections."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from markdown_it import MarkdownIt

_SHORTEST_SECTION = 80
_RST_HEADING = re.compile(r"^(\w.*)\n([=\-~^\"*+#])\2{2,}[ \t]*$", re.MULTILINE)
_NOT_IN_AN_ANCHOR = re.compile(r"[^\w\- ]")


@dataclass(frozen=True)
class Section:
    page: str
    """The first heading of its page."""
    heading: str
    anchor: str
    """As GitHub makes it from the heading."""
    text: str


def sections_of(path: str, source: str) -> Iterator[Section]:
    """A section ends at the next heading of any level. One with next to no text is left out."""
    lines = source.replace("\r\n", "\n").split("\n")
    find = _rst_headings if path.endswith(".rst") else _markdown_headings
    headings = list(find("\n".join(lines)))
    ends = [*(start for _, start, _ in headings[1:]), len(lines)]
    taken: Counter[str] = Counter()
    for (heading, _, text_start), end in zip(headings, ends, strict=False):
        anchor = _NOT_IN_AN_ANCHOR.sub("", heading.lower()).replace(" ", "-")
        repeat, text = taken[anchor], "\n".join(lines[text_start:end]).strip()
        taken[anchor] += 1
        if anchor and len(text) >= _SHORTEST_SECTION:
            yield Section(headings[0][0], heading, f"{anchor}-{repeat}" if repeat else anchor, text)


def _markdown_headings(source: str) -> Iterator[tuple[str, int, int]]:
    """Yields each heading's words, its first line, and the line after it."""
    tokens = MarkdownIt("commonmark").parse(source)
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open" and opening.map:
            parts = (c.content for c in inline.children or () if c.type in ("text", "code_inline"))
            yield "".join(parts).strip(), opening.map[0], opening.map[1]


def _rst_headings(source: str) -> Iterator[tuple[str, int, int]]:
    for found in _RST_HEADING.finditer(source):
        line = source.count("\n", 0, found.start())
        yield found[1].replace("`", "").strip(), line, line + 2

"""Reads which issues a pull request says it closes, and which pull requests a comment credits."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

_REFERENCE = r"""
    (?: (?P<named> [\w.-]+/[\w.-]+ )? \#
      | GH-
      | https?://[^\s/]+/ (?P<linked> [\w.-]+/[\w.-]+ ) /(?:issues|pull)/
    ) (?P<number> \d{1,9} ) \b
"""
# GitHub's own closing keywords.
_CLOSES = re.compile(rf"(?ix) \b (?:fix(?:e[sd])?|close[sd]?|resolve[sd]?) :? \ + {_REFERENCE}")
_CREDITS = re.compile(
    rf"(?ix) \b (?:fixed|resolved|addressed) \ (?:in|by|with|via) \ (?:PR\ ?)? {_REFERENCE}"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_DOUBT = re.compile(
    r"""(?ix) \?$ | n['\u2019]t\b
    | \b (?:not|never|if|whether|may(?:be)?|might|part(?:ial)?ly|but|thought|revert\w*) \b"""
)
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MOST_CHARACTERS = 20_000


def closed_by(description: str, repository: str) -> list[int]:
    """The issues of that repository which a pull request with this description closes."""
    return [number for text in _prose(description) for number in _own(_CLOSES, text, repository)]


def credited_in(comment: str, repository: str) -> list[int]:
    """The pull requests of that repository which a comment plainly names as the fix."""
    sentences = (part for text in _prose(comment) for part in _SENTENCE_END.split(text))
    plain = (sentence for sentence in sentences if not _DOUBT.search(sentence))
    return [number for sentence in plain for number in _own(_CREDITS, sentence, repository)]


def _own(pattern: re.Pattern[str], text: str, repository: str) -> Iterator[int]:
    for found in pattern.finditer(text):
        if (found["named"] or found["linked"] or repository).casefold() == repository.casefold():
            yield int(found["number"])


def _prose(markdown: str) -> Iterator[str]:
    """Each paragraph outside quotes, without code, HTML comments and struck-out text.

    A link stands as its address.
    """
    quotes = 0
    parser = MarkdownIt("commonmark").enable("strikethrough")
    for block in parser.parse(markdown[:_MOST_CHARACTERS]):
        quotes += block.nesting if block.tag == "blockquote" else 0
        if quotes:
            continue
        if block.type == "html_block":
            yield _HTML_COMMENT.sub("", block.content)
        text, in_link, struck = "", False, 0
        for token in block.children or ():
            struck += token.nesting if token.tag == "s" else 0
            if struck:
                continue
            if token.tag == "a":
                in_link = token.nesting > 0
                text += str(token.attrs.get("href", ""))
            elif token.type == "text" and not in_link:
                text += token.content
            elif token.type in ("softbreak", "hardbreak", "code_inline"):
                text += "\n"
        yield text

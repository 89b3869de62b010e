"""Reads which issues a pull request says it closes, and which pull requests comments credit."""

import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser

from markdown_it import MarkdownIt

_REFERENCE = r"""
    (?: (?P<named> [\w.-]+/[\w.-]+ )? \#
      | GH-
      | https?://[^\s/]+/ (?P<linked> [\w.-]+/[\w.-]+ ) /(?:issues|pull)/
    ) (?P<number> \d{1,9} ) \b
"""
# GitHub's own closing keywords.
_CLOSES = re.compile(rf"(?ix) \b (?:fix(?:e[sd])?|close[sd]?|resolve[sd]?) :? \ + {_REFERENCE}")
# A whole clause whose subject is this issue. Any other word could deny it, or mean another fault.
_CREDITS = re.compile(
    rf"""(?ix) (?: ^ | [,:;\u2013\u2014] | \ - | @[\w-]+ | \b(?:and|so|since|because)\b ) \W{{0,9}}
    (?: (?:it|this|that|(?:the|this|that|your)\ (?:issue|bug|problem|error|crash|failure))
        (?:['\u2019]s)? \ )?
    (?: (?:is|was|has|should|have|be|been|got|now|already|just|finally|closing|closed|as) \ )*
    (?:fixed|resolved|addressed) \ (?:now\ )? (?:(?:in|on)\ (?:main|master)\ )?
    (?:in|by|with|via) \ (?:PR\ ?)? {_REFERENCE}
    (?! \ (?:in|of|from|on|for|at) \ (?!(?:the\ )?(?:v?\d|main|master|nightl|next|latest)) )"""
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_DOUBT = re.compile(
    r"""(?ix) \?$ | n['\u2019]t\b
    | \b (?:not|never|if|whether|may(?:be)?|might|part(?:ial)?ly|but|thought) \b"""
)
_UNDONE = re.compile(r"(?i)\b(?:revert|(?:roll|back)(?:ed|ing)? ?(?:it )?(?:back|out)\b)")
_NOT_SAID = ("blockquote", "code", "pre", "s", "del", "strike")
_MOST_CHARACTERS = 20_000


def closed_by(description: str, repository: str) -> list[int]:
    """The issues of that repository which a pull request with this description closes."""
    return list(_own(_CLOSES, _prose(description), repository))


def fixes_after(comments: Iterable[str], closing: Iterable[int], repository: str) -> list[int]:
    """The `closing` pull requests, and then those that the comments plainly name as the fix.

    Talk of a revert rules out all that came before it, since it seldom says what was reverted.
    """
    pulls = list(closing)
    for sentence in (part for text in comments for part in _SENTENCE_END.split(_prose(text))):
        if _UNDONE.search(sentence):
            pulls.clear()
        elif not _DOUBT.search(sentence):
            pulls += _own(_CREDITS, sentence, repository)
    return pulls


def _own(pattern: re.Pattern[str], text: str, repository: str) -> Iterator[int]:
    for found in pattern.finditer(text):
        if (found["named"] or found["linked"] or repository).casefold() == repository.casefold():
            yield int(found["number"])


def _prose(markdown: str) -> str:
    """The text as a browser shows it, without quotes, code and what is struck out."""
    parser = _ProseParser()
    # It is not closed, which would turn an HTML comment that never ends into text.
    parser.feed(MarkdownIt().enable("strikethrough").render(markdown[:_MOST_CHARACTERS]))
    return parser.text


class _ProseParser(HTMLParser):
    """A link stands as its address."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a" or tag in _NOT_SAID:
            self.handle_data(dict(attrs).get("href") or "\n")
            self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self._open:
            self._open.remove(tag)

    def handle_data(self, data: str) -> None:
        self.text += "" if self._open else data

"""Tells which of the values that a comment prints stand in the report."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from edgetriage.comment.marker import LONGEST_QUOTE, MOST_QUOTES, Quote
from edgetriage.comment.quoting import comparable
from edgetriage.evidence.gather import Evidence

# A value of our own making, such as a signature or a file's line, has the report's words in it.
_BETWEEN_WORDS = re.compile(r"\s+|<[a-z]+>|^[-+]|:\d+$")
# A number or a release is in a report by chance as often as not.
_TELLS_NOTHING = re.compile(r".{0,2}|\W*\d+(?:\.\d+){0,2}\W*|\W+")
_CUT_SHORT = re.compile(r"\s*(?:…|\.\.\.)$")


@dataclass(frozen=True)
class ReportText:
    """All that the reporter has written and attached, in the form in which it is compared."""

    posts: str = ""
    files: str = ""

    def shows(self, value: str) -> bool:
        wanted = comparable(value)
        return wanted in self.posts or wanted in self.files

    def quotes_among(self, values: Iterable[str], text: str) -> list[Quote]:
        """The report's share of the values that a text prints. A part of another is left out."""
        lines = {_CUT_SHORT.sub("", line.strip()) for value in values for line in value.split("\n")}
        found = {part for line in lines if line in text for part in self._parts_shown(line)}
        quotes: list[Quote] = []
        for value in sorted(found, key=lambda value: (-len(value), value)):
            quote = Quote(value, comparable(value) not in self.posts)
            if not any(value in q.value and q.from_a_file <= quote.from_a_file for q in quotes):
                quotes.append(quote)
        return quotes[:MOST_QUOTES]

    def _parts_shown(self, line: str) -> Iterator[str]:
        for part in [line] if self.shows(line) else _BETWEEN_WORDS.split(line):
            if not _TELLS_NOTHING.fullmatch(part) and self.shows(part):
                yield part[:LONGEST_QUOTE]


def report_text_of(evidence: Evidence) -> ReportText:
    excerpts = [excerpt for kept in evidence.excerpts for excerpt in kept.result()]
    files = [
        *(f"{excerpt.source}\n{excerpt.text}" for excerpt in excerpts),
        *(problem.source for problem in evidence.problems),
        repr(evidence.programs) if evidence.programs else "",
    ]
    posts = [evidence.opening.title, *(post.text for post in evidence.posts)]
    return ReportText(comparable("\n".join(posts)), comparable("\n".join(files)))

"""Fingerprints of a message's words, by which a line is recognised without storing its text.

Punctuation is left out and all numbers are alike, so quoting and escaping change nothing.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

NUMBER = "#"
MAX_WORDS = 150
"""Words beyond this many in a line are ignored."""

# Numbers in a row count as one, because `%f` prints two and a list prints any amount.
_WORD = re.compile(r"(\d\w*(?:\W+\d\w*)*)|\w+", re.ASCII)
_MAX_CHARACTERS = 2000


class Words(NamedTuple):
    """The words of a text, and where each stands in it."""

    text: str
    words: list[str]
    spans: list[tuple[int, int]]

    def gap_before(self, position: int) -> str:
        """The punctuation and space between a word and the one before it."""
        return self.text[self.spans[position - 1][1] : self.spans[position][0]]


class Phrase(NamedTuple):
    """A run of fixed words between two places where a message takes free text."""

    length: int
    fingerprint: int


def split_words(text: str) -> Words:
    found = list(_WORD.finditer(text, 0, _MAX_CHARACTERS))[:MAX_WORDS]
    words = [NUMBER if word.lastindex else word[0] for word in found]
    return Words(text, words, [word.span() for word in found])


def fingerprint(words: Sequence[str]) -> int:
    return crc32(" ".join(words).encode())


def pair_fingerprints(words: Sequence[str]) -> list[int]:
    """A fingerprint for each two adjacent words. A message is looked up by its rarest pair."""
    return [crc32(f"{words[at - 1]} {words[at]}".encode()) for at in range(1, len(words))]


def locate(phrases: Sequence[Phrase], words: Sequence[str]) -> list[int] | None:
    """The positions of the phrases' words, if all the phrases occur in order."""
    positions: list[int] = []
    start = 0
    for length, wanted in phrases:
        for at in range(start, len(words) - length + 1):
            if fingerprint(words[at : at + length]) == wanted:
                start = at + length
                positions.extend(range(at, start))
                break
        else:
            return None
    return positions

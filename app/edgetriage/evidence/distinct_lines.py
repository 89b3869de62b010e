"""Finds the lines that a pattern matches, passing over repeats without a Python loop on each."""

from collections.abc import Collection, Iterator
from itertools import filterfalse

from edgetriage.evidence.patterns import compiled
from edgetriage.report.chunks import Chunk

_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
_MOST_EXAMINED = 20_000
# The first lines are all kept, so that a short log keeps lines that differ in a number.
_KEPT_WITH_REPEATS = 100


class DistinctLines:
    """Remembers the lines of one document that a pattern matched, up to `most` of them."""

    def __init__(self, pattern: str, most: int) -> None:
        self._pattern = pattern
        self._remaining = most
        self._exact = min(most, _KEPT_WITH_REPEATS)
        self._seen: set[bytes] = set()
        self._examined: set[int] = set()

    def new_in(self, chunk: Chunk, words: Collection[str] = ()) -> Iterator[tuple[int, int]]:
        """Yield the spans of matching lines that differ from earlier ones in more than digits.

        If each matching line is known to hold one of a few `words`, repeats are told more quickly.
        """
        if self._remaining <= 0 or (
            words and self._exact == 0 and self._only_repeats(chunk, words)
        ):
            return
        shapes = chunk.data.translate(_DIGITS_AS_ZERO)
        if self._exact > 0:
            for start, end in self._matching_lines(chunk):
                self._exact -= 1
                yield self._take(shapes, start, end)
                if self._exact == 0:
                    break
            else:
                return
        unseen = Chunk(0, b"\n".join(filterfalse(self._seen.__contains__, shapes.split(b"\n"))))
        position = 0
        for start, end in self._matching_lines(unseen):
            if self._remaining <= 0:
                return
            if (shape := unseen.data[start:end]) not in self._seen:
                position = shapes.find(shape, position)
                yield self._take(shapes, position, position + end - start)

    def _only_repeats(self, chunk: Chunk, words: Collection[str]) -> bool:
        """Whether each line with one of the words was in an earlier chunk, but for its digits."""
        text, found = chunk.data.lower() + b"\n", []
        for word in map(str.encode, words):
            end = 0
            while (start := text.find(word, end)) >= 0:
                end = text.index(b"\n", start)
                found.append(text[text.rfind(b"\n", 0, start) + 1 : end])
        lines = set(map(hash, b"\n".join(found).translate(_DIGITS_AS_ZERO).split(b"\n")))
        if lines <= self._examined:
            return True
        if len(self._examined) < _MOST_EXAMINED:
            self._examined |= lines
        return False

    def _take(self, shapes: bytes, start: int, end: int) -> tuple[int, int]:
        self._remaining -= 1
        self._seen.add(shapes[start:end])
        return start, end

    def _matching_lines(self, chunk: Chunk) -> Iterator[tuple[int, int]]:
        position = 0
        while position < len(chunk.data) and (
            match := compiled(self._pattern).search(chunk.data, position)
        ):
            start, end = chunk.line_span(match.start(), match.start())
            yield start, end
            position = end + 1

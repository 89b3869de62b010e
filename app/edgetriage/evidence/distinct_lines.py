"""Finds the lines that a pattern matches, passing over repeats without a Python loop on each."""

from collections.abc import Iterator
from itertools import filterfalse

from edgetriage.evidence.patterns import compiled
from edgetriage.report.chunks import Chunk

_DIGITS_AS_ZERO = bytes.maketrans(b"123456789", b"000000000")
# The first lines are all kept, so that a short log keeps lines that differ in a number.
_KEPT_WITH_REPEATS = 100


class DistinctLines:
    """Remembers the lines of one document that a pattern matched, up to `most` of them."""

    def __init__(self, pattern: str, most: int) -> None:
        self._pattern = pattern
        self._remaining = most
        self._exact = min(most, _KEPT_WITH_REPEATS)
        self._seen: set[bytes] = set()

    def new_in(self, chunk: Chunk) -> Iterator[tuple[int, int]]:
        """Yield the spans of matching lines that differ from earlier ones in more than digits."""
        if self._remaining <= 0:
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
        unseen = Chunk(0, b"\n".join(self._unseen(shapes)))
        position = 0
        for start, end in self._matching_lines(unseen):
            if self._remaining <= 0:
                return
            position = shapes.find(unseen.data[start:end], position)
            yield self._take(shapes, position, position + end - start)

    def _unseen(self, shapes: bytes) -> Iterator[bytes]:
        return filterfalse(self._seen.__contains__, dict.fromkeys(shapes.split(b"\n")))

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

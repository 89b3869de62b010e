"""Cuts a stream of text into overlapping chunks of whole lines, so that memory stays bounded."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from edgetriage.limits import KB

CHUNK_BYTES = 64 * KB
# Enough that a message of a few lines, or one inside a huge line, is whole in some chunk.
OVERLAP_BYTES = 1 * KB


class Chunk(NamedTuple):
    first_line: int
    data: bytes

    def line_number(self, offset: int) -> int:
        return self.first_line + _line_feeds_in(self.data[:offset])

    def line_span(self, start: int, end: int) -> tuple[int, int]:
        """The offsets of the whole lines that hold these bytes."""
        line_end = self.data.find(b"\n", max(start, end - 1))
        return self.data.rfind(b"\n", 0, start) + 1, len(self.data) if line_end < 0 else line_end


def _line_feeds_in(data: bytes) -> int:
    # `count` looks at each byte in turn, which takes three times as long.
    return len(data) - len(data.replace(b"\n", b""))


def whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes in pieces that end with a line, except where one line fills a piece."""
    pending = b""
    for block in blocks:
        for start in range(0, len(block), CHUNK_BYTES):
            pending += block[start : start + CHUNK_BYTES]
            if len(pending) >= CHUNK_BYTES:
                cut = pending.rfind(b"\n") + 1 or pending.rfind(b" ") + 1 or len(pending)
                yield pending[:cut]
                pending = pending[cut:]
    if pending:
        yield pending


def overlapping(pieces: Iterable[bytes]) -> Iterator[Chunk]:
    """Puts the last lines of each piece before the next, so that no message is cut in two."""
    line, tail = 1, b""
    for piece in pieces:
        yield Chunk(line - tail.count(b"\n"), tail + piece)
        line += _line_feeds_in(piece)
        tail = piece[-OVERLAP_BYTES:]
        if len(piece) > OVERLAP_BYTES:
            tail = tail[tail.find(b"\n") + 1 :]

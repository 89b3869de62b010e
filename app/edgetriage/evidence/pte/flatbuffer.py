"""Reads FlatBuffers tables from untrusted bytes.

The flatbuffers package has no verifier in Python: it follows negative offsets and believes any
length. Here every read is checked, and the total work is bounded.
"""

import struct
from collections.abc import Iterator
from mmap import mmap

# Offsets may share a target, so a small file could otherwise describe an enormous tree.
_MOST_READS = 2_000_000
_LONGEST_NAME = 200


class Malformed(Exception):
    """The bytes contradict the format. The message says how."""


class PastTheEnd(Exception):
    """A read went beyond the bytes at hand: they are cut, or an offset is wrong."""


class Buffer:
    def __init__(self, data: bytes | mmap) -> None:
        self._data = data
        self._reads_left = min(_MOST_READS, 1000 + 8 * len(data))

    def root(self) -> "Table":
        return Table(self, self.follow(0))

    def follow(self, position: int) -> int:
        offset = self.number("I", position)
        if offset == 0:
            raise Malformed(f"the offset at byte {position:,} points at itself")
        return position + offset

    def number(self, code: str, position: int) -> int:
        """Read the little-endian integer of the `struct` type `code` at `position`."""
        self._spend(1)
        self.require(position, struct.calcsize("<" + code))
        return int(struct.unpack_from("<" + code, self._data, position)[0])

    def name(self, position: int, length: int) -> str:
        self.require(position, length + 1)
        shown = min(length, _LONGEST_NAME)
        self._spend(shown // 4)
        if self._data[position + length] != 0:
            raise Malformed(f"the name at byte {position:,} has no end")
        text = self._data[position : position + shown].decode(errors="replace")
        return "".join(letter if letter.isprintable() else "\ufffd" for letter in text)

    def require(self, position: int, length: int) -> None:
        if position < 0:
            raise Malformed("an offset points before the start of the file")
        if position + length > len(self._data):
            raise PastTheEnd

    def _spend(self, reads: int) -> None:
        self._reads_left -= reads
        if self._reads_left < 0:
            raise Malformed("its tables list more entries than a real program has")


class Table:
    """A FlatBuffers table, read by field number. An absent field reads as zero or empty."""

    def __init__(self, buffer: Buffer, position: int) -> None:
        self._buffer = buffer
        self._position = position
        self._layout = position - buffer.number("i", position)
        self._layout_size = buffer.number("H", self._layout)
        self._size = buffer.number("H", self._layout + 2)
        if self._layout_size < 4 or self._layout_size % 2 or self._size < 4:
            raise Malformed(f"the table at byte {position:,} has no valid layout")

    def number(self, field: int, code: str) -> int:
        position = self._field(field)
        return 0 if position is None else self._buffer.number(code, position)

    def table(self, field: int) -> "Table | None":
        position = self._field(field)
        return None if position is None else Table(self._buffer, self._buffer.follow(position))

    def name(self, field: int) -> str:
        """Read a string field, shortened and made printable."""
        letters = self._vector(field, 1)
        return self._buffer.name(letters.start, len(letters)) if letters else ""

    def numbers(self, field: int, code: str) -> list[int]:
        positions = self._vector(field, struct.calcsize("<" + code))
        return [self._buffer.number(code, position) for position in positions]

    def tables(self, field: int) -> Iterator["Table"]:
        for position in self._vector(field, 4):
            yield Table(self._buffer, self._buffer.follow(position))

    def table_at(self, field: int, index: int) -> "Table":
        positions = self._vector(field, 4)
        if not 0 <= index < len(positions):
            raise Malformed(f"it refers to entry {index:,} of a list of {len(positions):,}")
        return Table(self._buffer, self._buffer.follow(positions[index]))

    def _field(self, field: int) -> int | None:
        slot = 4 + 2 * field
        offset = self._buffer.number("H", self._layout + slot) if slot < self._layout_size else 0
        if offset >= self._size:
            raise Malformed(f"a field lies outside the table at byte {self._position:,}")
        return self._position + offset if offset else None

    def _vector(self, field: int, width: int) -> range:
        """Return the position of each element of a vector field."""
        position = self._field(field)
        if position is None:
            return range(0)
        start = self._buffer.follow(position) + 4
        length = self._buffer.number("I", start - 4) * width
        self._buffer.require(start, length)
        return range(start, start + length, width)

"""Keeps what is worth storing of an attachment: a small one whole, else the lines around errors."""

from collections.abc import Iterable
from itertools import groupby

from edgetriage.evidence.values import Excerpt
from edgetriage.limits import KB
from edgetriage.report.chunks import Chunk
from edgetriage.report.masking import mask
from edgetriage.report.thread import Attachment

_LINES_AROUND = 3
_BYTES_AROUND = 1 * KB
_MOST_BYTES = 256 * KB


class Excerpts:
    def __init__(self, source: str, post: int) -> None:
        self._source = source
        self._post = post
        self._chunks = 0
        self._first = b""
        self._lines: dict[int, bytes] = {}
        self._bytes = 0

    def see(self, chunk: Chunk) -> None:
        self._chunks += 1
        self._first = self._first or chunk.data

    def keep(self, chunk: Chunk, line: int, start: int, end: int, *, always: bool = False) -> None:
        """Keep the lines around a span of the chunk, which starts in line number `line`."""
        if self._bytes > _MOST_BYTES and not always:
            return
        before = chunk.data[max(0, start - _BYTES_AROUND) : start].split(b"\n")[
            -_LINES_AROUND - 1 :
        ]
        after = chunk.data[end : end + _BYTES_AROUND].split(b"\n")[: _LINES_AROUND + 1]
        text = b"\n".join(before) + chunk.data[start:end] + b"\n".join(after)
        for number, content in enumerate(text.split(b"\n"), line - len(before) + 1):
            kept = self._lines.get(number, b"")
            if content not in kept or number not in self._lines:
                # Two windows into one huge line are kept side by side.
                self._lines[number] = content if kept in content else kept + b" ... " + content
                self._bytes += len(content)

    def result(self) -> list[Excerpt]:
        if self._chunks == 1:
            return [self._excerpt(1, [self._first])]
        runs = groupby(enumerate(sorted(self._lines)), lambda pair: pair[1] - pair[0])
        numbers = ([number for _, number in run] for _, run in runs)
        return [self._excerpt(run[0], [self._lines[number] for number in run]) for run in numbers]

    def _excerpt(self, first_line: int, lines: list[bytes]) -> Excerpt:
        text = mask(b"\n".join(lines).decode(errors="replace"))
        return Excerpt(self._source, self._post, first_line, text)


def as_attachments(excerpts: Iterable[Excerpt]) -> list[Attachment]:
    """Turn stored excerpts into attachments to diagnose again, each line at its old number."""
    files: dict[tuple[int, str], list[str]] = {}
    for excerpt in excerpts:
        lines = files.setdefault((excerpt.post, excerpt.source), [])
        lines += [""] * (excerpt.first_line - 1 - len(lines)) + excerpt.text.split("\n")
    return [
        Attachment(source, "\n".join(lines).encode(errors="replace"), post)
        for (post, source), lines in files.items()
    ]

"""Keeps what is worth storing of a file: the lines around its errors, or all of a small one."""

from itertools import groupby

from edgetriage.evidence.values import Excerpt
from edgetriage.limits import KB
from edgetriage.report.chunks import Chunk
from edgetriage.report.masking import mask

_BYTES_AROUND = 1 * KB
_MOST_BYTES = 256 * KB


class Excerpts:
    def __init__(self, source: str, post: int, *, may_keep_whole: bool) -> None:
        """An archive's files are never kept whole: nobody looked at each before attaching it."""
        self._may_keep_whole = may_keep_whole
        self._source = source
        self.post = post
        self._chunks = 0
        self._first = b""
        self._lines: dict[int, bytes] = {}
        self._bytes = 0

    def see(self, chunk: Chunk) -> None:
        self._chunks += 1
        self._first = self._first or chunk.data

    def keep(
        self, chunk: Chunk, line: int, span: tuple[int, int], around: int, *, always: bool = False
    ) -> None:
        """Keep a span that starts in line number `line`, with that many lines on either side."""
        start, end = span
        if self._bytes > _MOST_BYTES and not always:
            return
        before = chunk.data[max(0, start - _BYTES_AROUND) : start].rsplit(b"\n", around + 1)
        before = before[-around - 1 :]
        after = chunk.data[end : end + _BYTES_AROUND].split(b"\n", around + 1)[: around + 1]
        text = b"\n".join(before) + chunk.data[start:end] + b"\n".join(after)
        for number, content in enumerate(text.split(b"\n"), line - len(before) + 1):
            kept = self._lines.get(number, b"")
            if content not in kept or number not in self._lines:
                # Two windows into one huge line are kept side by side.
                self._lines[number] = content if kept in content else kept + b" ... " + content
                self._bytes += len(content)

    def result(self) -> list[Excerpt]:
        if self._chunks == 1 and self._may_keep_whole:
            return [self._excerpt(1, [self._first])]
        runs = groupby(enumerate(sorted(self._lines)), lambda pair: pair[1] - pair[0])
        numbers = ([number for _, number in run] for _, run in runs)
        return [self._excerpt(run[0], [self._lines[number] for number in run]) for run in numbers]

    def _excerpt(self, first_line: int, lines: list[bytes]) -> Excerpt:
        text = mask(b"\n".join(lines).decode(errors="replace"))
        return Excerpt(self._source, self.post, first_line, text)

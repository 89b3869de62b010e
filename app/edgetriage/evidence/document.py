"""Scans one document in chunks, at a cost that does not grow with how often a line repeats."""

from bisect import bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import Any

from edgetriage.evidence import signatures
from edgetriage.evidence.dismissals import is_dismissed, is_in_passing_test
from edgetriage.evidence.distinct_lines import DistinctLines
from edgetriage.evidence.excerpts import Excerpts
from edgetriage.evidence.line_kinds import is_source_code
from edgetriage.evidence.log_lines import split_prefix, wall_clock
from edgetriage.evidence.patterns import compiled, matches, pattern_set
from edgetriage.evidence.values import Error, Hit, Place, RuntimeLine
from edgetriage.limits import KB
from edgetriage.report.chunks import Chunk
from edgetriage.report.masking import mask

_FIRST_MATCHES = 40
_LAST_MATCHES = 10
_CONTEXT_BYTES = 600
_LONGEST_CAPTURE = 300
_LONGEST_LINE = 1000
_MOST_BARE_LINES = 300
_FOLLOWING_BYTES = 12 * KB
_SECONDS_BETWEEN_RUNS = 60


@dataclass(frozen=True)
class Vocabulary:
    """What the packs want found."""

    patterns: tuple[str, ...]
    flags: frozenset[str]
    """Those of the patterns for which one match says it all."""
    runtime_lines: str
    harmless: str


class DocumentScan:
    def __init__(self, vocabulary: Vocabulary, start: Place, prose: list[int]) -> None:
        self.hits: defaultdict[str, list[Hit]] = defaultdict(list)
        self.errors: list[Error] = []
        self.runtime_lines: list[RuntimeLine] = []
        self.excerpts = Excerpts(start.source, start.post)
        self._vocabulary = vocabulary
        self._start = start
        self._prose = prose
        self._clocks: dict[int, int] = {}
        self._counts: Counter[str] = Counter()
        self._last_chunk: dict[str, Chunk] = {}
        self._lines = {
            vocabulary.runtime_lines: DistinctLines(vocabulary.runtime_lines, most=400),
            signatures.ERROR_LINES: DistinctLines(signatures.ERROR_LINES, most=300),
            signatures.LOGCAT_ERROR_LINES: DistinctLines(signatures.LOGCAT_ERROR_LINES, most=40),
        }
        self._lines_read: set[tuple[int, bytes]] = set()
        self._set = pattern_set((*vocabulary.patterns, *self._lines))

    def feed(self, chunk: Chunk) -> None:
        self.excerpts.see(chunk)
        for pattern in self._set.found_in(chunk.data):
            if pattern in self._lines:
                for start, end in self._lines[pattern].new_in(chunk):
                    self._read_line(chunk, start, end)
                continue
            most = 1 if pattern in self._vocabulary.flags else _FIRST_MATCHES
            room = most - self._counts[pattern]
            for match in islice(compiled(pattern).finditer(chunk.data), room) if room else ():
                self._counts[pattern] += 1
                self._add_hit(pattern, chunk, match)
            if most > 1 and self._counts[pattern] == most:
                self._last_chunk[pattern] = chunk

    def finish(self) -> list[int]:
        """Adds the last matches of busy patterns, and gives the lines at which a new log starts."""
        for pattern, chunk in self._last_chunk.items():
            for match in deque(compiled(pattern).finditer(chunk.data), _LAST_MATCHES):
                self._add_hit(pattern, chunk, match)
        later_runs = [
            line
            for (_, before), (line, clock) in pairwise(sorted(self._clocks.items()))
            if abs(clock - before) > _SECONDS_BETWEEN_RUNS
        ]
        return sorted({*self._prose, *later_runs})

    def _place(self, line: int) -> Place:
        return replace(self._start, line=line)

    def _is_prose(self, line: int) -> bool:
        index = bisect_right(self._prose, line)
        return index > 0 and self._prose[index - 1] == line

    def _add_hit(self, pattern: str, chunk: Chunk, match: Any) -> None:
        start, end = match.span()
        start += len(match.group()) - len(match.group().lstrip())
        line_start, line_end = chunk.line_span(start, end)
        number = chunk.line_number(start)
        end = min(end, start + _LONGEST_LINE)
        shown = chunk.data[
            max(line_start, start - _CONTEXT_BYTES) : min(line_end, end + _CONTEXT_BYTES)
        ]
        text = mask(_decode(shown))
        lines = text.split("\n")
        # A capture can hold part of a secret without the part that marks it as one.
        captures = {
            _decode(name): value[:_LONGEST_CAPTURE]
            for name, raw in match.groupdict().items()
            if raw and (value := " ".join(mask(_decode(raw)).split()))
            if end < match.end() or value in " ".join(text.split())
        }
        hit = Hit(
            self._place(number),
            "\n".join(filter(None, (split_prefix(line).message for line in lines))),
            captures,
            in_prose=self._is_prose(number),
            inert=self._is_inert(chunk.data, start, end, line_start, line_end),
        )
        if hit not in self.hits[pattern]:
            self.hits[pattern].append(hit)
            self.excerpts.keep(chunk, number, start, end, always=True)
            if (
                pattern not in self._vocabulary.flags
                and (clock := wall_clock(lines[0])) is not None
            ):
                self._clocks[number] = clock

    def _is_inert(self, data: bytes, start: int, end: int, line_start: int, line_end: int) -> bool:
        # A log that lost its line breaks has harmless and telling messages in one line.
        reach = _CONTEXT_BYTES if line_end - line_start <= _LONGEST_LINE else 40
        before = _decode(data[max(line_start, start - reach) : start])
        matched, after = _decode(data[start:end]), _decode(data[end : min(line_end, end + reach)])
        line = before + matched + after
        previous = data[max(0, line_start - _CONTEXT_BYTES) : max(0, line_start - 1)]
        return (
            matches(self._vocabulary.harmless, line)
            or is_source_code(
                line.partition("\n")[0], _decode(previous.rpartition(b"\n")[2]), matched
            )
            or is_dismissed(before, after)
            or is_in_passing_test(data[end : end + 2 * KB])
        )

    def _read_line(self, chunk: Chunk, start: int, end: int) -> None:
        raw = chunk.data[start : min(end, start + _LONGEST_LINE)]
        number = chunk.line_number(start)
        if (number, raw) in self._lines_read:
            return
        self._lines_read.add((number, raw))
        line = mask(_decode(raw))
        log = split_prefix(line)
        from_runtime = matches(self._vocabulary.runtime_lines, line)
        if from_runtime:
            self.runtime_lines.append(RuntimeLine(self._place(number), log))
        if self._is_prose(number) or matches(self._vocabulary.harmless, line):
            return
        following = _decode(chunk.data[end + 1 : end + _FOLLOWING_BYTES])
        error = signatures.error_in(log, following, from_runtime)
        if error is not None and not is_source_code(line, "", ""):
            kind, message = error
            fingerprint, text = signatures.signature_of(mask(message[:_LONGEST_LINE]))
            self.errors.append(Error(fingerprint, text, kind, self._place(number), log))
            self.excerpts.keep(chunk, number, start, min(end, start + _LONGEST_LINE))


def bare_lines(start: Place, text: str, skipped: set[int], harmless: str) -> Iterator[RuntimeLine]:
    """A post's lines that could be messages pasted without their prefix."""
    lines = text.split("\n", _MOST_BARE_LINES)[:_MOST_BARE_LINES]
    for number, line in enumerate(lines, start=1):
        message = line.strip()
        if number in skipped or " " not in message or len(message) > _LONGEST_LINE:
            continue
        log = split_prefix(message)
        if log.message == message and not matches(harmless, message):
            yield RuntimeLine(replace(start, line=number), log, bare=True)


def _decode(data: bytes | str) -> str:
    return data if isinstance(data, str) else data.decode(errors="replace")

"""Scans one document in chunks, at a cost that does not grow with how often a line repeats."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from edgetriage.evidence import signatures
from edgetriage.evidence.distinct_lines import DistinctLines
from edgetriage.evidence.excerpts import Excerpts
from edgetriage.evidence.hits import LONGEST_LINE, hit_from, span_of
from edgetriage.evidence.log_lines import split_prefix, wall_clock
from edgetriage.evidence.patterns import compiled, matches, pattern_set, text_of
from edgetriage.evidence.prose.timeline import Timeline
from edgetriage.evidence.source_code import is_source_code
from edgetriage.evidence.values import Hit, Place, ReportedError, RuntimeLine
from edgetriage.evidence.vocabulary import Vocabulary
from edgetriage.limits import KB
from edgetriage.report.chunks import Chunk
from edgetriage.report.masking import mask

_FIRST_MATCHES = 40
_LAST_MATCHES = 10
_FLAG_MATCHES = 4
_MOST_BARE_LINES = 300
_FOLLOWING_BYTES = 12 * KB


class DocumentScan:
    """Collects the hits, errors and runtime lines of one post or file, chunk by chunk."""

    def __init__(self, vocabulary: Vocabulary, start: Place, timeline: Timeline) -> None:
        self.hits: defaultdict[str, list[Hit]] = defaultdict(list)
        self.errors: list[ReportedError] = []
        self.runtime_lines: list[RuntimeLine] = []
        self.excerpts = Excerpts(start.source, start.post)
        self.timeline = timeline
        self._vocabulary = vocabulary
        self._start = start
        self._clocks: dict[int, int] = {}
        self._counts: Counter[str] = Counter()
        self._last_chunk: dict[str, Chunk] = {}
        # Each kind of line has its own limit, so that noise cannot displace a crash.
        limits = {
            vocabulary.runtime_lines: 400,
            signatures.FATAL_LINES: 100,
            signatures.ERROR_LINES: 300,
            signatures.LOGCAT_ERROR_LINES: 40,
        }
        self._lines = {pattern: DistinctLines(pattern, most) for pattern, most in limits.items()}
        self._lines_read: set[tuple[int, bytes]] = set()
        self._set = pattern_set((*vocabulary.patterns, *self._lines))

    def feed(self, chunk: Chunk) -> None:
        self.excerpts.see(chunk)
        for pattern in self._set.found_in(chunk.data):
            if pattern in self._lines:
                for start, end in self._lines[pattern].new_in(chunk):
                    self._read_line(chunk, start, end)
                continue
            most = _FLAG_MATCHES if pattern in self._vocabulary.flags else _FIRST_MATCHES
            room = most - self._counts[pattern]
            for match in islice(compiled(pattern).finditer(chunk.data), room) if room else ():
                self._counts[pattern] += 1
                self._add_hit(pattern, chunk, match)
            if self._counts[pattern] == _FIRST_MATCHES:
                self._last_chunk[pattern] = chunk

    def finish(self) -> None:
        """Add the last matches of each pattern that reached its limit."""
        for pattern, chunk in self._last_chunk.items():
            for match in deque(compiled(pattern).finditer(chunk.data), _LAST_MATCHES):
                self._add_hit(pattern, chunk, match)
        self.timeline.add_runs(self._clocks)

    def bare_lines(self, post: str) -> Iterator[RuntimeLine]:
        """Yield a post's lines that could be messages pasted without their prefix."""
        for number, line in enumerate(post.split("\n", _MOST_BARE_LINES)[:_MOST_BARE_LINES], 1):
            message = line.strip()
            is_sentence = number in self.timeline.prose and self._start.source != "title"
            if is_sentence or " " not in message or len(message) > LONGEST_LINE:
                continue
            log = split_prefix(message, self._vocabulary.log_prefixes)
            if log.message == message and not self._vocabulary.harmless_in(message):
                yield RuntimeLine(self._place(number), log, bare=True)

    def _place(self, line: int) -> Place:
        return replace(self._start, line=line)

    def _note_clock(self, chunk: Chunk, number: int, offset: int) -> None:
        line_start, _ = chunk.line_span(offset, offset)
        if (clock := wall_clock(text_of(chunk.data[line_start : line_start + 40]))) is not None:
            self._clocks[number] = clock

    def _add_hit(self, pattern: str, chunk: Chunk, match: Any) -> None:
        start, end = span_of(match)
        number = chunk.line_number(start)
        hit = hit_from(
            match, chunk, self._place(number), number in self.timeline.prose, self._vocabulary
        )
        if hit not in self.hits[pattern]:
            self.hits[pattern].append(hit)
            self.excerpts.keep(chunk, number, start, end, always=True)
            if pattern not in self._vocabulary.flags:
                self._note_clock(chunk, number, start)

    def _read_line(self, chunk: Chunk, start: int, end: int) -> None:
        raw = chunk.data[start : min(end, start + LONGEST_LINE)]
        number = chunk.line_number(start)
        if (number, raw) in self._lines_read:
            return
        self._lines_read.add((number, raw))
        line = mask(text_of(raw))
        log = split_prefix(line, self._vocabulary.log_prefixes)
        from_runtime = matches(self._vocabulary.runtime_lines, line)
        if from_runtime:
            self.runtime_lines.append(RuntimeLine(self._place(number), log))
            self._note_clock(chunk, number, start)
        if number in self.timeline.prose:
            return
        following = text_of(chunk.data[end + 1 : end + _FOLLOWING_BYTES])
        error = signatures.error_in(log, following, from_runtime, self._vocabulary.log_prefixes)
        if error is None or is_source_code("", line):
            return
        kind, message = error
        caught_in_logcat = kind == "exception" and log.tag not in (None, "AndroidRuntime")
        if caught_in_logcat and not matches(self._vocabulary.mentions, line + following[:500]):
            kind = "log"
        fingerprint, text = signatures.signature_of(mask(message[:LONGEST_LINE]))
        place, harmless_in = self._place(number), self._vocabulary.harmless_in(line)
        self.errors.append(ReportedError(fingerprint, text, kind, place, log, harmless_in))
        self.excerpts.keep(chunk, number, start, start + len(raw))

"""Scans one document in chunks, at a cost that does not grow with how often a line repeats."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from edgetriage.evidence.candidates import with_candidates
from edgetriage.evidence.distinct_lines import DistinctLines
from edgetriage.evidence.errors import forms, quotations
from edgetriage.evidence.errors.apple_reports import crash_as_text
from edgetriage.evidence.errors.crashes import CRASH_LINES
from edgetriage.evidence.errors.forms import FoundError, errors_in
from edgetriage.evidence.errors.specificity import is_specific
from edgetriage.evidence.errors.tracebacks import frames_above, is_followed_by_its_cause
from edgetriage.evidence.excerpts import Excerpts
from edgetriage.evidence.hits import LONGEST_LINE, RawHit, raw_hit, span_of
from edgetriage.evidence.log_lines import split_prefix, wall_clock
from edgetriage.evidence.patterns import any_of, compiled, matches, text_of
from edgetriage.evidence.prose.timeline import Timeline
from edgetriage.evidence.signatures import signature_of
from edgetriage.evidence.source_code import is_code_with_a_string, is_source_code
from edgetriage.evidence.values import LogLine, Place, ReportedError, RuntimeLine
from edgetriage.evidence.vocabulary import Vocabulary
from edgetriage.limits import KB
from edgetriage.report.chunks import Chunk
from edgetriage.report.masking import mask

_FIRST_MATCHES = 40
_LAST_MATCHES = 10
_FLAG_MATCHES = 4
_LINES_AROUND = 3
_MOST_BARE_LINES = 300
_MOST_POST_LINES = 1000
_CONTEXT_BYTES = 12 * KB


class DocumentScan:
    """Collects the hits, errors and runtime lines of one post or file, chunk by chunk."""

    def __init__(
        self, vocabulary: Vocabulary, start: Place, timeline: Timeline, *, in_archive: bool = False
    ) -> None:
        self.hits: defaultdict[str, list[RawHit]] = defaultdict(list)
        self.errors: list[ReportedError] = []
        self.runtime_lines: list[RuntimeLine] = []
        self.excerpts = Excerpts(start.source, start.post, may_keep_whole=not in_archive)
        self.timeline = timeline
        self._vocabulary = vocabulary
        self._start = start
        self._clocks: dict[int, int] = {}
        self._counts: Counter[str] = Counter()
        self._last_chunk: dict[str, Chunk] = {}
        # Each kind of line has its own limit, so that noise cannot displace a crash.
        limits = {
            vocabulary.runtime_lines: 400,
            CRASH_LINES: 100,
            forms.ERROR_LINES: 300,
            any_of([vocabulary.error_lines, forms.TOOL_ERROR_LINES]): 100,
            forms.LOGCAT_ERROR_LINES: 40,
        }
        self._lines = {pattern: DistinctLines(pattern, most) for pattern, most in limits.items()}
        self._lines_read: set[tuple[int, bytes]] = set()

    def read(self, chunks: Iterable[Chunk]) -> None:
        vocabulary = self._vocabulary
        of_lines = (*self._lines, *vocabulary.runtime_searches)
        patterns, required = (*vocabulary.patterns, *of_lines), vocabulary.required_words
        for chunk, candidates in with_candidates(chunks, patterns, required, of_lines):
            self._read_chunk(chunk, candidates)
        self._finish()

    def _read_chunk(self, chunk: Chunk, candidates: Sequence[str]) -> None:
        self.excerpts.see(chunk)
        for pattern in candidates:
            if pattern in self._lines:
                is_runtime = pattern == self._vocabulary.runtime_lines
                words = self._vocabulary.words_of_runtime_lines(candidates) if is_runtime else ()
                for start, end in self._lines[pattern].new_in(chunk, words):
                    self._read_line(chunk, start, end)
            if pattern not in self._vocabulary.required_words:
                continue
            most = _FLAG_MATCHES if pattern in self._vocabulary.flags else _FIRST_MATCHES
            room = most - self._counts[pattern]
            for match in islice(compiled(pattern).finditer(chunk.data), room) if room else ():
                self._counts[pattern] += 1
                self._add_hit(pattern, chunk, match)
            if self._counts[pattern] == _FIRST_MATCHES:
                self._last_chunk[pattern] = chunk

    def _finish(self) -> None:
        """Add the last matches of each pattern that reached its limit."""
        for pattern, chunk in self._last_chunk.items():
            for match in deque(compiled(pattern).finditer(chunk.data), _LAST_MATCHES):
                self._add_hit(pattern, chunk, match)
        self.timeline.add_runs(self._clocks)

    def bare_lines(self, post: str) -> Iterator[RuntimeLine]:
        """Yield a post's lines that could be messages pasted without their prefix."""
        lines = post.split("\n", _MOST_BARE_LINES)[:_MOST_BARE_LINES]
        for number, line in enumerate(lines, start=1):
            message = line.strip()
            is_sentence = number in self.timeline.prose and self._start.source != "title"
            if is_sentence or " " not in message or len(message) > LONGEST_LINE:
                continue
            if is_code_with_a_string(line, lines[number - 2] if number > 1 else ""):
                continue
            log = split_prefix(message, self._vocabulary.log_prefixes)
            if log.message == message and not self._vocabulary.harmless_in(message):
                yield RuntimeLine(self._place(number), log, bare=True)

    def read_post(self, post: str) -> None:
        """Add the errors that the scan passes over: quoted ones, and those with no tool's mark."""
        taken = {error.place.line for error in self.errors}
        lines = list(enumerate(post.split("\n"), start=1))
        if len(lines) > _MOST_POST_LINES:
            del lines[_MOST_POST_LINES // 2 : -_MOST_POST_LINES // 2]
        previous = ""
        for number, line in lines:
            if line.strip():
                if number not in taken:
                    self.errors += self._errors_in_post_line(number, line[:LONGEST_LINE], previous)
                previous = line
        if crash := crash_as_text(post.encode()):
            number, text = crash
            line, _, following = text[text.index("Exception Type") :].partition("\n")
            for found in errors_in(line, LogLine(line), following, self._vocabulary):
                self.errors.append(self._reported(found, number, line, LogLine(line)))

    def _errors_in_post_line(self, number: int, line: str, previous: str) -> list[ReportedError]:
        if is_code_with_a_string(line, previous):
            return []
        vocabulary, is_title = self._vocabulary, self._start.source == "title"
        if is_title and (whole := quotations.error_in_whole_title(line, vocabulary)):
            return [self._reported(whole[0], number, line, whole[1])]
        is_pasted = not is_title and number not in self.timeline.unfenced
        quoted = [
            replace(self._reported(found, number, line, log), quoted=True)
            for found, log in (() if is_pasted else quotations.errors_in_sentence(line, vocabulary))
        ]
        if quoted or number in self.timeline.prose:
            return quoted
        log = split_prefix(line, vocabulary.log_prefixes)
        found = quotations.unmarked_error(line, previous, is_pasted, log)
        return [self._reported(found, number, line, log)] if found else []

    def _place(self, line: int) -> Place:
        return Place(self._start.post, self._start.document, line, self._start.source)

    def _note_clock(self, chunk: Chunk, number: int, offset: int) -> None:
        line_start, _ = chunk.line_span(offset, offset)
        if (clock := wall_clock(text_of(chunk.data[line_start : line_start + 40]))) is not None:
            self._clocks[number] = clock

    def _add_hit(self, pattern: str, chunk: Chunk, match: Any) -> None:
        start, end = span_of(match)
        number = chunk.line_number(start)
        hit = raw_hit(match, chunk, self._place(number), number in self.timeline.prose)
        if hit not in self.hits[pattern]:
            self.hits[pattern].append(hit)
            is_flag = pattern in self._vocabulary.flags
            around = 0 if is_flag else _LINES_AROUND
            self.excerpts.keep(chunk, number, (start, end), around, always=True)
            if not is_flag:
                self._note_clock(chunk, number, start)

    def _read_line(self, chunk: Chunk, start: int, end: int) -> None:
        raw = chunk.data[start : min(end, start + LONGEST_LINE)]
        number = chunk.line_number(start)
        if (number, raw) in self._lines_read:
            return
        self._lines_read.add((number, raw))
        line = mask(text_of(raw))
        log = split_prefix(line, self._vocabulary.log_prefixes)
        if matches(self._vocabulary.runtime_lines, line):
            is_harmless = bool(self._vocabulary.harmless_in(line))
            self.runtime_lines.append(
                RuntimeLine(self._place(number), log, is_harmless=is_harmless)
            )
            self._note_clock(chunk, number, start)
            self.excerpts.keep(chunk, number, (start, start + len(raw)), 0)
        if number in self.timeline.prose:
            return
        following = text_of(chunk.data[end + 1 : end + _CONTEXT_BYTES])
        errors = list(errors_in(line, log, following, self._vocabulary))
        if not errors:
            return
        preceding = text_of(chunk.data[max(0, start - _CONTEXT_BYTES) : start])
        previous = preceding[:-1].rpartition("\n")[2]
        if is_source_code("", line, previous) or is_code_with_a_string(line, previous):
            return
        for found in errors:
            error = self._reported(found, number, line, log)
            if found.kind == "exception":
                error = replace(
                    error,
                    frames=frames_above(preceding),
                    followed_by_its_cause=is_followed_by_its_cause(following),
                )
            self.errors.append(error)
            self._keep_frames(chunk, number, end, found.frame_lines)
        self.excerpts.keep(chunk, number, (start, start + len(raw)), _LINES_AROUND)

    def _keep_frames(self, chunk: Chunk, number: int, end: int, wanted: range) -> None:
        """Keep the frames that a crash is named by, so that its excerpts give the same name."""
        if wanted:
            below = chunk.data[end + 1 : end + _CONTEXT_BYTES].split(b"\n")
            start = end + 1 + sum(len(line) + 1 for line in below[: wanted.start])
            length = len(b"\n".join(below[wanted.start : wanted.stop]))
            self.excerpts.keep(chunk, number + 1 + wanted.start, (start, start + length), 0)

    def _reported(self, found: FoundError, number: int, line: str, log: LogLine) -> ReportedError:
        # The line is masked already, but the text may go on in the lines below it.
        message = found.text[:LONGEST_LINE]
        fingerprint, text = signature_of(message if message in line else mask(message))
        return ReportedError(
            fingerprint,
            text,
            found.kind,
            self._place(number + found.lines_below),
            LogLine(mask(found.text)) if found.lines_below else log,
            self._vocabulary.harmless_in(line),
            specific=found.kind != "log" and is_specific(text, self._vocabulary),
        )

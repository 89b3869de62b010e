"""Turns a match into a masked line of evidence, and judges the words around it."""

from collections import defaultdict
from typing import Any, NamedTuple

from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.patterns import matches, text_of
from edgetriage.evidence.prose.dismissals import is_about_other_setup, is_dismissed
from edgetriage.evidence.source_code import is_source_code
from edgetriage.evidence.values import Hit, Place
from edgetriage.evidence.vocabulary import Vocabulary
from edgetriage.limits import KB
from edgetriage.report.chunks import Chunk
from edgetriage.report.masking import mask
from edgetriage.report.regex import regex

LONGEST_LINE = 1000
_CONTEXT_BYTES = 600
_LONGEST_CAPTURE = 300
_LONGEST_RAW_CAPTURE = 4 * KB
_GOOGLETEST_MARK = regex(rb"\[ +(RUN|OK|FAILED) +\]")


class RawHit(NamedTuple):
    """A match with the bytes around it, not yet masked or judged."""

    place: Place
    in_prose: bool
    previous_lines: bytes
    before: bytes
    matched: bytes
    after: bytes
    captures: dict[bytes, bytes]
    is_cut: bool
    in_long_line: bool
    in_passing_test: bool


class Hits:
    """The matches of each pattern, in the order in which they were read.

    They are judged when first asked for. Most patterns that match a long log only qualify a
    failure that the log does not show, so nobody asks for theirs.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.raw: defaultdict[str, list[RawHit]] = defaultdict(list)
        self._judged: dict[str, list[Hit]] = {}
        self._vocabulary = vocabulary

    def __contains__(self, pattern: str) -> bool:
        return pattern in self.raw

    def posts_with(self, pattern: str) -> set[int]:
        return {raw.place.post for raw in self.raw.get(pattern, ())}

    def of(self, pattern: str) -> list[Hit]:
        if pattern not in self._judged:
            by_place: defaultdict[Place, list[Hit]] = defaultdict(list)
            hits = []
            for raw in self.raw.get(pattern, ()):
                if (hit := _judged(raw, self._vocabulary)) not in by_place[raw.place]:
                    by_place[raw.place].append(hit)
                    hits.append(hit)
            self._judged[pattern] = hits
        return self._judged[pattern]


def span_of(match: Any) -> tuple[int, int]:
    """Return a match's span, cut short, and without white space from the line before it."""
    start = match.end() - len(match.group().lstrip())
    return start, min(match.end(), start + LONGEST_LINE)


def raw_hit(match: Any, chunk: Chunk, place: Place, in_prose: bool) -> RawHit:
    start, end = span_of(match)
    line_start, line_end = chunk.line_span(start, end)
    data = chunk.data
    return RawHit(
        place,
        in_prose,
        previous_lines=data[max(0, line_start - _CONTEXT_BYTES) : max(0, line_start - 1)],
        before=data[max(line_start, start - _CONTEXT_BYTES) : start],
        matched=data[start:end],
        after=data[end : min(line_end, end + _CONTEXT_BYTES)],
        captures={
            name: raw[:_LONGEST_RAW_CAPTURE] for name, raw in match.groupdict().items() if raw
        },
        is_cut=end < match.end(),
        in_long_line=line_end - line_start > LONGEST_LINE,
        in_passing_test=_is_in_passing_test(data[end : end + 2 * KB]),
    )


def _judged(raw: RawHit, vocabulary: Vocabulary) -> Hit:
    before, matched, after = text_of(raw.before), text_of(raw.matched), text_of(raw.after)
    previous = text_of(raw.previous_lines).rpartition("\n")[2]
    text = mask(before + matched + after)
    has_a_secret = text != before + matched + after or raw.is_cut
    logs = [split_prefix(line, vocabulary.log_prefixes) for line in text.split("\n")]

    def masked(part: bytes) -> str:
        # A capture can hold part of a secret without the part that marks it as one.
        value = " ".join((mask(text_of(part)) if has_a_secret else text_of(part)).split())
        return value[:_LONGEST_CAPTURE] if raw.is_cut or value in " ".join(text.split()) else ""

    if raw.in_long_line:
        # A log that lost its line breaks has both harmless messages and errors in one line.
        before, after = before[-40:], after[:40]
    return Hit(
        raw.place,
        "\n".join(log.message for log in logs if log.message),
        {text_of(name): value for name, part in raw.captures.items() if (value := masked(part))},
        in_prose=raw.in_prose,
        harmless_in=vocabulary.harmless_in(before + matched + after),
        ignored=is_source_code(before, matched + after, previous, matched)
        or is_dismissed(before, after)
        or raw.in_passing_test,
        about_other_setup=is_about_other_setup(before, after, raw.in_prose),
        from_other_logger=logs[0].tag is not None and not matches(vocabulary.runtime_lines, text),
        matched=masked(raw.matched),
    )


def _is_in_passing_test(following: bytes) -> bool:
    """Whether GoogleTest's next mark is OK, in which case the test provoked the error."""
    mark = _GOOGLETEST_MARK.search(following)
    return mark is not None and mark[1] == b"OK"

"""Turns a match into a masked line of evidence, and judges the words around it."""

from typing import Any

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
_GOOGLETEST_MARK = regex(rb"\[ +(RUN|OK|FAILED) +\]")


def span_of(match: Any) -> tuple[int, int]:
    """Return a match's span, cut short, and without white space from the line before it."""
    start = match.end() - len(match.group().lstrip())
    return start, min(match.end(), start + LONGEST_LINE)


def hit_from(match: Any, chunk: Chunk, place: Place, in_prose: bool, vocabulary: Vocabulary) -> Hit:
    start, end = span_of(match)
    line_start, line_end = chunk.line_span(start, end)
    data = chunk.data
    before = text_of(data[max(line_start, start - _CONTEXT_BYTES) : start])
    matched = text_of(data[start:end])
    after = text_of(data[end : min(line_end, end + _CONTEXT_BYTES)])
    previous = text_of(data[max(0, line_start - _CONTEXT_BYTES) : max(0, line_start - 1)])
    text = mask(before + matched + after)
    has_a_secret = text != before + matched + after or end < match.end()
    logs = [split_prefix(line, vocabulary.log_prefixes) for line in text.split("\n")]

    def masked(raw: bytes) -> str:
        # A capture can hold part of a secret without the part that marks it as one.
        value = " ".join((mask(text_of(raw)) if has_a_secret else text_of(raw)).split())
        return (
            value[:_LONGEST_CAPTURE] if end < match.end() or value in " ".join(text.split()) else ""
        )

    if line_end - line_start > LONGEST_LINE:
        # A log that lost its line breaks has both harmless messages and errors in one line.
        before, after = before[-40:], after[:40]
    return Hit(
        place,
        "\n".join(log.message for log in logs if log.message),
        {
            text_of(name): value
            for name, raw in match.groupdict().items()
            if raw and (value := masked(raw))
        },
        in_prose=in_prose,
        harmless_in=vocabulary.harmless_in(before + matched + after),
        ignored=is_source_code(before, matched + after, previous.rpartition("\n")[2], matched)
        or is_dismissed(before, after)
        or _is_in_passing_test(data[end : end + 2 * KB]),
        about_other_setup=is_about_other_setup(before, after, in_prose),
        from_other_logger=logs[0].tag is not None and not matches(vocabulary.runtime_lines, text),
        matched=masked(data[start:end]),
    )


def _is_in_passing_test(following: bytes) -> bool:
    """Whether GoogleTest's next mark is OK, in which case the test provoked the error."""
    mark = _GOOGLETEST_MARK.search(following)
    return mark is not None and mark[1] == b"OK"

"""Ruling patterns out by their words never loses a match."""

import pytest

from edgetriage.evidence.candidates import RequiredWords, with_candidates
from edgetriage.evidence.literals import required_literals
from edgetriage.evidence.patterns import PatternSet, matches
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.chunks import Chunk
from edgetriage.report.thread import Attachment
from tests.reports import thread

PADDING = b"\n" + b"-" * 9000


@pytest.mark.parametrize(
    ("pattern", "words", "text"),
    [
        (r"\bMissing operator: \[\d+\]", ["missing operator: ["], "Missing\n\toperator:  [1]"),
        (r"(?i)can(?:not|'t) open", ["can't open", "cannot open"], "CANNOT open"),
        (r"a[ ][ ]b\w+ longest?", ["longes", "longest"], "a  bc longes"),
        (r"(?:optional)?\d+(?:repeated)+", ["repeated"], "1repeated"),
        (r"[^a]tail|[a-c]other", ["other", "tail"], "btail"),
        (r"word|\d+", [""], "12"),
        ("before ?after", ["before"], "beforeafter"),
        ("ok✅?done", ["done"], "ok✅done"),
        (r"[[:alpha:]]bc", [""], "abc"),
        (r"a{,2}bc", [""], "a{,2}bc"),
        (r"\Qa.b\E", [""], "a.b"),
    ],
)
def test_a_text_that_matches_holds_one_of_the_words(pattern, words, text):
    assert (required_literals(pattern), matches(pattern, text)) == (words, True)
    required = RequiredWords({pattern: words})
    for data in (text.encode(), text.encode() + PADDING):
        assert required.patterns_possible_in(data) == {pattern}


def test_no_shipped_pattern_is_ruled_out_of_an_example_that_it_matches():
    knowledge = shipped_knowledge()
    vocabulary = knowledge.vocabulary
    everything = PatternSet(vocabulary.patterns)
    for failure in knowledge.failures.values():
        for example in failure.examples.match:
            data = example.text.encode()
            for text in (data, data + PADDING):
                possible = vocabulary.required_words.patterns_possible_in(text)
                assert set(everything.found_in(text)) <= possible, failure.id
                assert len(possible) < len(vocabulary.patterns) / 2


def test_chunks_that_are_scanned_ahead_come_in_order_with_their_patterns():
    patterns = (r"often \d*7\b", r"seldom \d+", "never")
    required = RequiredWords({pattern: required_literals(pattern) for pattern in patterns})
    texts = [f"often {n} {'seldom 1' * (n == 480)}" for n in range(500)]
    chunks = [Chunk(n, text.encode() + PADDING) for n, text in enumerate(texts)]
    scanned = list(with_candidates(chunks, patterns, required, ()))
    assert [chunk for chunk, _ in scanned] == chunks
    for text, (_, candidates) in zip(texts, scanned, strict=True):
        assert {one for one in patterns if matches(one, text)} <= {*candidates} <= {*patterns[:2]}


@pytest.mark.parametrize(
    "line",
    [
        "03-04 10:00:00.0 1 1 E ExecuTorch: Token 5 is ready",
        "03-04 10:00:00.0 1 1 I ExecuTorch: Token 5 is not ready",
        "[odd.cpp:12] Token 5 is not ready",
    ],
)
def test_a_runtime_error_is_seen_behind_a_flood_that_is_nearly_the_same(line):
    noise = "".join(f"03-04 10:00:00.0 1 1 E Other: no {'ab' * n}\n" for n in range(50))
    flood = "03-04 10:00:00.0 1 1 I ExecuTorch: Token 5 is ready\n" * 20_000
    log = f"{noise}{flood}{line}\n{flood}".encode()
    first = diagnose(thread(), [Attachment("x.log", log)]).diagnosis.signatures[0]
    assert (first.kind, first.place.line) == ("runtime", 20_051)

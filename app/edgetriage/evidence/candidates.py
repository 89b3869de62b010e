"""Tells which of many patterns may match each chunk of a document.

One automaton for all the patterns is slow to compile, and grows to tens of megabytes on a varied
log. So a pattern counts only where the text holds one of the words that it requires.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from edgetriage.evidence.patterns import PatternSet, pattern_set
from edgetriage.limits import KB, MB
from edgetriage.report.chunks import Chunk

_SHORT_BYTES = 8 * KB
_SHORTEST_WORD = 4
# Running a pattern on so many chunks costs as much as making a set anew.
_MOST_SINGLE_RUNS = 200
_BATCH_BYTES = MB // 2
# A log's first lines are all new and slow to read. This is enough to keep the thread busy then.
_BATCHES_AHEAD = 36

Candidates = tuple[Chunk, list[str]]


def search_for(*words: str) -> str:
    """Make a pattern for any of the words, in any letter case."""
    return "(?i)" + "|".join(re.escape(word).replace("\\ ", " ") for word in words)


class RequiredWords:
    """Patterns, each with the words of which a text must hold one to match it."""

    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        self._words = words

    def __contains__(self, pattern: str) -> bool:
        return pattern in self._words

    def patterns_possible_in(self, data: bytes) -> set[str]:
        if len(data) <= _SHORT_BYTES:
            return self._possible_in_short(b" ".join(data.lower().split()).decode("latin-1"))
        searches, patterns = self._searches
        return {
            pattern for search in ("", *searches.found_in(data)) for pattern in patterns[search]
        }

    def _possible_in_short(self, text: str) -> set[str]:
        """Look only for the words whose first letters occur, which needs no automaton."""
        starts = {"", *map("".join, zip(*(text[n:] for n in range(_SHORTEST_WORD)), strict=False))}
        return {
            pattern
            for start in starts & self._by_start.keys()
            for word, pattern in self._by_start[start]
            if word in text
        }

    @cached_property
    def _by_start(self) -> dict[str, list[tuple[str, str]]]:
        """Each word with its pattern, under its first letters. A short word is under none."""
        by_start = defaultdict(list)
        for pattern, words in self._words.items():
            for word in words:
                start = word[:_SHORTEST_WORD] if len(word) >= _SHORTEST_WORD else ""
                by_start[start].append((word, pattern))
        return by_start

    @cached_property
    def _searches(self) -> tuple[PatternSet, dict[str, list[str]]]:
        """A short word is in every long text, so its patterns stand under the empty search."""
        patterns: dict[str, list[str]] = {"": []}
        for pattern, words in self._words.items():
            search = search_for(*words)
            is_rare = min(map(len, words)) >= _SHORTEST_WORD
            patterns.setdefault(search if is_rare else "", []).append(pattern)
        return PatternSet([search for search in patterns if search]), patterns


def with_candidates(
    chunks: Iterable[Chunk], patterns: Sequence[str], required: RequiredWords, always: Iterable[str]
) -> Iterator[Candidates]:
    """Yield each chunk with those of the patterns, in their order, that are worth running on it."""
    batches, scan = _batches(chunks), _Scan(patterns, required, frozenset(always))
    scanned = scan.batch(next(batches, []))
    if (second := next(batches, None)) is None:
        yield from scanned
        return
    from concurrent.futures import ThreadPoolExecutor  # It is slow to import.

    # RE2 runs without Python's lock, so a thread scans ahead while the caller reads what it found.
    with ThreadPoolExecutor(1) as pool:
        pending = deque([pool.submit(scanned.copy)])
        for batch in chain([second], batches):
            pending.append(pool.submit(scan.batch, batch))
            if len(pending) > _BATCHES_AHEAD:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def _batches(chunks: Iterable[Chunk]) -> Iterator[list[Chunk]]:
    batch, size = [], 0
    for chunk in chunks:
        batch.append(chunk)
        if (size := size + len(chunk.data)) >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Scan:
    """Gathers the patterns whose words a document keeps using in a set, which runs them at once."""

    def __init__(self, patterns: Sequence[str], required: RequiredWords, always: frozenset[str]):
        self._order = {pattern: number for number, pattern in enumerate(patterns)}
        self._required = required
        self._always = always
        self._in_the_set: frozenset[str] = frozenset()
        self._single_runs: Counter[str] = Counter()

    def batch(self, chunks: list[Chunk]) -> list[Candidates]:
        """The words are looked for in the whole batch, as each search waits for Python's lock."""
        possible = self._required.patterns_possible_in(b"\n".join(chunk.data for chunk in chunks))
        single = (possible | self._always) - self._in_the_set
        if len(chunks) > 1:
            self._single_runs.update(dict.fromkeys(single, len(chunks)))
        if self._single_runs.total() > _MOST_SINGLE_RUNS:
            self._in_the_set, single = self._in_the_set.union(self._single_runs), set()
            self._single_runs.clear()
        together = tuple(sorted(self._in_the_set))
        found_in = pattern_set(together).found_in if together else lambda _: []
        return [
            (chunk, sorted([*found_in(chunk.data), *single], key=self._order.__getitem__))
            for chunk in chunks
        ]

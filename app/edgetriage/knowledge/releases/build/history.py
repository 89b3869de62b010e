"""Relates messages across releases: which replaced which, and which is part of a longer one."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from difflib import SequenceMatcher
from math import fsum, log2

from edgetriage.knowledge.releases.build.calls import Wording
from edgetriage.knowledge.releases.build.scan import ReleaseScan
from edgetriage.knowledge.releases.index import is_python
from edgetriage.knowledge.releases.wording import (
    Phrase,
    fingerprint,
    locate,
    pair_fingerprints,
)

_MIN_SIMILARITY = 0.45
_MARGIN = 0.15
_STEM = 4
_FREE_TEXT = "?"


def phrases_of(wording: Wording) -> list[Phrase]:
    return [Phrase(len(phrase), fingerprint(phrase)) for phrase in wording.phrases]


def lifetimes(scan: ReleaseScan, rarest_pairs: Mapping[Wording, int]) -> dict[Wording, set[int]]:
    """The releases that could print each wording, if only as part of a longer message.

    A line that was cut short must not be taken for the shorter message of another release.
    """
    by_pair: dict[int, list[Wording]] = defaultdict(list)
    for wording, pair in rarest_pairs.items():
        by_pair[pair].append(wording)
    found: dict[Wording, set[int]] = defaultdict(set)
    for whole in {*scan.positions, *scan.possible}:
        releases = set(scan.possible.get(whole, ()))
        if whole in scan.positions:
            releases |= scan.releases_with(whole)
        words = [word for phrase in whole.phrases for word in (*phrase, _FREE_TEXT)]
        for pair in set(pair_fingerprints(words)):
            for part in by_pair.get(pair, ()):
                if locate(phrases_of(part), words):
                    found[part] |= releases
    return found


def successors(scan: ReleaseScan) -> dict[Wording, Wording]:
    """For each wording that is gone, what it has become in the newest tag or a wheel after it."""
    newest_tag = max(at for at, name in enumerate(scan.releases) if name not in scan.wheels)
    releases_of = {wording: scan.releases_with(wording) for wording in scan.positions}
    replacements = _direct_replacements(scan, releases_of)
    found: dict[Wording, Wording] = {}
    for old, replacement in replacements.items():
        while replacement in replacements:
            replacement = replacements[replacement]
        if max(releases_of[replacement]) >= newest_tag:
            found[old] = replacement
    return found


def _direct_replacements(
    scan: ReleaseScan, releases_of: Mapping[Wording, set[int]]
) -> dict[Wording, Wording]:
    """Pair each removed wording with the most similar newer one in its file."""
    by_file: dict[tuple[str, int], set[Wording]] = defaultdict(set)
    for wording, positions in scan.positions.items():
        for position, releases in positions.items():
            for release in releases:
                by_file[_file(position.path), release].add(wording)
    similarity = _Similarity(list(releases_of))
    pairs = [
        (similarity(old, new), old, new)
        for old, positions in scan.positions.items()
        for file in {_file(position.path) for position in positions}
        for new in by_file.get((file, max(releases_of[old]) + 1), ())
        if min(releases_of[new]) > min(releases_of[old])
    ]
    replacements: dict[Wording, Wording] = {}
    best_score: dict[Wording, float] = {}
    for score, old, new in sorted(pairs, reverse=True):
        # Several wordings may merge into one, if each is nearly as similar as the best.
        if old not in replacements and score >= max(
            _MIN_SIMILARITY, best_score.get(new, 0) - _MARGIN
        ):
            replacements[old] = new
            best_score.setdefault(new, score)
    return replacements


def changes(old: Wording, new: Wording) -> tuple[list[int], list[int]]:
    """Which of the old words are gone, and which have new words before them."""
    dropped: list[int] = []
    inserted: list[int] = []
    for change, start, end, _, _ in SequenceMatcher(None, old.words, new.words).get_opcodes():
        if change == "insert":
            inserted.append(start)
        elif change != "equal":
            dropped.extend(range(start, end))
    return dropped, inserted


def _file(path: str) -> str:
    """What identifies a file across moves. Python's names, such as utils.py, repeat too often."""
    return path if is_python(path) else path.rpartition("/")[2]


class _Similarity:
    """The share of their words that two wordings have in common, with rare words counting most."""

    def __init__(self, wordings: list[Wording]) -> None:
        self._stems = {
            wording: {word.lower()[:_STEM] if word.isalpha() else word for word in wording.words}
            for wording in wordings
        }
        uses = Counter(stem for stems in self._stems.values() for stem in stems)
        self._weights = {stem: log2(1 + len(wordings) / count) for stem, count in uses.items()}

    def __call__(self, old: Wording, new: Wording) -> float:
        before, after = self._stems[old], self._stems[new]
        return 2 * self._weigh(before & after) / (self._weigh(before) + self._weigh(after))

    def _weigh(self, stems: set[str]) -> float:
        return fsum(self._weights[stem] for stem in stems)

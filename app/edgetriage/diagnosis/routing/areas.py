"""Scores the areas of a project by what an issue names, and suggests those that stand out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from edgetriage.diagnosis.routing.values import RoutingEvidence, SuggestedArea
from edgetriage.diagnosis.values import Finding, Signature
from edgetriage.evidence.opening import Opening
from edgetriage.evidence.patterns import any_of, compiled, text_of
from edgetriage.evidence.prose.dismissals import has_contrast, is_about_other_setup
from edgetriage.evidence.prose.intent import split_tags
from edgetriage.evidence.values import Place
from edgetriage.knowledge.model import Pack
from edgetriage.knowledge.pack_settings import Area, IssueType
from edgetriage.report.regex import regex

# What each kind of evidence adds to an area's score. A kind counts once, however often it occurs.
_POINTS = {
    "the title is tagged with it": 8.0,
    "the title names it": 5.0,
    "the issue is of that type": 5.0,
    "its source prints the error": 3.0,
    "the error names it": 3.0,
    "the diagnosis belongs to it": 3.0,
    "the error is of that kind": 2.0,
    "the innermost frame is in it": 2.0,
    "the post has its code or options": 2.0,
    "the post has a path in it": 2.0,
    "the post names it": 1.5,
}
_LEAST_SCORE = 2.2
# How far the first area must be ahead, as a factor. A label pages its owners, so a tie names none.
_LEAST_LEAD = 1.15
_LEAST_SCORE_OF_FURTHER_AREA = 4.5
_MOST_AREAS = 3
_MOST_MENTIONS = 20
_PYTHON_FRAME = regex(r'File "[^"\n]*", line \d+')
_NOT_A_LETTER = r"[^A-Za-z0-9]"


class AreaScorer:
    def __init__(
        self,
        pack: Pack,
        opening: Opening,
        issue_type: IssueType,
        finding: Finding | None,
        error: Signature | None,
    ) -> None:
        """`finding` is the leading diagnosis, and `error` the most telling signature."""
        self._pack = pack
        self._opening = opening
        self._type = issue_type
        self._finding = finding
        self._error = error
        incidental = compiled(rf"(?m)^.*(?:{any_of(pack.settings.incidental)}).*$")
        self._text = text_of(incidental.sub(b"", opening.text.encode()))
        self._frame = self._innermost_frame()

    def suggestions(self, area_labels: Mapping[str, Sequence[str]]) -> tuple[SuggestedArea, ...]:
        """Return the likeliest areas. `area_labels` replaces the pack's labels, area by area."""
        scored = []
        for name, area in self._pack.settings.areas.items():
            evidence = tuple(filter(None, self._evidence_for(area)))
            score = area.weight * sum(_POINTS[item.reason] for item in evidence)
            labels = tuple(area_labels.get(name, area.labels))
            scored.append((score, SuggestedArea(name, labels, evidence)))
        scored.sort(key=lambda pair: -pair[0])
        # An area such as the documentation is labelled beside another, and is no rival to it.
        areas = self._pack.settings.areas
        rivals = [score for score, area in scored if self._type not in areas[area.name].types]
        best, second = max([0.0, *(score for score, _ in scored)]), [*rivals, 0.0, 0.0][1]
        if best < max(_LEAST_SCORE, second * _LEAST_LEAD):
            return ()
        least = min(best, max(best / 3, _LEAST_SCORE_OF_FURTHER_AREA))
        return tuple(area for score, area in scored[:_MOST_AREAS] if score >= least)

    def _evidence_for(self, area: Area) -> Iterator[RoutingEvidence | None]:
        opening, error, finding = self._opening, self._error, self._finding
        paths, names, words = _paths(area), any_of(area.names), _words(area.words)
        anything = [paths, names, words]
        in_a_title = [*anything, _words(area.title_words)]
        tags, _ = split_tags(opening.title)
        yield _mention(
            "the title is tagged with it", in_a_title, tags, opening.title_place
        ) or _mention("the title names it", in_a_title, opening.title, opening.title_place)
        if self._type in area.types:
            yield RoutingEvidence("the issue is of that type", self._type)
        if error and error.origin:
            yield _mention("its source prints the error", [paths], error.origin.path, error.place)
        # An error in the title has counted as the title.
        if error and error.place != opening.title_place:
            yield _mention("the error names it", anything, error.text, error.place)
        if error and error.kind in area.error_kinds:
            yield RoutingEvidence("the error is of that kind", error.kind, error.place)
        if finding and (failure := self._pack.failures.get(finding.id)):
            named = compiled(words).search(failure.id.encode())
            if named or failure.area in area.failure_areas:
                yield RoutingEvidence("the diagnosis belongs to it", failure.id)
        if self._frame:
            yield _mention("the innermost frame is in it", [paths], *self._frame)
        yield _mention("the post has its code or options", [names], self._text)
        yield _mention("the post has a path in it", [paths], self._text)
        yield _mention("the post names it", [words], opening.sentences)

    def _innermost_frame(self) -> tuple[str, Place] | None:
        """Find the last Python frame that is in any of the project's areas."""
        anywhere = any_of(map(_paths, self._pack.settings.areas.values()))
        for frame in reversed(list(_PYTHON_FRAME.finditer(self._text))):
            if compiled(anywhere).search(frame[0].encode()):
                return frame[0], Opening.place(self._text.count("\n", 0, frame.start()) + 1)
        return None


def _paths(area: Area) -> str:
    """Make a pattern for an area's folders, as a path of any system or as a Python module."""
    folders = (re.escape(path).replace("/", r"[/\\.]") for path in area.paths)
    return rf"\b(?:{any_of(folders)})\b"


def _words(words: Sequence[str]) -> str:
    """Make a pattern for whole words in any letter case. An underscore separates words too."""
    return rf"(?:^|{_NOT_A_LETTER})(?i:{any_of(words)})(?:$|{_NOT_A_LETTER})"


def _mention(
    reason: str, patterns: Sequence[str], text: str, place: Place | None = None
) -> RoutingEvidence | None:
    """Find a match that is not about where things work. Without `place`, `text` is the post."""
    data = text.encode()
    # Few texts name an area, so the patterns are joined and compiled again only where one matches.
    if not (matching := [one for one in patterns if data and compiled(one).search(data)]):
        return None
    for found in islice(compiled(any_of(matching)).finditer(data), _MOST_MENTIONS):
        shown = found.group().strip(b" \t\n\"'`*_()[]<>{}:;,.!?/-")
        start = found.start() + found.group().find(shown)
        before = text_of(data[:start].rpartition(b"\n")[2])
        after = text_of(data[start + len(shown) :].partition(b"\n")[0])
        # A title that asks whether something works on a backend is about that backend.
        if not is_about_other_setup(before, after, place is None or has_contrast(text)):
            line = data.count(b"\n", 0, start) + 1
            return RoutingEvidence(reason, text_of(shown)[:80], place or Opening.place(line))
    return None

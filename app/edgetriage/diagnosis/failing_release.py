"""Chooses the release that a report is about, when it also names one that worked."""

from collections.abc import Iterator
from itertools import islice

from edgetriage.evidence.gather import Evidence
from edgetriage.evidence.opening import LONGEST_POST
from edgetriage.evidence.patterns import compiled
from edgetriage.evidence.prose.release_mentions import ReleaseMention, release_parts, releases_in
from edgetriage.evidence.values import RERUN_POST
from edgetriage.knowledge.model import Pack
from edgetriage.report.regex import regex

_MOST_LINES = 100
_MOST_MENTIONS = 40
_LONGEST_LINE = 1000
_HAS_A_NUMBER = regex(r"\d\.\d")
_VERSION_FACTS = ("version", "exporter", "runtime")


def failing_release(named: str | None, pack: Pack, evidence: Evidence) -> str | None:
    """Return `named`, which the pack's patterns read, unless the reporter says that another fails.

    That takes a contrast: a release that worked, or two in one line of which only one fails.
    """
    by_line = [_releases(line, pack) for line in islice(_lines(evidence), _MOST_LINES)]
    mentions = [mention for line in by_line for mention in line][:_MOST_MENTIONS]
    failed = [one for one in mentions if one.worked is False]
    if any(_is_within(named, one) for one in failed):
        return named
    worked = [one for one in mentions if one.worked and (not named or _is_within(named, one))]
    if worked:
        listed = [*mentions, *islice(_printed(pack, evidence), _MOST_MENTIONS)]
        others = [one for one in listed if not any(_is_within(one.number, it) for it in worked)]
        later = [one for one in others if not one.worked and one.parts > worked[0].parts]
        candidates = failed or later
    else:
        beside = (line for line in by_line if any(_is_within(named, one) for one in line))
        candidates = [one for line in beside for one in line if one.worked is False]
        candidates = [one for one in candidates if one.parts > release_parts(named or "")]
    return max(candidates, key=lambda one: one.parts).number if candidates else named


def _is_within(version: str | None, mention: ReleaseMention) -> bool:
    """Whether the two agree as far as both go, as 1.0 and 1.0.1 do."""
    pairs = zip(release_parts(version or ""), mention.parts, strict=False)
    return bool(version) and all(own == other for own, other in pairs)


def _lines(evidence: Evidence) -> Iterator[str]:
    """The title, the reporter's sentences, and the lines of code that carry a remark."""
    yield evidence.opening.title
    for post, timeline in zip(evidence.posts, evidence.timelines[1:], strict=False):
        for number, line in enumerate(post.text[:LONGEST_POST].split("\n"), start=1):
            if (number in timeline.unfenced or " # " in line) and _HAS_A_NUMBER.search(line):
                yield line[:_LONGEST_LINE]


def _expressions(pack: Pack) -> list[str]:
    environment = pack.settings.environment
    return [way.match for name in _VERSION_FACTS for way in environment.get(name, ())]


def _printed(pack: Pack, evidence: Evidence) -> Iterator[ReleaseMention]:
    """The versions that a tool's output or the reporter's code shows, which carry no verdict."""
    for expression in _expressions(pack):
        for hit in evidence.hits.of(expression):
            is_theirs = hit.place.post != RERUN_POST and not hit.about_other_setup
            if is_theirs and not hit.in_prose and (number := hit.captures.get("value")):
                yield ReleaseMention(number)


def _releases(line: str, pack: Pack) -> list[ReleaseMention]:
    """The pack's own patterns say how its name is written, and which numbers can be releases."""
    patterns = [compiled(expression) for expression in _expressions(pack)]

    def ends_with_a_version(text: str) -> bool:
        data = text.encode(errors="replace")
        found = (match for pattern in patterns for match in pattern.finditer(data))
        return any(match.lastindex and match.end() >= len(data.rstrip(b".x")) for match in found)

    mentions = islice(releases_in(line, ends_with_a_version), _MOST_MENTIONS)
    return [one for one in mentions if ends_with_a_version(f"{pack.name} {one.number}")]

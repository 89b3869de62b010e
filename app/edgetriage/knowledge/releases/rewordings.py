"""Finds a class that knows a message's old wording, and not the one in the newest release."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from edgetriage.evidence.values import LogLine
from edgetriage.knowledge.releases.index import ReleaseIndex, Rewording
from edgetriage.knowledge.releases.lookup import Sighting, recognise

_UNKNOWN_WORD = "reworded"


@dataclass(frozen=True)
class MissedRewording:
    line: str
    """The line of an example that has the old wording."""
    last_release: str
    """The last release that prints it."""
    permalink: str
    """The new wording, in the newest release."""

    def __str__(self) -> str:
        return (
            f"matches {self.line!r}, which was reworded after {self.last_release}. Cover the "
            f"wording at {self.permalink} with a pattern and a `match` example, or, if the class "
            "is not meant to match it, with a `no_match` example"
        )


def missed_rewordings(
    index: ReleaseIndex,
    match_examples: Iterable[str],
    no_match_examples: Iterable[str],
    matches: Callable[[str], bool],
) -> list[MissedRewording]:
    """Checks one class. `matches` tells whether any of its patterns matches a text.

    The index has no text to try a pattern on. It does know which words a rewording changed, so
    those are spoiled in the class's own example, and the patterns are tried on that.
    """
    shown = [(text, seen) for text in match_examples for seen in _sightings(index, text)]
    refused = [seen for text in no_match_examples for seen in _sightings(index, text)]
    covered = {
        message.id
        for seen in [seen for _, seen in shown] + refused
        for message in (seen.message, *seen.rivals)
    }
    missed: dict[int, MissedRewording] = {}
    for example, seen in shown:
        rewording, line = seen.message.rewording, seen.words.text
        if rewording is None or rewording.successor in covered:
            continue
        subject = line if matches(line) else example
        if matches(subject) and not matches(subject.replace(line, _spoiled(seen, rewording))):
            missed.setdefault(rewording.successor, _describe(index, seen, rewording))
    return list(missed.values())


def _sightings(index: ReleaseIndex, text: str) -> Iterator[Sighting]:
    for line in text.splitlines():
        if seen := recognise(index, LogLine(line)):
            yield seen


def _spoiled(seen: Sighting, rewording: Rewording) -> str:
    text = seen.words.text
    for word, position in reversed(list(enumerate(seen.positions))):
        start, end = seen.words.spans[position]
        if word in rewording.dropped:
            text = text[:start] + _UNKNOWN_WORD + text[end:]
        elif word in rewording.inserted:
            text = f"{text[:start]}{_UNKNOWN_WORD} {text[start:]}"
    return text


def _describe(index: ReleaseIndex, seen: Sighting, rewording: Rewording) -> MissedRewording:
    newest = len(index.releases) - 1
    site = next(s for s in index.message(rewording.successor).sites if newest in s.releases)
    last = max(site.releases[-1] for site in seen.message.sites)
    return MissedRewording(
        seen.words.text.strip(), index.releases[last], index.permalink(site, newest)
    )

"""Finds a class that knows a message's old wording, and not the one in the newest release."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from edgetriage.evidence.values import LogLine
from edgetriage.knowledge.releases.index import ReleaseIndex, Rewording
from edgetriage.knowledge.releases.lookup import RecognisedMessage, recognise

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
    match_examples: Sequence[str],
    no_match_examples: Sequence[str],
    matches: Callable[[str], bool],
) -> list[MissedRewording]:
    """Checks one class. `matches` tells whether any of its patterns matches a text.

    The index has no text to try a pattern on. It does know which words a rewording changed, so
    those are replaced in the class's own example, and the patterns are tried on that.
    """
    shown = [(text, found) for text in match_examples for found in _recognise_lines(index, text)]
    covered = {
        message.id
        for text in (*match_examples, *no_match_examples)
        for found in _recognise_lines(index, text)
        for message in (found.message, *found.alternatives)
    }
    missed: dict[int, MissedRewording] = {}
    for example, found in shown:
        rewording, line = found.message.rewording, found.words.text
        if rewording is None or rewording.successor in covered:
            continue
        subject = line if matches(line) else example
        if matches(subject) and not matches(
            subject.replace(line, _with_changed_words(found, rewording))
        ):
            missed.setdefault(rewording.successor, _describe(index, found, rewording))
    return list(missed.values())


def _recognise_lines(index: ReleaseIndex, text: str) -> Iterator[RecognisedMessage]:
    for line in text.splitlines():
        if found := recognise(index, LogLine(line)):
            yield found


def _with_changed_words(found: RecognisedMessage, rewording: Rewording) -> str:
    text = found.words.text
    for word, position in reversed(list(enumerate(found.positions))):
        start, end = found.words.spans[position]
        if word in rewording.dropped:
            text = text[:start] + _UNKNOWN_WORD + text[end:]
        elif word in rewording.inserted:
            text = f"{text[:start]}{_UNKNOWN_WORD} {text[start:]}"
    return text


def _describe(
    index: ReleaseIndex, found: RecognisedMessage, rewording: Rewording
) -> MissedRewording:
    site = max(index.message(rewording.successor).sites, key=lambda site: site.releases[-1])
    last = max(site.releases[-1] for site in found.message.sites)
    return MissedRewording(
        found.words.text.strip(), index.releases[last], index.permalink(site, site.releases[-1])
    )

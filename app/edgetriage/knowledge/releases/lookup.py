"""Recognises an indexed message in a line. Short or common wordings need supporting evidence."""

from typing import NamedTuple

from edgetriage.evidence.values import LogLine
from edgetriage.knowledge.releases.index import CallSite, Message, ReleaseIndex
from edgetriage.knowledge.releases.wording import Words, locate, pair_fingerprints, split_words
from edgetriage.report.regex import regex

# The rarity that a message needs where nothing else shows that the runtime printed the line.
_RARITY_ALONE = 27
_RARITY_UNDER_ANOTHER_TAG = 34
_RARITY_IN_A_SENTENCE = 40

_OPENING_PUNCTUATION = regex(r"""[:!\]|`"']""")
_CLOSING_QUOTE = regex(r"""[`"']""")
_LOCATION = regex(r"\b([\w-]{1,80}\.(?:cpp|cc|cu|h|mm)):(\d{1,6})\b")


class _Match(NamedTuple):
    message: Message
    positions: list[int]


class RecognisedMessage(NamedTuple):
    """An indexed message that was found in a line."""

    message: Message
    words: Words
    positions: list[int]
    """Which of the line's words are the message's fixed ones."""
    alternatives: tuple[Message, ...]
    """Other messages that could have printed the same words."""
    file: str | None
    file_line: int | None

    @property
    def sites(self) -> list[CallSite]:
        """The calls that could have printed the line, in the file that it names, if any."""
        return [
            site
            for message in (self.message, *self.alternatives)
            for site in message.sites
            if self.file in (None, site.file)
        ]

    @property
    def sites_at_line(self) -> list[CallSite]:
        # Of a call that spans lines, GCC prints the first and Clang the last.
        return [site for site in self.sites if self.file_line in (site.first_line, site.last_line)]


def recognise(index: ReleaseIndex, log: LogLine) -> RecognisedMessage | None:
    """The message that accounts for most of the line."""
    words = split_words(log.message)
    matches = [
        _Match(message, positions)
        for pair in dict.fromkeys(pair_fingerprints(words.words))
        for message in index.messages_with_pair(pair)
        if (positions := locate(message.phrases, words.words))
    ]
    file, file_line = _location(log)
    required = _required_rarity(index, log.tag, file)
    credible = [match for match in matches if _is_credible(match, words, file, required)]
    if not credible:
        return None
    best = max(
        credible, key=lambda match: (_is_printed_by(match.message, file), len(match.positions))
    )
    alternatives = tuple(match.message for match in matches if _is_alternative(match, best))
    return RecognisedMessage(best.message, words, best.positions, alternatives, file, file_line)


def _location(log: LogLine) -> tuple[str | None, int | None]:
    if log.file:
        return log.file.replace("\\", "/").rpartition("/")[2], log.file_line
    # An exception's text may include the file and line that raised it.
    named = _LOCATION.search(log.message, 0, 1000)
    return (named[1], int(named[2])) if named else (None, None)


def _is_printed_by(message: Message, file: str | None) -> bool:
    return file is not None and any(site.file == file for site in message.sites)


def _required_rarity(index: ReleaseIndex, tag: str | None, file: str | None) -> int:
    if tag in index.log_tags:
        return _RARITY_ALONE if file else 0
    return _RARITY_UNDER_ANOTHER_TAG if tag else _RARITY_ALONE


def _is_credible(match: _Match, words: Words, file: str | None, required: int) -> bool:
    rarity = match.message.rarity
    if not _stands_alone(match, words):
        return rarity >= _RARITY_IN_A_SENTENCE
    return rarity >= required or _is_printed_by(match.message, file)


def _stands_alone(match: _Match, words: Words) -> bool:
    """Whether the message is the whole line, all that follows a label, or all of a quotation."""
    first, after = match.positions[0], match.positions[-1] + 1
    starts = (
        match.message.open_start
        or first == 0
        or _OPENING_PUNCTUATION.search(words.gap_before(first))
    )
    ends = (
        match.message.open_end
        or after == len(words.words)
        or _CLOSING_QUOTE.search(words.gap_before(after))
    )
    return bool(starts and ends)


def _is_alternative(match: _Match, best: _Match) -> bool:
    """Whether `match` explains the same words as `best`, such as with `%s` for a fixed word."""
    return (
        match is not best
        and 2 * len(match.positions) >= len(best.positions)
        and (match.message.open_start or match.positions[0] <= best.positions[0])
        and (match.message.open_end or match.positions[-1] >= best.positions[-1])
    )

"""The hidden first line of our comments, which says what each is about and what it quotes."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args
from urllib.parse import quote, unquote

from edgetriage.report.digest import short_digest
from edgetriage.report.regex import regex
from edgetriage.report.thread import MARKER_PREFIX

if TYPE_CHECKING:
    from edgetriage.report.issue import Issue

Kind = Literal["answer", "reply"]
ReaderRole = Literal["agreed", "picked"]

# A marker's digest of one of these is the only record that its answer no longer stands.
WITHDRAWN = "A maintainer withdrew this automatic diagnosis. Please disregard it."
NO_LONGER_APPLIES = (
    "This automatic diagnosis no longer applies: the report no longer shows what it was based on."
)
ERASED = "This automatic reply quoted text that has since been removed, so it was removed too."
NOTICES = (WITHDRAWN, NO_LONGER_APPLIES, ERASED)

LONGEST_QUOTE = 0xFFF
MOST_QUOTES = 600
_MOST_STEPS = 40
LONGEST_MARKER = 500 + (MOST_QUOTES + _MOST_STEPS) * len(" p000=000000")

_MARKER = regex(
    re.escape(MARKER_PREFIX) + r" (answer|reply) (\S+)"  # kind and subject
    r" ([0-9a-f]{12})"  # digest of the text
    r"(?: #(\d{1,4}))?"  # turn
    r"((?: \w{4}=\w{6})*) -->"  # entries
)
# From a post or from a file, the value's length, and its digest.
_QUOTE_ENTRY = regex(r"([pu])([0-9a-f]{3})=(\w{6})")
# Tells a marker that records no quote from one of a release that recorded none.
_RECORDS_QUOTES = "form=quotes"
_EDITED_DRAFT = "text=edited"
_DROPPED_STEP = regex(r"drop=(\d{6})")


@dataclass(frozen=True)
class Quote:
    """A value of the report that a comment of ours repeats."""

    value: str
    from_a_file: bool = False


@dataclass(frozen=True)
class ReaderMark:
    """The reader's part in a comment: it agreed to the bot's answer, or picked one itself."""

    role: ReaderRole
    dropped: frozenset[int] = frozenset()
    """The positions of the steps that it left out."""

    def entries(self) -> list[str]:
        return [f"read={self.role}", *(f"drop={step:06}" for step in sorted(self.dropped))]


@dataclass(frozen=True)
class Marker:
    """What a comment of ours records about itself, hidden from its readers."""

    kind: Kind
    subject: str
    """For an answer, the id of its class or question. For a reply, the key of its command."""
    digest: str
    """Of the text as we wrote it, so that a maintainer's edit stays until our text changes."""
    turn: int = 0
    """Counts the answers on one subject, as when a second operator turns out to be missing."""
    entries: str = ""

    def is_of(self, text: str) -> bool:
        """Whether this is the text that we wrote under the marker."""
        return self.digest == short_digest(text)

    @property
    def is_edited_draft(self) -> bool:
        """Whether a person changed the text before it was posted."""
        return _EDITED_DRAFT in self.entries

    @property
    def reader_mark(self) -> ReaderMark | None:
        dropped = frozenset(map(int, _DROPPED_STEP.findall(self.entries)))
        roles = (role for role in get_args(ReaderRole) if f"read={role}" in self.entries)
        return next((ReaderMark(role, dropped) for role in roles), None)

    def quotes_in(self, text: str) -> list[Quote] | None:
        """The quotes of the text below. None if it was rewritten, or the marker records none."""
        if _RECORDS_QUOTES not in self.entries or not self.is_of(text):
            return None
        key, entries = _key(text), _QUOTE_ENTRY.findall(self.entries)
        sources = {digest: source for source, _, digest in entries}
        lengths = {int(length, 16) for _, length, _ in entries}
        return [
            Quote(part, sources[digest] == "u")
            for part in set(_parts(text, lengths))
            if (digest := _digest(part, key)) in sources
        ]


@dataclass(frozen=True)
class OurComment:
    """A comment that the bot has posted in the thread."""

    id: int
    post: int
    marker: Marker
    text: str = ""
    """What stands below the marker now."""

    @property
    def is_withdrawn(self) -> bool:
        return self.marker.is_of(WITHDRAWN)

    @property
    def is_rewritten(self) -> bool:
        """Whether somebody has edited it on GitHub."""
        # GitHub drops the line feed that ends a text, and its editor writes CR LF.
        text = self.text.replace("\r\n", "\n")
        return not any(map(self.marker.is_of, (self.text, text, f"{text}\n")))

    @property
    def is_a_persons(self) -> bool:
        return self.marker.is_edited_draft or self.is_rewritten

    @property
    def was_picked(self) -> bool:
        """Whether the reader chose it, so that no finding or question stands behind it."""
        return self.marker.reader_mark == ReaderMark("picked")

    def saying(self, text: str, quotes: Iterable[Quote] = ()) -> str:
        """The body of this comment with its text replaced."""
        marker = self.marker
        return marked(marker.kind, marker.subject, text, marker.turn, quotes, marker.reader_mark)


def our_comments(issue: "Issue", login: str) -> tuple[list[OurComment], list[OurComment]]:
    """Our first comment on each subject, and the duplicates of those."""
    firsts: dict[tuple[str, str, int], OurComment] = {}
    duplicates = []
    for post, comment in enumerate(issue.comments, start=1):
        if comment.author.casefold() == login.casefold() and (marker := read_marker(comment.body)):
            ours = OurComment(comment.id, post, marker, text_below_marker(comment.body))
            if firsts.setdefault((marker.kind, marker.subject, marker.turn), ours) is not ours:
                duplicates.append(ours)
    return list(firsts.values()), duplicates


def marked(
    kind: Kind,
    subject: str,
    text: str,
    turn: int = 0,
    quotes: Iterable[Quote] | None = (),
    reader_mark: ReaderMark | None = None,
    *,
    is_edited_draft: bool = False,
) -> str:
    """Puts a marker above a text. `quotes` is None where it is unknown what the text quotes."""
    words = [MARKER_PREFIX, kind, quote(subject, safe=":"), short_digest(text)]
    words += [f"#{turn}"] if turn else []
    words += [_EDITED_DRAFT] if is_edited_draft else []
    words += reader_mark.entries() if reader_mark else []
    if quotes is not None:
        key = _key(text)
        words += [_RECORDS_QUOTES, *sorted(_entry(quoted, key) for quoted in quotes)]
    return f"{' '.join(words)} -->\n{text}"


def read_marker(body: str) -> Marker | None:
    """The marker that starts the text, if any. Anyone can paste one, so check the author too."""
    match = _MARKER.match(body.lstrip())
    if not match:
        return None
    kind: Kind = "answer" if match[1] == "answer" else "reply"
    return Marker(kind, unquote(match[2]), match[3], int(match[4] or 0), match[5])


def text_below_marker(body: str) -> str:
    return body.lstrip().partition("\n")[2]


def _entry(quoted: Quote, key: bytes) -> str:
    source = "u" if quoted.from_a_file else "p"
    return f"{source}{len(quoted.value):03x}={_digest(quoted.value, key)}"


def _key(text: str) -> bytes:
    """The whole text keys the digests, so only who has the values already can test a guess."""
    return hashlib.blake2b(text.encode(errors="replace")).digest()


def _digest(value: str, key: bytes) -> str:
    digest = hashlib.blake2b(value.encode(errors="replace"), digest_size=5, key=key).digest()
    return base64.b64encode(digest, b"_0")[:6].decode()


def _parts(text: str, lengths: Iterable[int]) -> Iterator[str]:
    lines = set(text.split("\n"))
    for length in lengths:
        for line in lines:
            yield from (line[start : start + length] for start in range(len(line) - length + 1))

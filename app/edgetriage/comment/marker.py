"""The hidden first line by which we know our own comments and what each is about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote, unquote

from edgetriage.report.digest import short_digest
from edgetriage.report.thread import MARKER_PREFIX, Thread

Kind = Literal["answer", "reply"]
Names = frozenset[tuple[str, str]]

WITHDRAWN = "A maintainer withdrew this automatic diagnosis. Please disregard it."

_MARKER = re.compile(
    re.escape(MARKER_PREFIX) + r" (answer|reply) (\S+)"  # kind and subject
    r" ([0-9a-f]{12})"  # digest of the text
    r"(?: #(\d{1,4}))?"  # turn
    r"((?: \w{4}=\w{6})*) -->"  # names
)
_NUMBERS_ONLY = re.compile(r"(?:0x[0-9a-fA-F]+|[\W\d])*+")
_MOST_NAMES = 6


@dataclass(frozen=True)
class Marker:
    kind: Kind
    subject: str
    """For an answer, the id of its class or question. For a reply, the key of its command."""
    digest: str
    """Of the text as we wrote it, so that a maintainer's edit stays until our text changes."""
    turn: int = 0
    """Counts the answers on one subject, as when a second operator turns out to be missing."""
    names: Names = frozenset()
    """Which failure of its class it answers. See `names_in`."""

    def is_of(self, text: str) -> bool:
        """Whether this is the text that we wrote under the marker."""
        return self.digest == short_digest(text)

    def is_about_another(self, names: Names) -> bool:
        ours = dict(self.names)
        return any(ours.get(fact, value) != value for fact, value in names)


@dataclass(frozen=True)
class OurComment:
    id: int
    post: int
    marker: Marker

    @property
    def is_withdrawn(self) -> bool:
        return self.marker.is_of(WITHDRAWN)

    def saying(self, text: str) -> str:
        """The body of this comment with its text replaced."""
        marker = self.marker
        return marked(marker.kind, marker.subject, text, marker.turn, marker.names)


def our_comments(thread: Thread, ids: frozenset[int]) -> tuple[list[OurComment], list[OurComment]]:
    """Our first comment on each subject, and the duplicates of those."""
    firsts: dict[tuple[str, str, int], OurComment] = {}
    duplicates = []
    for post, comment in enumerate(thread.comments, start=1):
        if comment.id in ids and (marker := read_marker(comment.body)):
            ours = OurComment(comment.id, post, marker)
            if firsts.setdefault((marker.kind, marker.subject, marker.turn), ours) is not ours:
                duplicates.append(ours)
    return list(firsts.values()), duplicates


def names_in(facts: Mapping[str, str]) -> Names:
    """Digests of the facts that name something. With other numbers it is the same failure."""
    named = sorted(item for item in facts.items() if not _NUMBERS_ONLY.fullmatch(item[1]))
    del named[_MOST_NAMES:]
    return frozenset((short_digest(fact)[:4], short_digest(value)[:6]) for fact, value in named)


def marked(kind: Kind, subject: str, text: str, turn: int = 0, names: Names = frozenset()) -> str:
    words = [MARKER_PREFIX, kind, quote(subject, safe=":"), short_digest(text)]
    words += [f"#{turn}"] if turn else []
    words += [f"{fact}={value}" for fact, value in sorted(names)]
    return f"{' '.join(words)} -->\n{text}"


def read_marker(body: str) -> Marker | None:
    """The marker that starts the text, if any. Anyone can paste one, so check the author too."""
    match = _MARKER.match(body.lstrip())
    if not match:
        return None
    return Marker(
        kind="answer" if match[1] == "answer" else "reply",
        subject=unquote(match[2]),
        digest=match[3],
        turn=int(match[4] or 0),
        names=frozenset(re.findall(r"(\w+)=(\w+)", match[5])),
    )

"""The hidden first line by which we know our own comments and what each is about."""

import hashlib
import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import quote, unquote

from edgetriage.report.thread import MARKER_PREFIX

Kind = Literal["answer", "reply"]

_MARKER = re.compile(re.escape(MARKER_PREFIX) + r" (answer|reply) (\S+) ([0-9a-f]{12}) -->")


@dataclass(frozen=True)
class Marker:
    kind: Kind
    subject: str
    """For an answer, the id of its class or question. For a reply, the key of its command."""
    digest: str
    """Of the text as we wrote it, so that a maintainer's edit stands until we have news."""


def marked(kind: Kind, subject: str, text: str) -> str:
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
    return f"{MARKER_PREFIX} {kind} {quote(subject, safe=':')} {digest} -->\n{text}"


def read_marker(body: str) -> Marker | None:
    """Anyone can paste a marker: check the comment's author too."""
    match = _MARKER.match(body.lstrip())
    if not match:
        return None
    return Marker("answer" if match[1] == "answer" else "reply", unquote(match[2]), match[3])

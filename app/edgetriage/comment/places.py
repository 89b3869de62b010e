"""Says where in a thread a line stands, in words and with a link to its post."""

import re
from collections.abc import Iterable, Mapping

from edgetriage.comment.quoting import code_span
from edgetriage.evidence.values import RERUN_POST, Hit, Place
from edgetriage.knowledge.templating import SafeMarkdown
from edgetriage.report.regex import regex
from edgetriage.report.thread import Thread

# An address read from a file may be anything, and it goes into a link unquoted.
_ISSUE_URL = regex(r"https?://[\w.:-]+/[\w.-]+/[\w.-]+/issues/\d+", re.ASCII)


def post_links(thread: Thread) -> dict[int, str]:
    """Map the number of each post to its address, where the issue's address is known."""
    if not _ISSUE_URL.fullmatch(thread.url):
        return {}
    comments = enumerate(thread.comments, start=1)
    return {0: thread.url} | {n: f"{thread.url}#issuecomment-{c.id:d}" for n, c in comments if c.id}


def places_in_words(hits: Iterable[Hit], links: Mapping[int, str]) -> SafeMarkdown:
    """Name each post or file that holds one of the lines, once."""
    first_in_document: dict[int, Place] = {}
    for hit in hits:
        first_in_document.setdefault(hit.place.document, hit.place)
    return SafeMarkdown(" and ".join(_in_words(p, links) for p in first_in_document.values()))


def _in_words(place: Place, links: Mapping[int, str]) -> str:
    if place.post == RERUN_POST:
        return "the re-run"
    if place.source == "title":
        return "the title"
    post = f"comment {place.post}" if place.post else "the opening post"
    if place.post in links:
        post = f"[{post}]({links[place.post]})"
    if place.source in ("body", f"comment {place.post}"):
        return post
    return f"line {place.line} of {code_span(place.source)}, attached to {post}"

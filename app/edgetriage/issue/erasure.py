"""Finds our comments that still quote text which the reporter has taken out of the report.

A marker records what its comment quotes, so this is exact. A comment has no such record if an
earlier release wrote it or a person has rewritten it, and then its quotes are told by their form.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from edgetriage.comment.marker import Marker, Quote
from edgetriage.comment.quoting import comparable
from edgetriage.comment.render import TEMPLATES
from edgetriage.issue.facts import IssueFacts

_WORD = re.compile(r"[^\W\d_][^\W_]*")
# How a reply names another issue, whose title follows on the same line.
_OTHER_ISSUE = re.compile(r"[\w.-]+/[\w.-]+#\d+")


def missing_quotes(marker: Marker, text: str, facts: IssueFacts) -> list[Quote]:
    """What a comment of ours quotes, and the report does not show now."""
    quotes = marker.quotes_in(text)
    if quotes is None:
        # It is unknown where these came from, so an unread file may hold them.
        quotes = [Quote(value, True) for value in _unrecorded_quotes(marker, text, facts)]
    return [quote for quote in quotes if not facts.report_text.shows(quote.value)]


def erased_quotes(marker: Marker, text: str, facts: IssueFacts) -> list[Quote]:
    """The quotes that have left the report. One from a file has not, if a file is just unread."""
    missing = missing_quotes(marker, text, facts)
    may_come_back = facts.unread and not facts.has_given_up
    return [quote for quote in missing if not (quote.from_a_file and may_come_back)]


def _unrecorded_quotes(marker: Marker, text: str, facts: IssueFacts) -> Iterator[str]:
    """Yields the lines of quoted logs, and where a text is ours and has none, its unknown words."""
    tokens = MarkdownIt("commonmark").parse(text)
    blocks = [token.content for token in tokens if token.type == "fence" and not token.info]
    packs = repr(list(facts.knowledge.packs.values()))
    steps = [step.do for failure in facts.knowledge.failures.values() for step in failure.all_steps]
    own_lines = {line.split()[0] for step in steps for line in step.split("\n") if line.strip()}
    # A log is quoted before any advice, which may have a block without a language too.
    logs = blocks[:1] + [block for block in blocks[1:] if block.partition(" ")[0] not in own_lines]
    yield from (line.removesuffix(" …") for block in logs for line in block.split("\n"))
    if not marker.is_of(text) or (logs and marker.kind == "answer"):
        return
    templates = (path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.md"))
    commands = (post.body for post in facts.thread.comments if post.body.startswith("/triage"))
    ours = comparable("\n".join([packs, repr(facts.own_diagnosis()), *templates, *commands]))
    for token in tokens:
        spans = [child.content for child in token.children or () if child.type == "code_inline"]
        if not any(map(_OTHER_ISSUE.fullmatch, spans)):
            yield from (
                w for span in spans for w in _WORD.findall(span) if w.casefold() not in ours
            )

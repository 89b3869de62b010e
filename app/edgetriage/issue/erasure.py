"""Finds our comments that still quote text which the reporter has taken out of the report.

Whatever we quote stands in code. So a word in a comment's code that is neither in the report nor
in any text of ours must have been erased. That needs no record of what each comment quoted.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from markdown_it import MarkdownIt

from edgetriage.comment.marker import OurComment
from edgetriage.comment.overrides import Reply
from edgetriage.comment.plan import Edit
from edgetriage.comment.render import TEMPLATES
from edgetriage.comment.topic import topic_of
from edgetriage.pipeline import Triage
from edgetriage.report.masking import mask_post
from edgetriage.report.posts import own_posts
from edgetriage.slash.commands import COMMANDS
from edgetriage.slash.context import CommandContext

ERASED = "This automatic reply quoted text that has since been removed, so it was removed too."
# This reply quotes the titles of other issues, and nothing of this one.
_LISTS_OTHER_ISSUES = "Earlier issues like this one"
_WORD = re.compile(r"[^\W_]+")


class ErasedText:
    def __init__(self, context: CommandContext, triage: Triage) -> None:
        self._context = context
        self._triage = triage

    def edits(self, comments: Iterable[OurComment], *, may_restate: bool) -> Iterator[Edit]:
        """Gives each such comment the present answer if that is its subject, or else a notice."""
        subject = topic_of(self._triage.diagnosis).subject
        answer = self._triage.comment if may_restate else None
        for comment in comments:
            text = self._context.issue.comments[comment.post - 1].body.partition("\n")[2]
            # In a comment that a maintainer has rewritten, only the lines of a log are surely ours.
            if self._is_in(text, only_logs=not comment.marker.is_of(text)):
                is_current = answer and comment.marker.subject == subject and self._is_last(comment)
                yield Edit(comment.id, comment.saying(answer if answer and is_current else ERASED))

    def cleaned(self, reply: Reply) -> Reply:
        """The reply, or a notice if it quotes text that was erased while it waited."""
        is_stale = self._is_in(reply.text, only_logs=False)
        return replace(reply, text=ERASED) if is_stale else reply

    def _is_in(self, text: str, *, only_logs: bool) -> bool:
        if text.startswith(_LISTS_OTHER_ISSUES):
            return False
        return any(
            word not in self._known
            for code, is_log in _code_in(text)
            for word in _WORD.findall(code.casefold())
            # Outside a quoted log, a number may be one that we have worked out.
            if is_log or not (only_logs or word[0].isdigit())
        )

    def _is_last(self, comment: OurComment) -> bool:
        subject = comment.marker.subject
        return comment == [a for a in self._context.answers if a.marker.subject == subject][-1]

    @cached_property
    def _known(self) -> str:
        """The report as it is now, what we make of it, and every text of our own."""
        context, thread = self._context, self._context.issue.thread()
        commands = (post.body for post in thread.comments if "/triage" in post.body)
        texts = [
            mask_post(thread.title),
            *(post.text for post in own_posts(thread)),
            *(line for body in commands for line in body.splitlines() if line.startswith("/")),
            *(excerpt.text for excerpt in self._triage.excerpts),
            repr(self._triage.diagnosis),
            repr([*context.knowledge.packs.values(), *COMMANDS.values()]),
            *(path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.md")),
        ]
        return "\n".join(texts).casefold()


def _code_in(markdown: str) -> Iterator[tuple[str, bool]]:
    """Yields the text of each code span and block, and whether it is a block of log lines."""
    for token in MarkdownIt("commonmark").parse(markdown):
        if token.type == "fence":
            yield token.content, not token.info
        for child in token.children or ():
            if child.type == "code_inline":
                yield child.content, False

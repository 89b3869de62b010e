"""Extracts the reporter's own words from a thread, without quotes of others or of the bot."""

import re
from collections.abc import Iterator

from edgetriage.report.decoding import plain_line_feeds
from edgetriage.report.json_logs import with_json_logs_as_text
from edgetriage.report.masking import mask
from edgetriage.report.normalising import normalise_post
from edgetriage.report.regex import regex
from edgetriage.report.thread import MARKER_PREFIX, Post, Thread

# The last line of each of our comments starts with this.
SIGN_OFF = "Automatic reply from edgetriage"

_OUR_TEXT = regex(rf"{MARKER_PREFIX}.*?(?:{SIGN_OFF}[^\n]*|\Z)", re.DOTALL)
# A copy of the Markdown has no marker. It starts with the cause, in bold.
_OUR_OPENING = regex(r"^\*\*(?!Also:|I re-ran|I could not|I tried).*?\.\*\*", re.MULTILINE)
_EMAIL_TAIL = "Reply to this email directly"
_HTML_COMMENT = regex(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
_QUOTE = regex(r"(?:^ {0,3}>.*\n?)+", re.MULTILINE)
_NOT_A_WORD = regex(r"[^\w\n]+|_")
# Searching all earlier text for part of a line is slow, so a thread gets only so many searches.
_MOST_SEARCHES = 100


def own_posts(thread: Thread) -> Iterator[Post]:
    """The reporter's posts, normalised and masked, with their line numbers kept."""
    earlier = _EarlierText(thread)
    for post in thread.reporter_posts():
        text = plain_line_feeds(post.text.encode(errors="replace")).decode()
        text = _HTML_COMMENT.sub(_blank, _without_our_text(text))
        earlier.end_before(post.number)
        text = _QUOTE.sub(earlier.without_repeats, text)
        yield Post(post.number, mask(normalise_post(with_json_logs_as_text(text))))


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _without_our_text(text: str) -> str:
    *copies, rest = _OUR_TEXT.sub(_blank, text).split(f"\n<sub>{SIGN_OFF}")
    for number, part in enumerate(copies):
        start = max((found.start() for found in _OUR_OPENING.finditer(part)), default=len(part))
        copies[number] = part[:start] + "\n" * part.count("\n", start)
    return "\n".join([*copies, rest])


def _bare_lines(text: str) -> list[str]:
    """Each line's letters and digits. A quote of the rendered page has lost the Markdown."""
    return _NOT_A_WORD.sub("", normalise_post(text)).split()


class _EarlierText:
    """Recognises quotes of what anybody wrote earlier. It indexes a post only when needed."""

    def __init__(self, thread: Thread) -> None:
        self._texts = [
            (thread.body, True),
            *((comment.body, comment.author == thread.author) for comment in thread.comments),
        ]
        self._end = self._read = 0
        self._lines: set[str] = set()
        self._others_lines: set[str] = set()
        self._posts: list[str] = []
        self._searches = 0

    def end_before(self, post: int) -> None:
        self._end = post

    def without_repeats(self, quote: re.Match[str]) -> str:
        for text, by_reporter in self._texts[self._read : self._end]:
            lines = _bare_lines(text)
            self._lines.update(lines)
            self._others_lines.update(() if by_reporter else lines)
            self._posts.append("".join(lines))
        self._read = self._end
        if SIGN_OFF in quote[0] or _EMAIL_TAIL in quote[0]:
            return _blank(quote)
        if self._end > 0 and all(map(self._has, _bare_lines(quote[0]))):
            return _blank(quote)
        # The reporter's new log may share lines with their old one, but not with another's.
        lines = quote[0].split("\n")
        return "\n".join(
            "" if self._others_lines.intersection(_bare_lines(line)) else line for line in lines
        )

    def _has(self, line: str) -> bool:
        if line in self._lines:
            return True
        self._searches += 1
        return self._searches <= _MOST_SEARCHES and any(line in post for post in self._posts)

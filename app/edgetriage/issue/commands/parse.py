"""Finds the commands in a comment. It knows their names, and nothing of rights or effects."""

import difflib
import re
import secrets
from html.parser import HTMLParser
from itertools import islice

from markdown_it import MarkdownIt

from edgetriage.issue.commands.handlers import COMMANDS
from edgetriage.issue.commands.values import Command, Invocation
from edgetriage.report.issue import IssueComment
from edgetriage.report.masking import mask
from edgetriage.report.thread import MARKER_PREFIX

MOST_IN_A_COMMENT = 10

_LINE = re.compile(r"^([^\S\n]*)/triage(?=\s|$)(.*)", re.IGNORECASE | re.MULTILINE)
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|$)")
_PUNCTUATION = "`'\"“”‘’.,;:!?()[]<>*"  # noqa: RUF001 (phones type curly quotes)
_LONGEST_WORD = 80
_LONGEST_LINE = 1000
_MOST_CANDIDATES = 30
_QUOTING = frozenset({"blockquote", "code", "pre", "kbd", "samp", "tt", "q", "script", "style"})


def commands_in(comment: IssueComment) -> list[Invocation]:
    # With a personal token, only the marker shows that a comment is ours.
    if comment.by_bot or comment.body.lstrip().startswith(MARKER_PREFIX):
        return []
    return parse(comment.body)


def candidates(body: str) -> list[Invocation]:
    """Lines that look like commands, wherever they stand. Unlike `parse`, it is always quick."""
    lines = islice(_LINE.finditer(_with_line_feeds(body)), _MOST_CANDIDATES)
    return list(dict.fromkeys(_invocation(found[2]) for found in lines))


def parse(body: str) -> list[Invocation]:
    """Each distinct command that starts a line which a reader sees as the author's own words."""
    text = _with_line_feeds(body)
    lines = [found[2] for found in _LINE.finditer(text)]
    if not lines:
        return []
    # Each line gets a tag, and the rendered page shows which of them end up in plain view.
    tag, numbers = secrets.token_hex(8), iter(range(len(lines)))
    tagged = _LINE.sub(lambda found: f"{found[1]}{tag}x{next(numbers)}x{found[2]}", text)
    visible = re.findall(rf"{tag}x(\d+)x", _own_words(MarkdownIt().render(tagged)))
    invocations = dict.fromkeys(_invocation(lines[int(number)]) for number in visible)
    return list(invocations)[:MOST_IN_A_COMMENT]


def nearest_command(name: str) -> Command | None:
    names = difflib.get_close_matches(name, COMMANDS, n=1, cutoff=0.55)
    return COMMANDS[names[0]] if names else None


def _with_line_feeds(body: str) -> str:
    return body.replace("\r\n", "\n").replace("\r", "\n")


def _invocation(rest: str) -> Invocation:
    """Words after those that the command takes are the author's remark."""
    words = mask(_HTML_COMMENT.sub(" ", rest[:_LONGEST_LINE])).casefold().split()
    stripped = (word.strip(_PUNCTUATION)[:_LONGEST_WORD] for word in words)
    name, *others = [*filter(None, stripped)] or ["help"]
    command = COMMANDS.get(name)
    if command is None:
        return Invocation(name)
    if command.argument_in and len(others) > 1:
        return Invocation(name, command.argument_in(others))
    return Invocation(name, others[0] if command.argument and others else "")


def _own_words(html: str) -> str:
    reader = _OwnWords()
    reader.feed(html)
    return "".join(reader.parts)


class _OwnWords(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open = dict.fromkeys(_QUOTING, 0)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _QUOTING:
            self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if self._open.get(tag):
            self._open[tag] -= 1

    def handle_data(self, data: str) -> None:
        if not any(self._open.values()):
            self.parts.append(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Older Pythons raise on an unknown `<![...`, which a browser takes for a comment.
        return self.parse_bogus_comment(i, report)

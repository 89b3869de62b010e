"""Finds the lines of evidence in the stored report, and gives them with their neighbours."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from edgetriage.report.posts import own_posts
from edgetriage.store.reports import StoredReport

_LINES_AROUND = 3
_WIDEST = 600


@dataclass(frozen=True)
class Mark:
    source: str
    post: int
    line: int
    text: str
    label: str
    """`question`, `unknown`, or a class's id, with its standing in brackets if it lost."""


@dataclass(frozen=True)
class PassageLine:
    number: int
    text: str
    shows: list[str]


@dataclass(frozen=True)
class Passage:
    source: str
    lines: list[PassageLine]


def passages(report: StoredReport, marks: Iterable[Mark]) -> list[Passage]:
    by_source: dict[tuple[int, str], list[Mark]] = defaultdict(list)
    for mark in marks:
        by_source[mark.post, mark.source].append(mark)
    texts = numbered_lines(report)
    return [
        Passage(source, lines)
        for (post, source), marked in sorted(by_source.items(), key=lambda entry: entry[0][0])
        for lines in _runs(texts[post, source], marked)
    ]


def numbered_lines(report: StoredReport) -> dict[tuple[int, str], dict[int, str]]:
    """The stored lines by their number, for each post and source."""
    texts: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    texts[0, "title"][1] = report.thread.title
    for post in own_posts(report.thread):
        source = f"comment {post.number}" if post.number else "body"
        texts[post.number, source].update(enumerate(post.text.split("\n"), start=1))
    for excerpt in report.files.excerpts:
        lines = excerpt.text.split("\n")
        texts[excerpt.post, excerpt.source].update(enumerate(lines, excerpt.first_line))
    return texts


def _runs(text: dict[int, str], marks: list[Mark]) -> Iterable[list[PassageLine]]:
    labels: dict[int, dict[str, None]] = defaultdict(dict)
    for mark in marks:
        labels[mark.line][mark.label] = None
        # A title, a re-run's output and the inside of a huge line are known only from the mark.
        if not 0 < len(text.get(mark.line, "")) <= _WIDEST:
            text[mark.line] = mark.text
    reach = range(-_LINES_AROUND, _LINES_AROUND + 1)
    near = sorted({mark.line + step for mark in marks for step in reach} & text.keys())
    for _, run in groupby(enumerate(near), lambda pair: pair[1] - pair[0]):
        lines = [PassageLine(n, _cut(text[n]), list(labels[n])) for _, n in run]
        worded = [at for at, line in enumerate(lines) if line.shows or line.text.strip("` \t")]
        yield lines[worded[0] : worded[-1] + 1] if worded else lines


def _cut(line: str) -> str:
    return line if len(line) <= _WIDEST else line[:_WIDEST] + "…"

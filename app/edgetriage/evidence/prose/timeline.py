"""Finds where a document's logs start, and where its writer says that something changed."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from edgetriage.evidence.prose.wording import is_prose, is_tool_output
from edgetriage.evidence.vocabulary import LogPrefix
from edgetriage.report.markdown import FENCE
from edgetriage.report.regex import regex

# The writer changed something, and what follows is the new result.
_CHANGE = regex(
    r"\b(?:now|fixed|solved|resolved|instead|this time|got past|gets? further"
    r"|second (?:try|attempt)"
    r"|(?:new|different|another|next) (?:error|issue|problem|failure|crash))\b|\b(?:update|edit):",
    re.IGNORECASE,
)
_LATER = regex(r"\b(?:then|after|next|commented)\b", re.IGNORECASE)
_EARLIER = regex(r"\b(?:before that|previously|earlier|at first|originally)\b", re.IGNORECASE)
_SECONDS_BETWEEN_RUNS = 60
_LONGEST_SENTENCE = 2000


@dataclass(eq=False)
class Timeline:
    """The order of events in one document. Each list holds line numbers, ascending."""

    prose: set[int] = field(default_factory=set)
    """Lines that are surely sentences."""
    unfenced: set[int] = field(default_factory=set)
    """Lines outside code blocks that are not plainly a tool's."""
    log_starts: list[int] = field(default_factory=list)
    breaks: list[int] = field(default_factory=list)
    """Lines after which the text tells of a later attempt or run."""
    change_markers: list[int] = field(default_factory=list)
    """The breaks at which the writer says that something changed."""

    def log_number(self, line: int) -> int:
        return bisect_right(self.log_starts, line)

    def attempt_number(self, line: int) -> int:
        """Number the attempt that a line belongs to, by counting the breaks before it."""
        return bisect_right(self.breaks, line)

    def add_runs(self, clocks: Mapping[int, int]) -> None:
        """Start a new log at each pause between dated lines, as the app was run again."""
        runs = [
            line
            for (_, before), (line, clock) in pairwise(sorted(clocks.items()))
            if abs(clock - before) > _SECONDS_BETWEEN_RUNS
        ]
        self.log_starts = sorted([*self.log_starts, *runs])
        self.breaks = sorted([*self.breaks, *runs])


def timeline_of(post: str, prefixes: Sequence[LogPrefix]) -> Timeline:
    """Find a post's sentences, and read the order of its logs from them."""
    timeline = Timeline()
    fenced = False
    between_blocks: list[tuple[int, str]] | None = None
    narration: dict[int, str] = {}
    for number, line in enumerate(post.split("\n"), start=1):
        if FENCE.match(line):
            # Whatever stands between two blocks is about them, even a single word.
            narration.update(() if fenced else between_blocks or ())
            fenced, between_blocks = not fenced, []
        elif not fenced and (line := line[:_LONGEST_SENTENCE].rstrip()):
            if not is_tool_output(line, prefixes):
                timeline.unfenced.add(number)
            if is_prose(line, prefixes):
                timeline.prose.add(number)
                narration[number] = line
            elif between_blocks is not None and not between_blocks:
                between_blocks.append((number, line))
    _add_narration(timeline, narration)
    return timeline


def _add_narration(timeline: Timeline, narration: Mapping[int, str]) -> None:
    """Start a log after each sentence, and an attempt after those that tell of a later time."""
    timeline.log_starts = sorted(narration)
    for number in timeline.log_starts:
        line = narration[number]
        # "Earlier I had X, and now:" moves on; "Before that, which I fixed:" goes back.
        going_back = list(_EARLIER.finditer(line))
        if going_back and not re.search(r"(?i)\bnow\b", line[going_back[-1].end() :]):
            continue
        if _CHANGE.search(line):
            timeline.change_markers.append(number)
        if _CHANGE.search(line) or _LATER.search(line):
            timeline.breaks.append(number)

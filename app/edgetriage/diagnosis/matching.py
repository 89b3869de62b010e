"""Applies one failure's patterns to the evidence."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.doubts import doubts_about
from edgetriage.diagnosis.shell_commands import prescribed_in
from edgetriage.diagnosis.steps import choose_steps, failure_scope
from edgetriage.diagnosis.values import Basis, Considered, Finding
from edgetriage.evidence.values import RERUN_POST, Hit, Place
from edgetriage.knowledge.model import Failure
from edgetriage.knowledge.pack_settings import Pattern
from edgetriage.knowledge.templating import TEMPLATE_ERRORS, is_since
from edgetriage.report.regex import regex

_MOST_QUOTED = 3
_MOST_VALUES = 20
_LONGEST_MESSAGE_LINES = 8
_CODE_COMMENT_MARKS = ("#", "//")
_NUMBERS_ONLY = regex(r"(?:0x[0-9a-fA-F]+|[\W\d])*+")


@dataclass(frozen=True, eq=False)
class Match:
    """A failure whose patterns matched. The hits are in the order of the patterns."""

    failure: Failure
    context: Context
    hits: tuple[Hit, ...]
    weak: bool

    @cached_property
    def shown(self) -> list[Hit]:
        """The hits that place the failure in the thread: logs where there are any, not mentions."""
        reported = [hit for hit in self.hits if hit.place.post != RERUN_POST] or list(self.hits)
        return [hit for hit in reported if not hit.in_prose] or reported

    @cached_property
    def post(self) -> int:
        return max(hit.place.post for hit in self.shown)

    @cached_property
    def first_place(self) -> Place:
        return min(hit.place for hit in self.shown)

    @cached_property
    def last_places(self) -> dict[int, Place]:
        """Where each post shows it last."""
        return {place.post: place for place in sorted(hit.place for hit in self.shown)}

    @property
    def last_place(self) -> Place:
        return self.last_places[self.post]

    @cached_property
    def last_attempts(self) -> dict[int, int]:
        """For each document of its latest post, the last attempt that shows it."""
        logs: dict[int, int] = {}
        for hit in self.hits:
            if hit.place.post == self.post and (hit in self.shown or hit.place.source == "title"):
                number = self.context.evidence.attempt_number(hit.place)
                logs[hit.place.document] = max(number, logs.get(hit.place.document, 0))
        return logs

    def is_current(self, hit: Hit) -> bool:
        return self.last_attempts.get(hit.place.document) == self.context.evidence.attempt_number(
            hit.place
        )

    @cached_property
    def anchor(self) -> Hit:
        """The line that best shows the failure, where the report shows it last."""
        return next(hit for hit in self.shown if self.is_current(hit))

    @cached_property
    def finding(self) -> Finding:
        """The failure with its facts, the steps that were tried, and how sure it is."""
        failure, found = self.failure, self._with_facts()
        common = self.context.scope_at(self.anchor.place)
        scope = failure_scope(self.context.pack, failure, common, found)
        found = replace(found, tried=self._tried_steps(scope))
        steps = choose_steps(self.context.pack, failure, scope, found)
        is_a_bug_report = steps.project_fault or found.regression
        doubts = doubts_about([self.anchor, *self.hits], self.context, failure)
        return replace(
            found,
            basis="likely" if is_a_bug_report else self._basis(scope),
            # Once the likeliest step has failed, the others are guesses.
            doubts=doubts | {"tried"} if steps.first_was_tried and steps.in_view else doubts,
            silence="tried" if steps.all_were_tried else None,
        )

    def _basis(self, scope: Mapping[str, Any]) -> Basis:
        def holds(expression: str | None) -> bool:
            return bool(expression and self.context.pack.templates.evaluate(expression, scope))

        grounds = self.failure.basis
        is_reproduced = any(hit.place.post == RERUN_POST for hit in self.hits)
        if (is_reproduced and not self.failure.fallback) or holds(grounds.proved):
            return "proved"
        return "certain" if holds(grounds.certain) else "likely"

    def _with_facts(self) -> Finding:
        hits = self._hits_by_relevance()
        facts: dict[str, str] = {}
        every: dict[str, dict[str, None]] = {}
        quoted: dict[str, Hit] = {}
        for hit in hits:
            # Take no facts from a line that shows another occurrence, with other values.
            agrees = all(facts.get(name, value) == value for name, value in hit.captures.items())
            adds = hit.captures.keys() - facts.keys()
            if hit is self.anchor or (agrees and (adds or self._beside_anchor(hit))):
                facts = {**hit.captures, **facts}
                # The re-run's own lines are shown with the re-run.
                if hit.place.post != RERUN_POST or self.post == RERUN_POST:
                    quoted.setdefault(hit.text, hit)
            for name, value in hit.captures.items() if self._is_recent(hit) else ():
                every.setdefault(name, {})[value] = None
        all_values = {name: tuple(values)[:_MOST_VALUES] for name, values in every.items()}
        version = self.context.environment.get("version")
        return Finding(
            self.failure.id,
            self.context.pack.name,
            self.failure.title,
            self._with_derived(facts, all_values),
            tuple(sorted(list(quoted.values())[:_MOST_QUOTED], key=lambda hit: hit.place)),
            all_values,
            post=max(self.post, 0),
            first_post=max(self.first_place.post, 0),
            names_since=max(self._first_post_with(facts), 0),
            regression=self.failure.fixed_in is not None
            and is_since(version, self.failure.fixed_in),
            clues=self.clues(),
        )

    def _first_post_with(self, facts: Mapping[str, str]) -> int:
        """The first post that gives no fact another name. Other numbers make no other failure."""
        named: dict[int, dict[str, str]] = {}
        for hit in self.shown:
            named[hit.place.post] = {**hit.captures, **named.get(hit.place.post, {})}
        names = {name: value for name, value in facts.items() if not _NUMBERS_ONLY.fullmatch(value)}
        agreeing = (
            post
            for post, captures in named.items()
            if all(captures.get(name, value) == value for name, value in names.items())
        )
        return min(agreeing, default=self.post)

    def clues(self) -> dict[str, str]:
        """Give each clue the value of its last match."""
        return {
            name: hit.captures.get("value") or hit.matched or hit.text
            for name, patterns in self.failure.clues.items()
            for hit in self.context.reported(patterns)[-1:]
        }

    def _tried_steps(self, scope: Mapping[str, Any]) -> frozenset[int]:
        """The steps whose `tried` matches, and those whose commands the report shows were run."""
        templates, tried = self.context.pack.templates, set()
        for position, step in enumerate(self.failure.all_steps):
            if any(map(self._is_the_reporters, self.context.reported(step.tried))):
                tried.add(position)
            elif step.when is None or templates.evaluate(step.when, scope):
                with suppress(*TEMPLATE_ERRORS):
                    commands = prescribed_in(templates.render(step.do, scope))
                    if commands and all(map(self._was_run, commands)):
                        tried.add(position)
        return frozenset(tried)

    def _was_run(self, command: frozenset[str]) -> bool:
        return any(map(self._is_the_reporters, self.context.lines_running(command)))

    def _is_the_reporters(self, hit: Hit) -> bool:
        return not (hit.text.lstrip().startswith(_CODE_COMMENT_MARKS) or self._is_in_the_error(hit))

    def _is_in_the_error(self, hit: Hit) -> bool:
        """Whether a line continues the error's message, where tools print advice of their own."""
        log_number = self.context.evidence.log_number
        return not hit.in_prose and any(
            hit.place.document == shown.place.document
            and 0 <= hit.place.line - shown.place.line <= _LONGEST_MESSAGE_LINES
            and log_number(hit.place) == log_number(shown.place)
            for shown in self.shown
            if not shown.in_prose
        )

    def _is_recent(self, hit: Hit) -> bool:
        return hit.place.post in (self.post, RERUN_POST)

    def _beside_anchor(self, hit: Hit) -> bool:
        anchor = self.anchor
        return (
            hit.place.document == anchor.place.document
            and 0 < abs(hit.place.line - anchor.place.line) <= 2
            and not hit.in_prose
            and hit.text not in anchor.text
        )

    def _hits_by_relevance(self) -> list[Hit]:
        """List the anchor, then the lines that may add facts to it, nearest first."""
        details = [
            hit
            for expression in self.failure.details
            for hit in _nearest_first(self.context.hits(expression), self.anchor)
            if self._is_recent(hit)
        ]
        others = sorted(
            (hit for hit in (*self.hits, *details) if hit is not self.anchor),
            key=lambda hit: (not self._is_recent(hit), hit.in_prose, not self.is_current(hit)),
        )
        return [self.anchor, *others]

    def _with_derived(
        self, facts: dict[str, str], every: Mapping[str, tuple[str, ...]]
    ) -> dict[str, str]:
        if self.failure.derive:
            scope = {**self.context.scope_at(self.anchor.place), "every": every}
            for name, expression in self.failure.derive.items():
                value = self.context.pack.templates.evaluate(expression, {**scope, **facts})
                if value is not None and value != "" and value is not False:
                    facts.setdefault(name, str(value))
        return facts


def match_failure(failure: Failure, context: Context) -> Match | Considered | None:
    """Return a match, or why the matching lines do not count, or None if no line matches."""
    ruled_out = context.posts_with(failure.unless)
    strong: list[Hit] = []
    weak: list[Hit] = []
    refused: list[tuple[str, Hit]] = []
    succeeded: set[int] = set()
    for pattern in failure.patterns:
        for hit, refusal in _hits_with_refusals(pattern, context, ruled_out):
            # A class that ends in a status code stops the run.
            if not refusal and failure.statuses and context.is_followed_by_success(hit):
                refused.append(("the log goes on to a successful run", hit))
                succeeded.add(hit.place.post)
            elif refusal:
                refused.append((refusal, hit))
            else:
                (weak if pattern.weak else strong).append(hit)
    # A title or a sentence that quotes such a line proves no more than the line does.
    strong = [hit for hit in strong if not (hit.in_prose and hit.place.post in succeeded)]
    if strong or weak:
        return Match(failure, context, tuple(strong or weak), weak=not strong)
    return Considered(failure.id, "ruled-out", refused[0][0], (refused[0][1],)) if refused else None


def _hits_with_refusals(
    pattern: Pattern, context: Context, ruled_out: set[int]
) -> Iterator[tuple[Hit, str]]:
    hits = context.hits_of(pattern)
    if not hits:
        return
    ruled_out = ruled_out | context.posts_with(pattern.unless)
    for hit in hits:
        captures = dict(pattern.facts)
        for expression in pattern.with_:
            captures.update(_nearest_first(context.hits(expression), hit)[0].captures)
        judged = replace(hit, captures={**captures, **hit.captures})
        if hit.place.post in ruled_out:
            yield judged, "another line of the same post rules it out"
        elif pattern.when and not context.pack.templates.evaluate(
            pattern.when, {**context.scope_at(hit.place), **judged.captures, "line": hit.text}
        ):
            yield judged, "the line matched, but not the condition that goes with it"
        else:
            yield judged, ""


def _nearest_first(hits: list[Hit], to: Hit) -> list[Hit]:
    here = to.place
    return sorted(
        hits, key=lambda hit: (hit.place.document != here.document, abs(hit.place.line - here.line))
    )

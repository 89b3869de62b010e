"""What a report says about itself, as one pack reads it: environment, status codes, runtime age."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from edgetriage.diagnosis.failing_release import failing_release
from edgetriage.diagnosis.owners import owners_in
from edgetriage.diagnosis.releases import (
    kernel_lookup,
    later_kernels_lookup,
    origin_of,
    runtime_age,
)
from edgetriage.diagnosis.routing.issue_type import issue_type_of
from edgetriage.diagnosis.routing.values import RoutingEvidence
from edgetriage.diagnosis.shell_commands import commands_in
from edgetriage.diagnosis.values import Owners, RuntimeAge, Status
from edgetriage.evidence.gather import Evidence
from edgetriage.evidence.prose import intent
from edgetriage.evidence.prose.solved import opening_says_solved
from edgetriage.evidence.pte.program import Program
from edgetriage.evidence.values import RERUN_POST, Hit, LogLine, Place, RuntimeLine
from edgetriage.knowledge.model import Pack
from edgetriage.knowledge.pack_settings import IssueType, Pattern, Reading
from edgetriage.knowledge.templating import as_version

_MOST_LOGS_DATED = 20


def template_scope(
    pack: Pack,
    environment: Mapping[str, str],
    age: RuntimeAge,
    programs: Mapping[str, Program],
    owners: Owners,
    reproduced_on: Iterable[str] = (),
) -> dict[str, Any]:
    """Build the names that every template and expression sees."""
    failing = filter(None, map(as_version, [environment.get("version"), *reproduced_on]))
    newest = {"newest_failing": str(version)} if (version := max(failing, default=None)) else {}
    scope: dict[str, Any] = {
        "report": {"setting": "unknown", **environment, **newest},
        "runtime": age,
        "owner": owners,
        "every": {},
    }
    if pack.index is not None:
        scope["kernel"] = kernel_lookup(index := pack.index, age, environment)
        scope["kernels_added_later"] = later_kernels_lookup(index, scope["kernel"])
        named = environment.get("version")
        scope["origin"] = lambda line: origin_of(index, LogLine(str(line)), age, named)
    # With several programs attached, nothing says which one failed.
    if len(programs) == 1:
        scope["program"] = next(iter(programs.values())).main
    return scope


class Context:
    def __init__(self, pack: Pack, evidence: Evidence) -> None:
        self.pack = pack
        self.evidence = evidence
        self._ages: dict[tuple[int, int], RuntimeAge] = {}

    def hits(self, expression: str) -> list[Hit]:
        return self.evidence.hits.of(expression)

    def posts_with(self, expressions: Iterable[str]) -> set[int]:
        return {post for one in expressions for post in self.evidence.hits.posts_with(one)}

    def reported(self, expressions: Iterable[str]) -> list[Hit]:
        """The matches in what the reporter wrote or attached, in order."""
        hits = (hit for expression in expressions for hit in self.hits(expression))
        return sorted((h for h in hits if h.place.post != RERUN_POST), key=lambda hit: hit.place)

    def hits_of(self, pattern: Pattern) -> list[Hit]:
        """The lines that an entry matches, before its `unless` and `when` are applied."""
        if not all(expression in self.evidence.hits for expression in pattern.with_):
            return []
        if pattern.symptom and not (symptom := self.symptom_hits(pattern.symptom)):
            return []
        if pattern.match is None and pattern.symptom:
            return symptom
        if pattern.match is None:
            return [status.hit for status in self.statuses if status.code == pattern.status]
        hits = self.hits(pattern.match)
        return [hit for hit in hits if not hit.ignored and self.pack.name not in hit.harmless_in]

    def symptom_hits(self, name: str) -> list[Hit]:
        """Where the opening post complains of a failure that has no error line of its own."""
        hits = [
            hit
            for hit in self.reported(self.pack.settings.symptoms.get(name, ()))
            if hit.place.post == 0 and not hit.ignored
        ]
        shown = {hit.place for hit in hits}
        # An error is the better lead, unless it only states the symptom.
        errors = (e for e in self.evidence.errors if e.is_pasted and e.kind != "log")
        has_an_error = self.statuses or any(error.place not in shown for error in errors)
        return hits if self.wants_help and not has_an_error else []

    def is_followed_by_success(self, hit: Hit) -> bool:
        """Whether the log that holds a line goes on to say that the run succeeded."""
        place, log_number = hit.place, self.evidence.log_number
        return any(
            later.place.document == place.document
            and later.place.line > place.line
            and log_number(later.place) == log_number(place)
            for later in self.reported(self.pack.settings.successes)
        )

    @cached_property
    def owners(self) -> Owners:
        return owners_in(self.evidence, self.pack.settings.owners)

    def lines_running(self, command: frozenset[str]) -> list[Hit]:
        """The lines of the posts in which one command has all of these words."""
        return [line for words, line in self._commands if command and command <= words]

    @cached_property
    def _commands(self) -> list[tuple[frozenset[str], Hit]]:
        return commands_in(self.evidence)

    @cached_property
    def is_solved(self) -> bool:
        """Whether the title or the opening post says that the reporter needs no more help."""
        opening = self.evidence.opening
        return opening_says_solved(opening.title, opening.sentences)

    @cached_property
    def title_says_it_stops(self) -> bool:
        return intent.says_it_stops(self.evidence.opening.title) is not None

    @cached_property
    def wants_help(self) -> bool:
        """Whether the issue reports a failure, which must hold where no line of a log shows one."""
        return self.issue_type[0] == "bug" and not (self.is_solved or self.is_request)

    @cached_property
    def issue_type(self) -> tuple[IssueType, RoutingEvidence]:
        """What kind of issue the opening post makes it, and why."""
        errors = [error.place for error in self.evidence.errors if error.kind != "log"]
        places = [*errors, *(status.hit.place for status in self.statuses)]
        error_at = next((place for place in places if place.post == 0), None)
        return issue_type_of(self.evidence.opening, self.pack.settings, error_at)

    @cached_property
    def is_request(self) -> bool:
        return self.is_discussion or 0 in self.posts_with(self.pack.settings.requests)

    @cached_property
    def is_discussion(self) -> bool:
        """Whether the title, or else the first line, marks a discussion of errors, as in an RFC."""
        places = (hit.place for text in self.pack.settings.discussions for hit in self.hits(text))
        heading = "title" if self.evidence.has_title else "body"
        return any((place.source, place.line) == (heading, 1) for place in places)

    @cached_property
    def environment(self) -> dict[str, str]:
        environment = self.pack.settings.environment.items()
        read = {name: value for name, ways in environment if (value := self._read(ways))}
        if newest := read.get("version"):
            # "I upgraded to 1.0" outdates the versions that earlier posts gave.
            for name in ("runtime", "exporter"):
                if (
                    name in read
                    and read[name][1] < newest[1]
                    and not read[name][0].startswith(newest[0])
                ):
                    del read[name]
        found = {**self.evidence.code_facts, **{name: value for name, (value, _) in read.items()}}
        named = found.get("runtime") or found.get("exporter") or found.get("version")
        if version := failing_release(named, self.pack, self.evidence):
            found["version"] = version
        return found

    def _read(self, readings: Sequence[Reading]) -> tuple[str, int] | None:
        """Return the value of the first reading that matches, and the post that gives it."""
        for reading in readings:
            for hit in reversed(self.reported([reading.match])):
                value = reading.value or hit.captures.get("value")
                is_in_place = hit.place.source == "title" or not reading.in_title
                if value and is_in_place and not hit.about_other_setup:
                    return value, hit.place.post
        return None

    @cached_property
    def statuses(self) -> list[Status]:
        """Every known status code in the report, in order."""
        pack = self.pack
        by_code = {status.code: status for status in pack.settings.statuses}
        by_name = {status.name: status for status in pack.settings.statuses}
        found = {}
        for pattern in pack.settings.status_patterns:
            ruled_out = self.posts_with(pattern.unless)
            for hit in self.hits_of(pattern):
                if hit.place.post in ruled_out or (pattern.weak and hit.from_other_logger):
                    continue
                if digits := hit.captures.get("hex") or hit.captures.get("decimal"):
                    known = by_code.get(int(digits, 16 if "hex" in hit.captures else 10))
                else:
                    known = by_name.get(hit.captures.get("name", ""))
                if known:
                    found[hit.place, known.code] = Status(
                        known.code, known.name, known.meaning, pack.name, replace(hit, captures={})
                    )
        return [found[key] for key in sorted(found)]

    def age_at(self, place: Place) -> RuntimeAge:
        """Date the binary that wrote the log at this place. Each log is dated separately."""
        if self.pack.index is None or place.post == RERUN_POST:
            return RuntimeAge()
        log = (place.document, self.evidence.log_number(place))
        if log not in self._ages:
            tags = self.pack.settings.library_tags
            lines = [line for line in self._lines_by_log.get(log, []) if line.log.tag not in tags]
            self._ages[log] = runtime_age(self.pack.index, lines, self.environment.get("exporter"))
        return self._ages[log]

    def latest_age(self) -> RuntimeAge:
        """Date the binary of the last log that can be dated."""
        places = sorted((lines[0].place for lines in self._lines_by_log.values()), reverse=True)
        ages = map(self.age_at, places[:_MOST_LOGS_DATED])
        return next((age for age in ages if age.after or age.before), RuntimeAge())

    def scope_at(self, place: Place) -> dict[str, Any]:
        return template_scope(
            self.pack, self.environment, self.age_at(place), self.evidence.programs, self.owners
        )

    @cached_property
    def _lines_by_log(self) -> dict[tuple[int, int], list[RuntimeLine]]:
        logs: dict[tuple[int, int], list[RuntimeLine]] = {}
        for line in sorted(self.evidence.runtime_lines, key=lambda line: line.place):
            log = (line.place.document, self.evidence.log_number(line.place))
            logs.setdefault(log, []).append(line)
        return logs

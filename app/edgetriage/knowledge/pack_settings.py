"""The model of a pack's pack.yaml: how to read one project's reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from edgetriage.evidence.patterns import capture_names
from edgetriage.evidence.vocabulary import (
    CallShapes,
    FromFile,
    LogPrefix,
    PackVocabulary,
    Vocabulary,
)

IssueType = Literal["bug", "feature", "question", "rfc", "docs"]


@dataclass(frozen=True)
class Pattern(FromFile):
    """One way in which a failure shows in a report."""

    match: str | None = None
    status: int | None = None
    symptom: str | None = None
    with_: Sequence[str] = ()
    unless: Sequence[str] = ()
    when: str | None = None
    facts: Mapping[str, str] = field(default_factory=dict)
    weak: bool = False

    def expressions(self) -> list[str]:
        return [*([self.match] if self.match else []), *self.with_, *self.unless]


@dataclass(frozen=True)
class StatusCode(FromFile):
    """A number with which a runtime reports an error."""

    code: int
    name: str
    meaning: str


@dataclass(frozen=True, eq=False)
class Reading(FromFile):
    """One way to read a fact about the environment: a fixed value, or the capture `value`."""

    match: str
    value: str | None = None
    in_title: bool = False


@dataclass(frozen=True, eq=False)
class OwnerPatterns(FromFile):
    """What shows whose code exports, runs or builds, and whose a traceback's frame is."""

    export: Sequence[Reading] = ()
    call: Sequence[Reading] = ()
    build: Sequence[Reading] = ()
    project_frames: Sequence[str] = ()
    tool_frames: Sequence[str] = ()

    def readings(self) -> dict[str, Sequence[Reading]]:
        return {"export": self.export, "call": self.call, "build": self.build}


@dataclass(frozen=True, eq=False)
class Area(FromFile):
    """A part of the project that has owners, and what shows that an issue belongs to it."""

    labels: Sequence[str] = ()
    weight: float = 1
    paths: Sequence[str] = ()
    names: Sequence[str] = ()
    words: Sequence[str] = ()
    title_words: Sequence[str] = ()
    types: Sequence[IssueType] = ()
    error_kinds: Sequence[Literal["runtime", "exception", "crash", "build"]] = ()
    failure_areas: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class PackSettings(FromFile):
    """The content of a pack.yaml."""

    title: str
    mentions: Sequence[str] = ()
    requests: Sequence[str] = ()
    discussions: Sequence[str] = ()
    analyses: Sequence[str] = ()
    symptoms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    successes: Sequence[str] = ()
    runtime_lines: Sequence[str] = ()
    library_tags: Sequence[str] = ()
    """Log tags of libraries that have releases of their own, so their lines date no runtime."""
    harmless: Sequence[str] = ()
    statuses: Sequence[StatusCode] = ()
    status_patterns: Sequence[Pattern] = ()
    environment: Mapping[str, Sequence[Reading]] = field(default_factory=dict)
    owners: OwnerPatterns = field(default_factory=OwnerPatterns)

    log_prefixes: Sequence[LogPrefix] = ()
    error_lines: Sequence[str] = ()
    generic_errors: Sequence[str] = ()
    calls: CallShapes | None = None
    needs: Mapping[str, Sequence[str]] | None = None
    """For each further topic that a bug report should cover, the patterns that show it does."""
    reruns: bool | Literal["executorch", "tvm"] = False
    """The project whose runtimes re-run its reports. `true` means ExecuTorch."""
    repository: str = ""
    """The web address of the project's repository, which links to its docs start with."""
    docs: Sequence[str] = ()
    """The files that the reader may link, as globs in which `*` also matches a slash."""

    forms: Mapping[IssueType, Sequence[str]] = field(default_factory=dict)
    areas: Mapping[str, Area] = field(default_factory=dict)
    incidental: Sequence[str] = ()

    def pattern_lists(self) -> Iterator[tuple[tuple[str | int, ...], Sequence[str]]]:
        """Each list of patterns, with the keys that lead to it in the file."""
        for key in ("mentions", "requests", "discussions", "analyses", "runtime_lines", "harmless"):
            yield (key,), getattr(self, key)
        for name, readings in self.environment.items():
            yield ("environment", name), [reading.match for reading in readings]
        for name, readings in self.owners.readings().items():
            yield ("owners", name), [reading.match for reading in readings]
        for key in ("project_frames", "tool_frames"):
            yield ("owners", key), getattr(self.owners, key)
        for key in ("error_lines", "generic_errors", "incidental", "successes"):
            yield (key,), getattr(self, key)
        yield from ((("symptoms", name), patterns) for name, patterns in self.symptoms.items())
        yield from ((("forms", name), patterns) for name, patterns in self.forms.items())
        for name, area in self.areas.items():
            for key in ("names", "words", "title_words"):
                yield ("areas", name, key), getattr(area, key)
        yield ("log_prefixes",), [prefix.match for prefix in self.log_prefixes]
        for key, lists in (
            ("calls", vars(self.calls or CallShapes())),
            ("needs", self.needs or {}),
        ):
            yield from (((key, name), patterns) for name, patterns in lists.items())

    def area_labels(self, overrides: Mapping[str, Sequence[str]] | None = None) -> set[str]:
        """Return every label that means an area, in lower case."""
        labels = {name: area.labels for name, area in self.areas.items()} | dict(overrides or {})
        return {label.casefold() for names in labels.values() for label in names}

    def expressions(self) -> Iterator[str]:
        """The patterns that the scan looks for."""
        yield from (*self.mentions, *self.requests, *self.discussions, *self.analyses)
        yield from (*self.successes, *(text for texts in self.symptoms.values() for text in texts))
        for ways in (*self.environment.values(), *self.owners.readings().values()):
            yield from (reading.match for reading in ways)
        for pattern in self.status_patterns:
            yield from pattern.expressions()


def settings_from(data: Mapping[str, Any]) -> PackSettings:
    owners: dict[str, Any] = {
        key: entries if key.endswith("_frames") else [Reading(**entry) for entry in entries]
        for key, entries in data.get("owners", {}).items()
    }
    nested: dict[str, Any] = {
        "owners": OwnerPatterns(**owners),
        "statuses": [StatusCode(**status) for status in data.get("statuses", ())],
        "status_patterns": [Pattern(**pattern) for pattern in data.get("status_patterns", ())],
        "environment": {
            name: [Reading(**reading) for reading in readings]
            for name, readings in data.get("environment", {}).items()
        },
        "log_prefixes": [LogPrefix(**prefix) for prefix in data.get("log_prefixes", ())],
        "areas": {name: Area(**area) for name, area in data.get("areas", {}).items()},
        "calls": None if data.get("calls") is None else CallShapes(**data["calls"]),
    }
    return PackSettings(**{**data, **nested})


def vocabulary_of(
    packs: Mapping[str, PackSettings], telling: Sequence[str], loaded: Sequence[PackSettings]
) -> Vocabulary:
    """Collect what to scan for: the patterns of the chosen packs, and those of their failures.

    The log prefixes of all loaded packs apply, so that fingerprints do not depend on the choice.
    The first loaded pack supplies `calls` and `needs` to a pack that leaves them out.
    """
    general = [text for pack in packs.values() for text in pack.expressions()]
    return Vocabulary(
        patterns=tuple(dict.fromkeys([*telling, *general])),
        flags=frozenset(text for text in general if not capture_names(text)) - set(telling),
        log_prefixes=[prefix for pack in loaded for prefix in pack.log_prefixes],
        packs={
            name: PackVocabulary(
                pack.mentions,
                pack.runtime_lines,
                pack.harmless,
                pack.error_lines,
                pack.generic_errors,
                pack.calls or loaded[0].calls or CallShapes(),
                (loaded[0].needs if pack.needs is None else pack.needs) or {},
            )
            for name, pack in packs.items()
        },
    )

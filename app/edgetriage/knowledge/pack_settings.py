"""The model of a pack's pack.yaml: how to read one project's reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from edgetriage.evidence.patterns import capture_names
from edgetriage.evidence.vocabulary import Vocabulary

_NOTHING = r"[^\x00-\xff]"


class FromFile:
    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "strict": True}


@dataclass(frozen=True)
class Pattern(FromFile):
    match: str | None = None
    status: int | None = None
    with_: Sequence[str] = ()
    unless: Sequence[str] = ()
    when: str | None = None
    facts: Mapping[str, str] = field(default_factory=dict)
    weak: bool = False

    def expressions(self) -> list[str]:
        return [*([self.match] if self.match else []), *self.with_, *self.unless]


@dataclass(frozen=True)
class StatusCode(FromFile):
    code: int
    name: str
    meaning: str


@dataclass(frozen=True)
class Reading(FromFile):
    """One way to read a fact about the environment: a fixed value, or the capture `value`."""

    match: str
    value: str | None = None


@dataclass(frozen=True)
class PackSettings(FromFile):
    title: str
    mentions: Sequence[str] = ()
    requests: Sequence[str] = ()
    discussions: Sequence[str] = ()
    runtime_lines: Sequence[str] = ()
    harmless: Sequence[str] = ()
    statuses: Sequence[StatusCode] = ()
    status_patterns: Sequence[Pattern] = ()
    environment: Mapping[str, Sequence[Reading]] = field(default_factory=dict)

    def readings(self) -> list[str]:
        return [reading.match for readings in self.environment.values() for reading in readings]

    def pattern_lists(self) -> Iterator[tuple[tuple[str | int, ...], Sequence[str]]]:
        """Each list of patterns, with the keys that lead to it in the file."""
        for key in ("mentions", "requests", "discussions", "runtime_lines", "harmless"):
            yield (key,), getattr(self, key)
        for name, readings in self.environment.items():
            yield ("environment", name), [reading.match for reading in readings]

    def expressions(self) -> Iterator[str]:
        yield from (*self.mentions, *self.requests, *self.discussions, *self.readings())
        for pattern in self.status_patterns:
            yield from pattern.expressions()


def settings_from(data: Mapping[str, Any]) -> PackSettings:
    nested: dict[str, Any] = {
        "statuses": [StatusCode(**status) for status in data.get("statuses", ())],
        "status_patterns": [Pattern(**pattern) for pattern in data.get("status_patterns", ())],
        "environment": {
            name: [Reading(**reading) for reading in readings]
            for name, readings in data.get("environment", {}).items()
        },
    }
    return PackSettings(**{**data, **nested})


def vocabulary_of(packs: Mapping[str, PackSettings], telling: Sequence[str]) -> Vocabulary:
    """What to scan a report for: the packs' own patterns, and those of their failures."""
    settings = packs.values()
    general = [text for pack in settings for text in pack.expressions()]
    return Vocabulary(
        patterns=tuple(dict.fromkeys([*telling, *general])),
        flags=frozenset(text for text in general if not capture_names(text)) - set(telling),
        runtime_lines=_any_of([text for pack in settings for text in pack.runtime_lines]),
        harmless=_any_of([text for pack in settings for text in pack.harmless]),
        mentions=_any_of([text for pack in settings for text in pack.mentions]),
    )


def _any_of(patterns: Sequence[str]) -> str:
    return "|".join(f"(?:{pattern})" for pattern in patterns) or _NOTHING

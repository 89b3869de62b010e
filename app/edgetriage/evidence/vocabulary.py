"""What the packs tell the scan about their projects, so that no project's text is in this code."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from edgetriage.evidence.candidates import RequiredWords, search_for
from edgetriage.evidence.patterns import any_of, matches


class FromFile:
    """Base of the dataclasses that are read from a pack's files, which refuse unknown keys."""

    __pydantic_config__: ClassVar[dict[str, Any]] = {"extra": "forbid", "strict": True}


@dataclass(frozen=True)
class LogPrefix(FromFile):
    """A logger's prefix. It may capture `level`, `tag`, `file` and `file_line`."""

    match: str
    error_levels: Sequence[str] = ()
    harmless_levels: Sequence[str] = ()


@dataclass(frozen=True)
class CallShapes(FromFile):
    """Patterns for the calls that export and run a model, each up to its opening bracket."""

    export: Sequence[str] = ()
    run: Sequence[str] = ()
    ignore: Sequence[str] = ()
    input: Sequence[str] = ()
    """The start of an argument of `run` that is exactly one input."""


class PackVocabulary(NamedTuple):
    mentions: Sequence[str]
    runtime_lines: Sequence[str]
    harmless: Sequence[str]
    error_lines: Sequence[str]
    generic_errors: Sequence[str]
    calls: CallShapes
    needs: Mapping[str, Sequence[str]]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """All that the loaded packs look for in a text."""

    patterns: tuple[str, ...]
    flags: frozenset[str]
    """The patterns that only need to be seen, so that a few matches of each are enough."""
    log_prefixes: Sequence[LogPrefix]
    packs: Mapping[str, PackVocabulary]
    literals: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each pattern, the words of which a text must hold one to match it."""

    @cached_property
    def required_words(self) -> RequiredWords:
        return RequiredWords({one: self.literals.get(one, [""]) for one in self.patterns})

    @cached_property
    def runtime_forms(self) -> tuple[str, ...]:
        return tuple(text for pack in self.packs.values() for text in pack.runtime_lines)

    @cached_property
    def runtime_lines(self) -> str:
        return any_of(self.runtime_forms)

    @cached_property
    def runtime_searches(self) -> tuple[str, ...]:
        """What a scan must look for, so that `words_of_runtime_lines` can answer."""
        searches = {search for _, _, search in self._runtime_words}
        return (*self.runtime_forms, *sorted(searches - {*self.runtime_forms}))

    def words_of_runtime_lines(self, found: Collection[str]) -> set[str]:
        """Words of which each runtime line holds one, in a text in which these were found."""
        words = {
            word for form, word, search in self._runtime_words if form in found and search in found
        }
        shortest = {word for word in words if not any(other in word for other in words - {word})}
        return shortest - {""}

    @cached_property
    def _runtime_words(self) -> set[tuple[str, str, str]]:
        """Each form of runtime line with each of its words, and the pattern that finds the word."""
        return {
            (form, word := max(literal.split(" "), key=len), search_for(word) if word else form)
            for form in self.runtime_forms
            for literal in self.literals.get(form, [""])
        }

    @cached_property
    def error_lines(self) -> str:
        return any_of(text for pack in self.packs.values() for text in pack.error_lines)

    @cached_property
    def generic_errors(self) -> str:
        return any_of(text for pack in self.packs.values() for text in pack.generic_errors)

    @cached_property
    def mentions(self) -> str:
        return any_of(text for pack in self.packs.values() for text in pack.mentions)

    @cached_property
    def _harmless(self) -> dict[str, str]:
        return {name: any_of(pack.harmless) for name, pack in self.packs.items()}

    def harmless_in(self, line: str) -> frozenset[str]:
        """Name the packs that call a line harmless. A pack has no say on another project's line."""
        names = frozenset(name for name, lines in self._harmless.items() if matches(lines, line))
        owners = names and {
            name
            for name, pack in self.packs.items()
            if matches(any_of([*pack.mentions, *pack.runtime_lines]), line)
        }
        return names & owners if owners else names

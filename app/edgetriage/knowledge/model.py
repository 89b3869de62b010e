"""Packs and their failures. docs/failure-files.md says what each field means."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from edgetriage.errors import InputError
from edgetriage.evidence.patterns import capture_names
from edgetriage.evidence.vocabulary import FromFile, Vocabulary
from edgetriage.knowledge.cache import literals_of
from edgetriage.knowledge.pack_settings import PackSettings, Pattern, vocabulary_of
from edgetriage.knowledge.question_ids import question_id
from edgetriage.knowledge.releases import ReleaseIndex, load_index
from edgetriage.knowledge.templating import Templates

# Starts each value that a drafted failure file leaves to a person.
UNFINISHED = "TODO"


@dataclass  # Not frozen, which is slower to make: each start makes over a thousand.
class Example(FromFile):
    """A report in a failure file, with what its diagnosis must hold."""

    text: str
    facts: Mapping[str, str] = field(default_factory=dict)
    says: Sequence[str] = ()
    never: Sequence[str] = ()
    basis: Literal["certain", "likely"] | None = None


@dataclass(frozen=True)
class Examples(FromFile):
    """The reports that a class must match, must not match, and must ask about."""

    match: Sequence[Example]
    no_match: Sequence[Example]
    ask: Sequence[Example] = ()


@dataclass(frozen=True)
class Grounds(FromFile):
    """The expressions under which a class is more than likely."""

    certain: str | None = None
    proved: str | None = None


@dataclass(frozen=True)
class Step(FromFile):
    """One thing to do, with when it applies and how a report shows that it was tried."""

    do: str
    when: str | None = None
    tried: Sequence[str] = ()
    last: bool = False
    folded: bool = False


@dataclass(frozen=True)
class Failure(FromFile):
    """A class of failure: the content of one failure file."""

    id: str
    title: str
    kind: Literal["usage", "limitation", "bug"]
    patterns: Sequence[Pattern]
    cause: str
    sources: Sequence[str]
    examples: Examples
    basis: Grounds = field(default_factory=Grounds)
    steps: Sequence[Step] = ()
    fix: str = ""
    let: Mapping[str, Any] = field(default_factory=dict)
    clues: Mapping[str, Sequence[str]] = field(default_factory=dict)
    placeholders: Mapping[str, str] = field(default_factory=dict)
    project_fault: str | None = None
    area: str = "other"
    details: Sequence[str] = ()
    unless: Sequence[str] = ()
    statuses: Sequence[int] = ()
    outranks: Sequence[str] = ()
    derive: Mapping[str, str] = field(default_factory=dict)
    more: str = ""
    ask: str = ""
    fixed_in: str | None = None
    remedy: (
        Literal["dynamic-shapes", "eval-mode", "all-inputs", "update-api", "newer-release"] | None
    ) = None
    silent: bool = False
    fallback: bool = False
    also_in: Sequence[str] = ()
    drilled: bool = False

    @property
    def all_steps(self) -> Sequence[Step]:
        """The steps. A file with `fix` in their place has one step, which always applies."""
        return self.steps or [Step(self.fix)]

    @property
    def certainty(self) -> Literal["always", "sometimes", "never"]:
        """When a report that shows it has grounds for its advice."""
        if self.basis.certain == "true":
            return "always"
        return "sometimes" if self.basis.certain or self.basis.proved else "never"

    @property
    def is_general(self) -> bool:
        """Whether it rests on a symptom alone, or only names the family of an error."""
        return self.fallback or all(pattern.symptom for pattern in self.patterns)

    def expressions(self) -> Iterator[str]:
        for pattern in self.patterns:
            yield from pattern.expressions()
        yield from (*self.details, *self.unless)
        yield from (text for patterns in self.clues.values() for text in patterns)
        yield from (text for step in self.steps for text in step.tried)

    def fact_names(self) -> set[str]:
        """The names that its templates and expressions may use, beside the common ones."""
        captured = {name for text in self.expressions() for name in capture_names(text)}
        fixed = {name for pattern in self.patterns for name in pattern.facts}
        return captured | fixed | {*self.derive, *self.let, *self.clues}


@dataclass(frozen=True, eq=False)
class Pack:
    """What is known about one project."""

    name: str
    directory: Path
    settings: PackSettings
    failures: Mapping[str, Failure]
    snippets: Mapping[str, str]
    files: Mapping[str, Path]
    """The file of each failure."""

    @cached_property
    def index(self) -> ReleaseIndex | None:
        return load_index(self.directory)

    @property
    def ask_topics(self) -> list[str]:
        """What `/triage ask` can ask for: the NAME of each snippet `ask-NAME.md`."""
        return [
            name[len("ask-") : -len(".md")] for name in self.snippets if name.startswith("ask-")
        ]

    @property
    def fixed_questions(self) -> dict[str, str]:
        """When each snippet `question-NAME.md` fits, as its opening comment says, by subject."""
        return {
            question_id(name.removesuffix(".md")): " ".join(text.partition("#}")[0].split()[1:])
            for name, text in self.snippets.items()
            if name.startswith("question-") and text.startswith("{# ")
        }

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.snippets)


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The packs by which a report is diagnosed."""

    packs: Mapping[str, Pack]
    digest: str
    """Changes whenever a file of any loaded pack does, or the version of the fingerprints."""
    loaded: Sequence[PackSettings] = ()
    """After `only`, the settings of all packs that were loaded."""

    @cached_property
    def failures(self) -> Mapping[str, Failure]:
        return {
            id: failure for pack in self.packs.values() for id, failure in pack.failures.items()
        }

    def pack_of(self, failure_id: str) -> Pack:
        return next(pack for pack in self.packs.values() if failure_id in pack.failures)

    def failure(self, failure_id: str) -> Failure:
        """Return the failure, or raise an error that suggests the nearest id."""
        if failure_id not in self.failures:
            import difflib

            nearest = difflib.get_close_matches(failure_id, self.failures, n=1)
            hint = (
                f"; did you mean {nearest[0]}?" if nearest else "; `knowledge list` shows them all"
            )
            raise InputError(f"no class is called {failure_id}{hint}")
        return self.failures[failure_id]

    def only(self, names: Collection[str]) -> "Knowledge":
        for name in names:
            if name not in self.packs:
                raise InputError(f"no pack is called {name}; there are {', '.join(self.packs)}")
        packs = {name: pack for name, pack in self.packs.items() if name in names}
        loaded = self.loaded or [pack.settings for pack in self.packs.values()]
        return Knowledge(packs, self.digest, loaded)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        patterns = [text for failure in self.failures.values() for text in failure.expressions()]
        settings = {name: pack.settings for name, pack in self.packs.items()}
        vocabulary = vocabulary_of(settings, patterns, self.loaded or list(settings.values()))
        return replace(
            vocabulary, literals=literals_of([*vocabulary.patterns, *vocabulary.runtime_forms])
        )


def failure_from(data: Mapping[str, Any]) -> Failure:
    """Build a failure from validated data, without the cost of importing pydantic."""
    examples = {key: [Example(**e) for e in entries] for key, entries in data["examples"].items()}
    patterns = [Pattern(**pattern) for pattern in data["patterns"]]
    steps = [Step(**step) for step in data.get("steps", ())]
    nested = {"patterns": patterns, "steps": steps, "examples": Examples(**examples)}
    nested["basis"] = Grounds(**data.get("basis", {}))
    return Failure(**{**data, **nested})

"""What the reader, an optional language model, chose. It holds ids and numbers, and no prose."""

from dataclasses import dataclass

from edgetriage.knowledge.question_ids import is_question

SURE = 4
"""From this sureness on, on a scale of 1 to 5, the reader's choice may be posted."""
WORTH_A_LOOK = 3
"""From this on, it may make a draft, which costs a person only a look."""


@dataclass(frozen=True)
class Judgement:
    """The reader's view of an answer that the bot found by itself."""

    subject: str
    sureness: int
    must_change: str
    """Whose code: `reporter`, `project`, `library` or `unclear`."""
    objections: tuple[str, ...] = ()
    """Our own words for each reason against posting. With none, it agrees."""
    dropped: frozenset[int] = frozenset()
    """The positions of the steps that were tried, or that do not fit."""

    @property
    def is_for_posting(self) -> bool:
        return not self.objections

    def in_words(self) -> str:
        count = len(self.dropped)
        without = f" without {count} of its steps" if count else ""
        would = f"hold it: {'; '.join(self.objections)}" if self.objections else f"post it{without}"
        whose = {
            "reporter": "The reporter's code or setup must change.",
            "project": "The project's own code must change.",
            "library": "Another project's code must change.",
        }.get(self.must_change, "It is unclear whose code must change.")
        return f"The reader would {would} (sureness {self.sureness} of 5). {whose}"


@dataclass(frozen=True)
class DocsLink:
    """A section of the project's docs, as one release has it."""

    heading: str
    page: str
    """The title of its page."""
    url: str
    release: str


@dataclass(frozen=True)
class Pick:
    """What the reader chose for a report to which the bot has no answer."""

    subject: str | None
    """The id of a class or of a fixed question, `DOCS`, or None if nothing fits."""
    sureness: int
    link: DocsLink | None = None

    @property
    def is_for_posting(self) -> bool:
        return self.subject is not None

    def in_words(self) -> str:
        chosen = self.subject or "nothing"
        if is_question(chosen):
            chosen = "a section of the docs" if self.link else "a question to ask"
        return f"The reader chose {chosen} (sureness {self.sureness} of 5)."


ReaderChoice = Judgement | Pick

DOCS = "ask:docs"
"""The subject of an answer that links a section of the docs."""

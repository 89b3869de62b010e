"""A report's diagnosis, the answer that comes of it, and what the policy does with that answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from edgetriage.diagnosis.as_json import diagnosis_json
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.excerpts import Excerpts
from edgetriage.evidence.values import Excerpt
from edgetriage.issue.answer import Answer
from edgetriage.issue.answers import answer_to
from edgetriage.issue.policy import Ruling, ruling_on
from edgetriage.issue.reader_choice import ReaderChoice
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge

_GROUNDS = {
    "proved": "This is proved: a re-run or the attached program shows it.",
    "certain": "This is certain: the report shows what it rests on.",
    "checked": "This is checked: maintainers have confirmed it.",
    "likely": "This is only likely, so check that it fits your case.",
}
_OUTCOMES = {
    "post": "the bot would post it",
    "edit": "the bot would edit it into its comment",
    "draft": "it would wait as a draft",
    "hold": "the bot would keep quiet",
}


@dataclass(frozen=True)
class Triage:
    """A diagnosis, the answer to it, and what is done with that answer."""

    diagnosis: Diagnosis
    answer: Answer | None
    ruling: Ruling
    """With no answer, a hold that needs no reason."""
    _kept: Sequence[Excerpts] = field(default=(), repr=False, compare=False)
    reader_choice: ReaderChoice | None = None

    @property
    def text(self) -> str | None:
        """What the bot has to say, posted or not. A class that is only counted says nothing."""
        is_unsaid = self.answer and self.answer.is_only_counted and not self.ruling.writes
        return self.answer.text if self.answer and not is_unsaid else None

    @property
    def comment(self) -> str | None:
        """What would be posted. None for a draft, and when the bot would keep quiet."""
        return self.text if self.ruling.writes else None

    @property
    def how_sure(self) -> str:
        """Tells someone who reads the answer outside GitHub what it rests on."""
        if self.answer is None:
            return ""
        is_a_question = self.answer.kind == "question"
        grounds = "" if is_a_question else f"{_GROUNDS[self.answer.basis]} "
        if self.reader_choice:
            by_the_reader = self.answer.basis == "checked" and self.answer.reader_mark
            grounds = f"{'' if by_the_reader else grounds}{self.reader_choice.in_words()} "
        because = f", because {self.ruling.reason}" if self.ruling.reason else ""
        return f"{grounds}On GitHub, {_OUTCOMES[self.ruling.action]}{because}."

    @cached_property
    def excerpts(self) -> tuple[Excerpt, ...]:
        """The masked parts of the attachments that are worth storing."""
        return tuple(excerpt for kept in self._kept for excerpt in kept.result())

    @property
    def read_any_text(self) -> bool:
        """Whether any attachment gave text."""
        return bool(self._kept)

    def to_json(self) -> dict[str, Any]:
        answer = self.answer and {
            "action": self.ruling.action,
            "basis": self.answer.basis,
            "reason": self.ruling.reason,
            "text": self.answer.text,
        }
        result = {**diagnosis_json(self.diagnosis), "answer": answer, "comment": self.comment}
        if choice := self.reader_choice:
            result["reader"] = {
                "subject": choice.subject,
                "for_posting": choice.is_for_posting,
                "sureness": choice.sureness,
                "text": choice.in_words(),
            }
        return result

    def in_situation(self, knowledge: Knowledge, situation: Situation) -> "Triage":
        """Answers the same diagnosis again, as when the reader's choice has come."""
        return triage_of(self.diagnosis, knowledge, situation, self._kept)


def triage_of(
    diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation, kept: Sequence[Excerpts] = ()
) -> Triage:
    answer = answer_to(diagnosis, knowledge, situation)
    ruling = ruling_on(answer, diagnosis, situation) if answer else Ruling("hold")
    return Triage(diagnosis, answer, ruling, kept, situation.reader_choice)

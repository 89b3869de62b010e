"""The one function from a report to its diagnosis and comment. No network, database or clock."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from edgetriage.comment.places import post_links
from edgetriage.comment.render import comment_for
from edgetriage.diagnosis.as_json import diagnosis_json
from edgetriage.diagnosis.diagnose import diagnosis_of
from edgetriage.diagnosis.values import ClassOverrides, Diagnosis, EarlierIssue
from edgetriage.evidence.excerpts import Excerpts
from edgetriage.evidence.gather import gather
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.evidence.rerun import Rerun
from edgetriage.evidence.values import Excerpt
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.thread import Attachment, Thread


@dataclass(frozen=True)
class Triage:
    diagnosis: Diagnosis
    comment: str | None
    """Markdown, or None when the bot would keep quiet."""
    _kept: Sequence[Excerpts] = field(default=(), repr=False, compare=False)

    @cached_property
    def excerpts(self) -> tuple[Excerpt, ...]:
        """The masked parts of the attachments that are worth storing."""
        return tuple(excerpt for kept in self._kept for excerpt in kept.result())

    @property
    def read_any_text(self) -> bool:
        """Whether any attachment gave text."""
        return bool(self._kept)

    def to_json(self) -> dict[str, Any]:
        return {**diagnosis_json(self.diagnosis), "comment": self.comment}


def diagnose(
    thread: Thread,
    attachments: Sequence[Attachment | LearnedFiles] = (),
    *,
    knowledge: Knowledge | None = None,
    choices: ClassOverrides | None = None,
    rerun: Rerun | None = None,
) -> Triage:
    """Diagnoses a thread, by default with the shipped packs."""
    knowledge = knowledge or shipped_knowledge()
    evidence = gather(thread, attachments, rerun.evidence if rerun else "", knowledge.vocabulary)
    diagnosis = diagnosis_of(evidence, knowledge, choices or ClassOverrides(), rerun)
    comment = comment_for(diagnosis, knowledge, post_links(thread))
    return Triage(diagnosis, comment, evidence.excerpts)


def with_earlier_issues(
    triage: Triage, earlier: tuple[EarlierIssue, ...], thread: Thread, knowledge: Knowledge
) -> Triage:
    """Adds the issues that showed the same error, which only a store can know."""
    if not earlier:
        return triage
    diagnosis = replace(triage.diagnosis, earlier=earlier)
    comment = comment_for(diagnosis, knowledge, post_links(thread))
    return replace(triage, diagnosis=diagnosis, comment=comment)

"""Classes: their counts from the store, and their titles and advice from the packs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from fastapi import HTTPException
from sqlalchemy.orm import Session

from edgetriage.comment.advice import advice_for
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.knowledge.model import Failure, Knowledge
from edgetriage.store.queries.classes import ClassCount, class_counts, fact_shares, of_class
from edgetriage.store.queries.feedback import records_in
from edgetriage.store.queries.scope import Scope
from edgetriage.store.queries.totals import Share, breakdowns
from edgetriage.store.queries.trends import weeks_of
from edgetriage.store.verdicts import FieldRecord, RepositoryRecord

Order = Literal["issues", "reporters", "open"]


@dataclass(frozen=True)
class ClassSummary(ClassCount):
    title: str
    pack: str | None
    """None, like `kind` and `area`, for a class that has just left the knowledge."""
    kind: str | None
    area: str | None
    confirmed: int
    withdrawn: int
    missed: int
    """How often a maintainer set it where the bot had not found it."""
    edited: int
    """How often its draft was posted only after a person had changed it."""
    precision: float | None
    """The share of maintainers' verdicts that confirm it."""
    silenced_in: list[str]
    """The repositories in which it was withdrawn so often that it has stopped commenting."""


@dataclass(frozen=True)
class GeneralAdvice:
    """A class's advice for no particular report, in Markdown."""

    cause: str
    fix: str
    more: str
    sources: list[str]


@dataclass(frozen=True)
class ClassDetail(ClassSummary):
    advice: GeneralAdvice | None
    certain: Literal["always", "sometimes", "never"]
    """Whether its failure file gives grounds to post it unasked."""
    repositories: list[RepositoryRecord]
    """Its verdicts in each repository that has any, and whether they have earned it trust."""
    breakdowns: dict[str, list[Share]]
    facts: dict[str, list[Share]]
    """The commonest values of each fact."""
    fact_totals: dict[str, int]
    """How many distinct values each fact has."""


def title_of(class_id: str, knowledge: Knowledge) -> str:
    return knowledge.failures[class_id].title if class_id in knowledge.failures else class_id


def hidden_classes(session: Session, scope: Scope, knowledge: Knowledge) -> frozenset[str]:
    """What a viewer is not shown: the operator's own classes that none of their issues has.

    Such a class may have been written from a private repository's lines.
    """
    own = frozenset(knowledge.failures) - set(shipped_knowledge().failures)
    if scope.with_private or not own:
        return frozenset()
    return own - {count.id for count in class_counts(session, scope.unfiltered())}


def visible_classes(
    session: Session, scope: Scope, class_ids: Sequence[str], knowledge: Knowledge
) -> list[Failure]:
    hidden = hidden_classes(session, scope, knowledge)
    return [knowledge.failures[class_id] for class_id in class_ids if class_id not in hidden]


def class_summaries(
    session: Session, scope: Scope, knowledge: Knowledge, order: Order
) -> list[ClassSummary]:
    """The classes that occur in the scope."""
    judged = records_in(session, scope)
    counts = class_counts(session, scope)
    summaries = [_summary(count, judged.get(count.id), knowledge) for count in counts]
    return sorted(summaries, key=lambda summary: -getattr(summary, order))


def class_detail(
    session: Session, scope: Scope, knowledge: Knowledge, class_id: str, values: int
) -> ClassDetail:
    counts = class_counts(session, scope, class_id)
    if not counts and class_id not in knowledge.failures.keys() - hidden_classes(
        session, scope, knowledge
    ):
        raise HTTPException(404, "there is no class with that id")
    count = counts[0] if counts else ClassCount(class_id, 0, 0, 0, None, [0] * weeks_of(scope))
    judged = records_in(session, scope).get(class_id)
    facts, fact_totals = fact_shares(session, scope, class_id, values)
    return ClassDetail(
        **vars(_summary(count, judged, knowledge)),
        advice=_advice(class_id, knowledge) if class_id in knowledge.failures else None,
        certain=failure.certainty if (failure := knowledge.failures.get(class_id)) else "never",
        repositories=list(judged.repositories) if judged else [],
        breakdowns=breakdowns(session, scope, of_class(class_id)),
        facts=facts,
        fact_totals=fact_totals,
    )


def _summary(count: ClassCount, judged: FieldRecord | None, knowledge: Knowledge) -> ClassSummary:
    failure = knowledge.failures.get(count.id)
    judged = judged or FieldRecord(count.id)
    return ClassSummary(
        **vars(count),
        title=title_of(count.id, knowledge),
        pack=knowledge.pack_of(count.id).name if failure else None,
        kind=failure.kind if failure else None,
        area=failure.area if failure else None,
        confirmed=judged.confirmed,
        withdrawn=judged.withdrawn,
        missed=judged.missed,
        edited=judged.edited,
        precision=judged.precision,
        silenced_in=judged.silenced_in,
    )


def _advice(class_id: str, knowledge: Knowledge) -> GeneralAdvice:
    advice = advice_for(class_id, knowledge)
    cause = f"**{advice.cause}** {advice.specifics}".strip()
    return GeneralAdvice(
        cause, f"**Fix:** {advice.fix}", advice.more, list(knowledge.failures[class_id].sources)
    )

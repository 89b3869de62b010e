"""Lists of issues."""

import re
from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.marker import NOTICES
from edgetriage.report.digest import short_digest
from edgetriage.report.references import parse_issue_reference
from edgetriage.report.thread import MARKER_PREFIX
from edgetriage.store.queries.scope import Condition, Page, Paging, Scope, has_words
from edgetriage.store.tables.issues import ExcerptRow, IssueRow, PostRow, RepositoryRow

State = Literal["waiting", "open", "closed"]
Outcome = Literal["diagnosed", "asked", "silent", "withdrawn", "unknown", "nothing"]
IssueOrder = Literal["newest", "oldest", "activity"]

ORDERINGS: dict[IssueOrder, tuple[sa.UnaryExpression[Any], ...]] = {
    "newest": (IssueRow.created_at.desc(), IssueRow.number.desc(), IssueRow.id.desc()),
    "oldest": (IssueRow.created_at.asc(), IssueRow.number.asc(), IssueRow.id.asc()),
    "activity": (IssueRow.updated_at.desc(), IssueRow.number.desc(), IssueRow.id.desc()),
}

_NUMBER = re.compile(r"#?(\d{1,9})", re.ASCII)

IS_AN_ANSWER = PostRow.text.startswith(f"{MARKER_PREFIX} answer")
# An answer that no longer stands has a notice's digest in its marker.
IS_A_STANDING_ANSWER = sa.and_(
    IS_AN_ANSWER,
    ~PostRow.is_hidden,
    *(~PostRow.text.contains(f" {short_digest(notice)} ") for notice in NOTICES),
)


@dataclass(frozen=True)
class IssueSummary:
    repository: str
    number: int
    title: str
    author: str
    url: str
    is_open: bool
    created_at: datetime
    answered_at: datetime | None
    maintainer_answered_at: datetime | None
    outcome: str
    class_id: str | None
    version: str | None
    platform: str | None
    backend: str | None
    updated_at: datetime
    """The last activity on GitHub."""
    labels: list[str]
    suggested_labels: list[str]
    type: str | None


_SUMMARIES = sa.select(
    RepositoryRow.name, *(getattr(IssueRow, field.name) for field in fields(IssueSummary)[1:])
).join_from(IssueRow, RepositoryRow)


def in_state(state: State) -> Condition:
    """Selects issues by state. `waiting` is open, with no answer of bot or maintainer left."""
    stands = sa.exists().where(PostRow.issue_id == IssueRow.id, IS_A_STANDING_ANSWER)
    by_bot = IssueRow.answered_at.is_not(None) & stands.correlate(IssueRow)
    unanswered = IssueRow.maintainer_answered_at.is_(None) & ~by_bot
    is_open = IssueRow.is_open == sa.true()
    return {"waiting": is_open & unanswered, "open": is_open, "closed": ~is_open}[state]


def with_outcome(outcome: Outcome) -> Condition:
    return IssueRow.outcome == outcome


def with_title(words: str) -> Condition:
    """Selects issues by words of the title, or by a number, an address or `owner/repo#N`."""
    if reference := parse_issue_reference(words):
        # This only narrows: the caller's scope says what may be seen.
        home = Scope(with_private=True, repository=reference.repository)
        return sa.and_(*home.issues(), IssueRow.number == reference.number)
    titled = has_words(IssueRow.title, words)
    number = _NUMBER.fullmatch(words.strip())
    return titled | (IssueRow.number == int(number[1])) if number else titled


def with_line(line: str) -> Condition:
    """Selects the issues in whose reporter's posts or files all the words of a line occur."""
    posts = sa.select(PostRow.issue_id).where(~PostRow.by_bot, has_words(PostRow.text, line))
    files = sa.select(ExcerptRow.issue_id).where(has_words(ExcerptRow.text, line))
    return IssueRow.id.in_(posts) | IssueRow.id.in_(files)


def issue_list(
    session: Session, scope: Scope, paging: Paging, *among: Condition, order: IssueOrder = "newest"
) -> Page[IssueSummary]:
    conditions = (*scope.issues(), *among)
    total = session.scalars(sa.select(sa.func.count(IssueRow.id)).where(*conditions)).one()
    rows = _SUMMARIES.where(*conditions).order_by(*ORDERINGS[order])
    return Page([IssueSummary(*row) for row in session.execute(paging.of(rows))], total, paging)


def summaries_of(session: Session, issue_ids: Collection[int]) -> dict[int, IssueSummary]:
    rows = _SUMMARIES.add_columns(IssueRow.id).where(IssueRow.id.in_(issue_ids))
    return {row[-1]: IssueSummary(*row[:-1]) for row in session.execute(rows)}


def find_summary(session: Session, scope: Scope, number: int) -> tuple[int, IssueSummary] | None:
    """The issue of that number in the scope's repository, with its id in the store."""
    numbered = _SUMMARIES.add_columns(IssueRow.id).where(IssueRow.number == number)
    row = session.execute(numbered.where(*scope.repositories())).first()
    return (row[-1], IssueSummary(*row[:-1])) if row else None

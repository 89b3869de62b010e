"""Which issues a query is about, and which page of its result is wanted."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from typing import Any, Generic, TypeVar

import sqlalchemy as sa

from edgetriage.store.base import now
from edgetriage.store.tables.issues import IssueRow, RepositoryRow

T = TypeVar("T")
Query = TypeVar("Query", bound=sa.GenerativeSelect)
Condition = sa.ColumnElement[bool]

_MOST_WORDS = 16
_SERIES = re.compile(r"\d+\.\d+")


def end_of_today() -> datetime:
    moment = now()
    return datetime.combine(moment.date() + timedelta(days=1), time(), moment.tzinfo)


@dataclass(frozen=True)
class Scope:
    with_private: bool
    """Every private repository may be seen, and not only those that are `readable`."""
    repository: str | None = None
    since: datetime | None = None
    version: str | None = None
    platform: str | None = None
    backend: str | None = None
    end: datetime = field(default_factory=end_of_today)
    """Weeks are counted back from here, so that the latest is a whole one."""
    readable: frozenset[int] = frozenset()
    """The store's ids of the private repositories that one person may see."""

    def unfiltered(self) -> "Scope":
        return Scope(self.with_private, end=self.end, readable=self.readable)

    def public(self) -> "Scope":
        return replace(self, with_private=False, readable=frozenset())

    def repositories(self) -> list[Condition]:
        visible = ~RepositoryRow.private | RepositoryRow.id.in_(self.readable)
        conditions: list[Condition] = [] if self.with_private else [visible]
        if self.repository:
            name = sa.func.lower(RepositoryRow.name, type_=RepositoryRow.name.type)
            conditions.append(name == self.repository.lower())
        return conditions

    def issues(self) -> list[Condition]:
        conditions: list[Condition] = []
        if repositories := self.repositories():
            visible = sa.select(RepositoryRow.id).where(*repositories).correlate(None)
            conditions.append(IssueRow.repository_id.in_(visible))
        if self.since:
            conditions.append(IssueRow.created_at >= self.since)
        if self.version:
            conditions.append(in_version(self.version))
        if self.platform:
            conditions.append(IssueRow.platform == self.platform.lower())
        if self.backend:
            conditions.append(IssueRow.backend == self.backend.lower())
        return conditions


def series_of(version: str) -> str:
    """`1.0` for `1.0.1+cpu`."""
    found = _SERIES.match(version)
    return found[0] if found else version


def in_version(version: str) -> Condition:
    """Selects the versions that go on from this one with anything but a digit, as a series does."""
    following = sa.func.substr(IssueRow.version, len(version) + 1, 1)
    return IssueRow.version.startswith(version, autoescape=True) & following.not_in([*"0123456789"])


@dataclass(frozen=True)
class Paging:
    page: int = 1
    per_page: int = 50

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.per_page

    def of(self, query: Query) -> Query:
        return query.limit(self.per_page).offset(self.offset)


@dataclass(frozen=True)
class Page(Generic[T]):
    rows: list[T]
    total: int
    paging: Paging

    @property
    def last_page(self) -> int:
        return max(-(-self.total // self.paging.per_page), 1)


def count_if(condition: sa.ColumnExpressionArgument[bool]) -> sa.ColumnElement[int]:
    return sa.func.count(sa.case((condition, 1)))


def seconds_of(moment: sa.ColumnExpressionArgument[Any]) -> sa.ColumnElement[int]:
    return sa.cast(sa.extract("epoch", moment), sa.BigInteger)


def has_words(column: sa.SQLColumnExpression[str], words: str) -> Condition:
    longest = sorted(set(words.split()), key=lambda word: (-len(word), word))[:_MOST_WORDS]
    return sa.and_(sa.true(), *(column.icontains(word, autoescape=True) for word in longest))

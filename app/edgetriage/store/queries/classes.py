"""How often each class occurs, and what its patterns captured."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.queries.scope import Condition, Scope, count_if
from edgetriage.store.queries.totals import Share
from edgetriage.store.queries.trends import rising, weekly
from edgetriage.store.tables.findings import FactRow, FindingRow
from edgetriage.store.tables.issues import IssueRow

_CLASSES = sa.select(FindingRow.class_id).join(IssueRow)


@dataclass(frozen=True)
class ClassCount:
    id: str
    issues: int
    reporters: int
    open: int
    last_seen: datetime | None
    weekly: list[int]


def of_class(class_id: str) -> Condition:
    return IssueRow.id.in_(sa.select(FindingRow.issue_id).filter_by(class_id=class_id))


def with_fact(name: str, value: str, class_id: str | None) -> Condition:
    captured = sa.select(FactRow.issue_id).filter_by(name=name, value=value)
    return IssueRow.id.in_(captured.filter_by(class_id=class_id) if class_id else captured)


def class_counts(session: Session, scope: Scope, only: str | None = None) -> list[ClassCount]:
    """Counts each class's issues, including those where it was superseded or silent."""
    classes = _CLASSES if only is None else _CLASSES.where(FindingRow.class_id == only)
    counted = classes.add_columns(
        sa.func.count(),
        sa.func.count(IssueRow.author.distinct()),
        count_if(IssueRow.is_open),
        sa.func.max(IssueRow.created_at),
    )
    trends = weekly(session, scope, classes)
    rows = session.execute(counted.where(*scope.issues()).group_by(FindingRow.class_id))
    counts = [
        ClassCount(class_id, issues, reporters, still_open, last_seen, trends[class_id])
        for class_id, issues, reporters, still_open, last_seen in rows
    ]
    return sorted(counts, key=lambda count: (-count.issues, -count.reporters, count.id))


def rising_classes(session: Session, scope: Scope) -> list[tuple[str, int, int]]:
    return rising(session, scope, _CLASSES)


def fact_shares(
    session: Session, scope: Scope, class_id: str, limit: int
) -> tuple[dict[str, list[Share]], dict[str, int]]:
    """The commonest values of each fact, and how many distinct values each has."""
    issues = sa.func.count(FactRow.issue_id.distinct())
    rank = sa.func.row_number().over(
        partition_by=FactRow.name, order_by=(issues.desc(), FactRow.value)
    )
    ranked = (
        sa.select(FactRow.name, FactRow.value, issues.label("issues"), rank.label("place"))
        .add_columns(sa.func.count().over(partition_by=FactRow.name))
        .join(IssueRow)
        .where(FactRow.class_id == class_id, *scope.issues())
        .group_by(FactRow.name, FactRow.value)
        .subquery()
    )
    top = sa.select(ranked).where(ranked.c.place <= limit)
    shares: dict[str, list[Share]] = defaultdict(list)
    totals = {}
    for name, value, count, _, total in session.execute(
        top.order_by(ranked.c.name, ranked.c.place)
    ):
        shares[name].append(Share(value, count))
        totals[name] = total
    return dict(shares), totals

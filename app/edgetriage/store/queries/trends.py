"""Issues per week, and what has become more frequent."""

import math
from collections import defaultdict
from dataclasses import replace
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.queries.scope import Scope, count_if, seconds_of
from edgetriage.store.tables.issues import IssueRow

WEEK = timedelta(weeks=1)
RISING_WEEKS = 4

_WEEKS_WITHOUT_A_PERIOD = 26
_MOST_WEEKS = 52
_FEWEST_TO_RISE = 3


def weeks_of(scope: Scope) -> int:
    if scope.since is None:
        return _WEEKS_WITHOUT_A_PERIOD
    return min(max(math.ceil((scope.end - scope.since) / WEEK), 1), _MOST_WEEKS)


def weekly(session: Session, scope: Scope, keys: sa.Select[Any]) -> dict[str, list[int]]:
    """Each key's issues per week, oldest first. `keys` selects one column, joined to the issues."""
    weeks = weeks_of(scope)
    age = int(scope.end.timestamp()) - 1 - seconds_of(IssueRow.created_at)
    dated = (
        keys.add_columns((age // int(WEEK.total_seconds())).label("weeks_ago"))
        .where(*scope.issues(), IssueRow.created_at >= scope.end - weeks * WEEK)
        .where(IssueRow.created_at < scope.end)
        .subquery()
    )
    trends: dict[str, list[int]] = defaultdict(lambda: [0] * weeks)
    counted = sa.select(dated.c[0], dated.c.weeks_ago, sa.func.count()).group_by(*dated.c)
    for key, ago, count in session.execute(counted):
        trends[key][-1 - ago] += count
    return trends


def rising(session: Session, scope: Scope, keys: sa.Select[Any]) -> list[tuple[str, int, int]]:
    """Keys with half as many issues again as in the weeks before: (key, recent, earlier)."""
    span = RISING_WEEKS * WEEK
    recent = count_if(IssueRow.created_at >= scope.end - span)
    earlier = count_if(IssueRow.created_at < scope.end - span)
    counted = (
        keys.add_columns(recent, earlier)
        .where(*replace(scope, since=scope.end - 2 * span).issues())
        .group_by(*keys.selected_columns)
        .having(recent >= _FEWEST_TO_RISE, 2 * recent >= 3 * earlier)
        .order_by((recent - earlier).desc(), *keys.selected_columns)
    )
    return [(key, now, before) for key, now, before in session.execute(counted.limit(5))]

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


def is_more_common(issues: int, total: int, issues_before: int, total_before: int) -> bool:
    """Whether a share is half as large again as another, and rests on more than a chance few."""
    return issues >= _FEWEST_TO_RISE and 2 * issues * total_before >= 3 * issues_before * total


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
    """Keys with half as many issues again as in the weeks before: (key, recent, earlier).

    All of a release's issues grow as people move to it, so there a key's share must grow as much.
    """
    span = RISING_WEEKS * WEEK
    recent = count_if(IssueRow.created_at >= scope.end - span)
    earlier = count_if(IssueRow.created_at < scope.end - span)
    within = replace(scope, since=scope.end - 2 * span).issues()
    has_risen = [recent >= _FEWEST_TO_RISE, 2 * recent >= 3 * earlier]
    if scope.version:
        all_recent, all_earlier = session.execute(sa.select(recent, earlier).where(*within)).one()
        # There must have been enough issues before to expect one of these among them.
        has_risen += [recent * all_earlier >= all_recent]
        has_risen += [2 * recent * all_earlier >= 3 * earlier * all_recent]
    counted = (
        keys.add_columns(recent, earlier)
        .where(*within)
        .group_by(*keys.selected_columns)
        .having(*has_risen)
        .order_by((recent - earlier).desc(), *keys.selected_columns)
    )
    return [(key, now, before) for key, now, before in session.execute(counted.limit(5))]

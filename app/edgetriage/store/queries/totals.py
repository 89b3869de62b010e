"""Totals, answer times and breakdowns of a set of issues."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.queries.scope import Condition, Scope, count_if, seconds_of, series_of
from edgetriage.store.queries.trends import weekly
from edgetriage.store.tables.issues import ConversationRow, IssueRow, RepositoryRow

OUTCOMES = ("diagnosed", "asked", "silent", "withdrawn", "unknown", "nothing")
FACETS = ("version", "platform", "backend")


@dataclass(frozen=True)
class Totals:
    issues: int
    open: int
    reporters: int
    outcomes: dict[str, int]


@dataclass(frozen=True)
class AnswerTime:
    issues: int
    """How many got such an answer."""
    median_seconds: float | None


@dataclass(frozen=True)
class Share:
    value: str | None
    """None stands for the reports that do not say."""
    issues: int


def totals(session: Session, scope: Scope) -> Totals:
    counts = sa.select(
        sa.func.count(),
        count_if(IssueRow.is_open),
        sa.func.count(IssueRow.author.distinct()),
        *(count_if(IssueRow.outcome == outcome) for outcome in OUTCOMES),
    )
    issues, still_open, reporters, *rest = session.execute(counts.where(*scope.issues())).one()
    return Totals(issues, still_open, reporters, dict(zip(OUTCOMES, rest, strict=True)))


def weekly_outcomes(session: Session, scope: Scope) -> dict[str, list[int]]:
    trends = weekly(session, scope, sa.select(IssueRow.outcome))
    return {outcome: trends[outcome] for outcome in OUTCOMES}


def answer_time(session: Session, scope: Scope, *, by_bot: bool) -> AnswerTime:
    answered_at = IssueRow.answered_at if by_bot else IssueRow.maintainer_answered_at
    answered = [*scope.issues(), answered_at.is_not(None)]
    if by_bot:  # An issue from before the installation did not wait for the bot.
        backlog = (ConversationRow.issue_id == IssueRow.id) & ConversationRow.backlog
        answered.append(~sa.exists().where(backlog))
    count = session.scalars(sa.select(sa.func.count(IssueRow.id)).where(*answered)).one()
    waited = seconds_of(answered_at) - seconds_of(IssueRow.created_at)
    in_order = sa.select(waited).where(*answered).order_by(waited)
    middle = session.scalars(in_order.offset(max(count - 1, 0) // 2).limit(2 - count % 2)).all()
    return AnswerTime(count, max(sum(middle) / len(middle), 0) if middle else None)


def breakdowns(session: Session, scope: Scope, *among: Condition) -> dict[str, list[Share]]:
    """Counts issues by release series, platform and backend, the commonest first."""
    columns = (IssueRow.version, IssueRow.platform, IssueRow.backend)
    grouped = sa.select(*columns, sa.func.count()).where(*scope.issues(), *among).group_by(*columns)
    counts: dict[str, Counter[str | None]] = {facet: Counter() for facet in FACETS}
    for version, platform, backend, issues in session.execute(grouped):
        counts["version"][version and series_of(version)] += issues
        counts["platform"][platform] += issues
        counts["backend"][backend] += issues
    return {
        facet: sorted(
            (Share(*pair) for pair in counted.items()),
            key=lambda share: (share.value is None, -share.issues, share.value),
        )
        for facet, counted in counts.items()
    }


def filter_choices(session: Session, scope: Scope) -> dict[str, list[str]]:
    """What each filter can be set to, within the chosen repository."""
    everywhere = scope.unfiltered()
    names = sa.select(RepositoryRow.name).distinct().where(*everywhere.repositories())
    found = breakdowns(session, replace(everywhere, repository=scope.repository))
    choices = {facet: sorted(row.value for row in found[facet] if row.value) for facet in FACETS}
    choices["version"].sort(key=lambda text: [-int(n) for n in re.findall(r"\d{1,9}", text)])
    return {"repository": sorted(session.scalars(names), key=str.casefold), **choices}

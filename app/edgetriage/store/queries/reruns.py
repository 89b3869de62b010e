"""What re-runs have found: the issues that a newer release fixes, and the faulty operators."""

from dataclasses import dataclass

import sqlalchemy as sa
from packaging.version import Version
from sqlalchemy.orm import Session

from edgetriage.store.queries.issues import IssueSummary, summaries_of
from edgetriage.store.queries.scope import Condition, Page, Paging, Scope, count_if
from edgetriage.store.reruns import FAILED, LOWERED
from edgetriage.store.tables.issues import IssueRow
from edgetriage.store.tables.reruns import RerunRow

# A fault of a pass may have no operator.
CULPRIT = sa.func.coalesce(
    *(RerunRow.result["culprit", key].as_string() for key in ("operator", "pass"))
)
_BACKEND = RerunRow.result["culprit", "backend"].as_string()


@dataclass(frozen=True)
class FixedIssue(IssueSummary):
    passes_on: str
    """The oldest later release on which its script was seen to pass."""
    only_lowers: bool
    """Its program cannot run here, so all that was seen is that it lowers."""
    operator: str | None


@dataclass(frozen=True)
class FaultyOperator:
    operator: str
    backend: str
    issues: int
    open: int


def with_culprit(operator: str, backend: str | None) -> Condition:
    found = sa.select(RerunRow.issue_id).where(CULPRIT.in_([operator]))
    return IssueRow.id.in_(found.where(backend == _BACKEND) if backend else found)


def fixed_issues(session: Session, scope: Scope, paging: Paging) -> Page[FixedIssue]:
    """The open issues whose script failed, and passes on a later release. The oldest first."""
    failing = (
        sa.select(IssueRow.id, CULPRIT, RerunRow.result["releases", "fixed_in"].as_string())
        .add_columns(RerunRow.result["runs"], RerunRow.rechecks)
        .join_from(RerunRow, IssueRow)
        .where(IssueRow.is_open, RerunRow.result.is_not(None), RerunRow.outcome.in_(FAILED))
        .where(*scope.issues())
        .order_by(IssueRow.created_at, IssueRow.id)
    )
    fixed = []
    for issue_id, operator, fixed_in, runs, rechecks in session.execute(failing):
        outcomes = {run["release"]: run["outcome"] for run in runs}
        if fixed_in:
            has_run = outcomes.get(fixed_in, "not-reproduced") == "not-reproduced"
            outcomes[fixed_in] = "not-reproduced" if has_run else LOWERED
        outcomes |= rechecks
        if release := _first_pass(outcomes):
            facts = {"only_lowers": outcomes[release] == LOWERED, "operator": operator}
            fixed.append((issue_id, {"passes_on": release, **facts}))
    shown = fixed[paging.offset :][: paging.per_page]
    summaries = summaries_of(session, [issue_id for issue_id, _ in shown])
    rows = [FixedIssue(**vars(summaries[key]), **facts) for key, facts in shown]
    return Page(rows, len(fixed), paging)


def faulty_operators(session: Session, scope: Scope, limit: int) -> list[FaultyOperator]:
    """The operators that re-runs found at fault, the one in most issues first."""
    found = (
        sa.select(CULPRIT.label("operator"), _BACKEND.label("backend"), IssueRow.is_open)
        .add_columns(IssueRow.id)
        .distinct()
        .join_from(RerunRow, IssueRow)
        .where(CULPRIT.is_not(None), *scope.issues())
        .subquery()
    )
    counted = (
        sa.select(found.c.operator, found.c.backend, sa.func.count(), count_if(found.c.is_open))
        .group_by(found.c.operator, found.c.backend)
        .order_by(sa.func.count().desc(), found.c.operator)
    )
    return [FaultyOperator(*row) for row in session.execute(counted.limit(limit))]


def _first_pass(outcomes: dict[str, str]) -> str | None:
    """The first release that passes after the last one that fails."""
    passing = None
    for release in sorted(outcomes, key=Version):
        if outcomes[release] in FAILED:
            passing = None
        elif outcomes[release] in ("not-reproduced", LOWERED):
            passing = passing or release
    return passing

"""Reads stored re-runs."""

from collections.abc import Collection
from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.evidence.rerun import Rerun
from edgetriage.store.base import now
from edgetriage.store.tables.issues import IssueRow
from edgetriage.store.tables.reruns import RerunRow

FAILED = ("reproduced", "output-mismatch")
LOWERED = "lowered"
"""What a recheck stores where a failure in lowering is gone, and the program cannot be run."""


def reruns_of(session: Session, issue_id: int, *, lock: bool = False) -> list[RerunRow]:
    """The issue's re-runs, oldest first."""
    of_issue = sa.select(RerunRow).filter_by(issue_id=issue_id).order_by(RerunRow.id)
    return list(session.scalars(of_issue.with_for_update() if lock else of_issue))


def current_reruns(session: Session, issue_ids: Collection[int]) -> dict[int, Rerun]:
    """The result that is part of the diagnosis, for each of the issues that has one."""
    results = sa.select(RerunRow.issue_id, RerunRow.result).where(
        RerunRow.issue_id.in_(issue_ids), RerunRow.result.is_not(None)
    )
    rows = session.execute(results.order_by(RerunRow.id))
    return {issue_id: Rerun.from_json(result) for issue_id, result in rows if result}


def reruns_in_the_last_day(session: Session, repository_id: int) -> int:
    """Counts them all, since even a refused one may have been running."""
    recent = (
        sa.select(sa.func.count())
        .select_from(RerunRow)
        .join(IssueRow)
        .where(IssueRow.repository_id == repository_id)
        .where(RerunRow.requested_at > now() - timedelta(days=1))
    )
    return session.scalars(recent).one()


def open_issues_that_fail(session: Session, project: str) -> list[int]:
    """The ids of the open issues whose current re-run on that project shows their failure."""
    ran_on = sa.func.coalesce(RerunRow.result["project"].as_string(), Rerun.project)
    failing = (
        sa.select(RerunRow.issue_id)
        .join(IssueRow)
        .where(IssueRow.is_open, RerunRow.result.is_not(None), RerunRow.outcome.in_(FAILED))
        .where(ran_on == project)
    )
    return list(session.scalars(failing.order_by(RerunRow.issue_id)))


def save_recheck(session: Session, issue_id: int, release: str, outcome: str) -> None:
    for row in reruns_of(session, issue_id, lock=True):
        if row.result is not None:
            row.rechecks = {**row.rechecks, release: outcome}

"""Finds earlier issues that share a class or an error with one."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.tables.findings import FindingRow, SignatureRow
from edgetriage.store.tables.issues import IssueRow, RepositoryRow


def similar_issues(
    session: Session,
    issue_id: int,
    class_ids: Collection[str],
    fingerprints: Collection[str],
    limit: int,
) -> Sequence[tuple[IssueRow, RepositoryRow, str | None]]:
    """Lists them closed ones first, with any shared class. Other repositories must be public."""
    this = session.get_one(IssueRow, issue_id)
    of_class = sa.select(FindingRow.issue_id).where(FindingRow.class_id.in_(class_ids))
    with_error = sa.select(SignatureRow.issue_id).where(SignatureRow.fingerprint.in_(fingerprints))
    shared_class = (
        sa.select(sa.func.min(FindingRow.class_id))
        .where(FindingRow.issue_id == IssueRow.id, FindingRow.class_id.in_(class_ids))
        .correlate(IssueRow)
        .scalar_subquery()
    )
    same_repository = IssueRow.repository_id == this.repository_id
    is_earlier = sa.case(
        (same_repository, IssueRow.number < this.number),
        else_=IssueRow.created_at <= this.created_at,
    )
    found = (
        sa.select(IssueRow, RepositoryRow, shared_class)
        .join(RepositoryRow)
        .where(IssueRow.id.in_(of_class.union(with_error)), is_earlier)
        .where(same_repository | ~RepositoryRow.private)
        .order_by(
            IssueRow.is_open,
            same_repository.desc(),
            IssueRow.id.in_(with_error).desc(),
            IssueRow.created_at.desc(),
            IssueRow.id.desc(),
        )
    )
    return [(issue, home, shared) for issue, home, shared in session.execute(found.limit(limit))]

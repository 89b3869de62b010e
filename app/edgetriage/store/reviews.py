"""Stores what people choose on the dashboard, and writes it to the audit log."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.base import now
from edgetriage.store.database import insert
from edgetriage.store.tables.commands import CommandRow, ReviewRow
from edgetriage.store.tables.issues import IssueRow

# The audit log has a comment's id for each command, and a choice on the dashboard has none.
NO_COMMENT = 0


def add_review(session: Session, issue_id: int, action: str, argument: str, actor: str) -> None:
    """Records a choice. A second click on the same button adds nothing."""
    choice = insert(session, ReviewRow).values(
        issue_id=issue_id, action=action, argument=argument, actor=actor, chosen_at=now()
    )
    session.execute(choice.on_conflict_do_nothing())


def pending_reviews(session: Session, issue_ids: Collection[int]) -> Sequence[ReviewRow]:
    of_issues = sa.select(ReviewRow).where(ReviewRow.issue_id.in_(issue_ids))
    return session.scalars(of_issues.order_by(ReviewRow.chosen_at)).all()


def finish_review(session: Session, review: ReviewRow, command: str, refusal: str = "") -> None:
    """Moves a choice to the audit log, as done or with the reason why it was not."""
    key = {"issue_id": review.issue_id, "action": review.action, "argument": review.argument}
    session.execute(sa.delete(ReviewRow).filter_by(**key))
    log_choice(session, session.get_one(IssueRow, review.issue_id), review.actor, command, refusal)


def log_choice(
    session: Session, issue: IssueRow, actor: str, command: str, refusal: str = ""
) -> None:
    session.add(
        CommandRow(
            repository_id=issue.repository_id,
            issue_id=issue.id,
            issue_number=issue.number,
            comment_id=NO_COMMENT,
            key=f"dashboard:{command}:{now().isoformat()}",
            actor=actor,
            command=command,
            outcome="declined" if refusal else "done",
            reason=refusal,
            ran_at=now(),
        )
    )

"""Stores slash-commands: their deliveries, the audit log, and responses that wait to be posted."""

from collections.abc import Collection, Iterable, Sequence
from typing import cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.marker import marked
from edgetriage.github.values import Reaction
from edgetriage.issue.commands.respond import CommandResponse
from edgetriage.issue.commands.values import CommandResult
from edgetriage.store.base import now
from edgetriage.store.tables.commands import CommandDeliveryRow, CommandRow, ResponseRow
from edgetriage.store.tables.issues import IssueRow
from edgetriage.store.tables.work import DeliveryRow


def latest_deliveries(session: Session, keys: Collection[str]) -> dict[str, CommandDeliveryRow]:
    """The last delivery of each of those commands."""
    seen = sa.select(CommandDeliveryRow).where(CommandDeliveryRow.key.in_(keys)).join(DeliveryRow)
    in_order = seen.order_by(CommandDeliveryRow.given_at, DeliveryRow.received_at)
    return {row.key: row for row in session.scalars(in_order)}


def audit_log(session: Session, issue_id: int) -> Sequence[CommandRow]:
    """The issue's commands, oldest first."""
    of_issue = sa.select(CommandRow).filter_by(issue_id=issue_id)
    return session.scalars(of_issue.order_by(CommandRow.id)).all()


def log_commands(session: Session, issue: IssueRow, results: Iterable[CommandResult]) -> None:
    session.add_all(
        CommandRow(
            repository_id=issue.repository_id,
            issue_id=issue.id,
            issue_number=issue.number,
            comment_id=result.request.comment.id,
            key=result.request.key,
            actor=result.request.actor,
            command=str(result.request.invocation),
            outcome=result.outcome,
            reason=result.reason,
            ran_at=now(),
        )
        for result in results
    )


def queue_responses(session: Session, issue_id: int, responses: Iterable[CommandResponse]) -> None:
    session.add_all(
        ResponseRow(
            issue_id=issue_id,
            comment_id=response.comment_id,
            reactions=list(response.reactions),
            reply=response.reply,
        )
        for response in responses
    )


def pending_responses(session: Session, issue_id: int) -> dict[int, CommandResponse]:
    """The responses that are not in the thread yet, oldest first, by the id of their row."""
    of_issue = sa.select(ResponseRow).filter_by(issue_id=issue_id).order_by(ResponseRow.id)
    return {
        row.id: CommandResponse(
            row.comment_id,
            cast(tuple[Reaction, ...], tuple(row.reactions)),
            marked("reply", row.reply_key, row.reply or "", quotes=None)
            if row.reply_key
            else row.reply,
        )
        for row in session.scalars(of_issue)
    }


def delete_response(session: Session, response_id: int) -> None:
    session.execute(sa.delete(ResponseRow).filter_by(id=response_id))

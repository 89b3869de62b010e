"""The reactions and replies that commands have earned. They are stored until they are posted."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.overrides import Reply
from edgetriage.github.errors import Gone
from edgetriage.github.values import Reaction
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.slash.respond import CommandResponse
from edgetriage.store.tables.commands import ResponseRow


def queue_responses(
    session: Session, context: IssueJobContext, responses: Iterable[CommandResponse]
) -> None:
    if context.in_shadow:
        return
    session.add_all(
        ResponseRow(
            issue_id=context.stored_state.issue_id,
            comment_id=one.comment_id,
            reactions=list(one.reactions),
            reply_key=one.reply and one.reply.key,
            reply=one.reply and one.reply.text,
        )
        for one in responses
    )


def pending_responses(session: Session, context: IssueJobContext) -> Sequence[ResponseRow]:
    of_issue = sa.select(ResponseRow).filter_by(issue_id=context.stored_state.issue_id)
    return session.scalars(of_issue.order_by(ResponseRow.id)).all()


def replies_in(rows: Iterable[ResponseRow]) -> list[Reply]:
    return [Reply(row.reply_key, row.reply) for row in rows if row.reply_key and row.reply]


def acknowledge(context: IssueJobContext, rows: Iterable[ResponseRow]) -> None:
    """Reacts, once the replies are in the thread. A reaction that is repeated does no harm."""
    for row in rows:
        for reaction in () if context.in_shadow or context.issue.locked else row.reactions:
            context.limiter.before_write()
            with suppress(Gone):
                context.api.react(context.issue, row.comment_id, cast(Reaction, reaction))
        with context.job.write() as session:
            session.execute(sa.delete(ResponseRow).filter_by(id=row.id))

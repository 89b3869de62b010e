"""The reactions and replies that commands have earned. They are stored until they are posted."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import cast

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.overrides import Reply
from edgetriage.github.errors import Gone
from edgetriage.github.values import Reaction
from edgetriage.service.issues.context import Visit
from edgetriage.slash.respond import Response
from edgetriage.store.tables.commands import ResponseRow


def owe(session: Session, visit: Visit, responses: Iterable[Response]) -> None:
    if visit.in_shadow:
        return
    session.add_all(
        ResponseRow(
            issue_id=visit.memory.issue_id,
            comment_id=one.comment_id,
            reactions=list(one.reactions),
            reply_key=one.reply and one.reply.key,
            reply=one.reply and one.reply.text,
        )
        for one in responses
    )


def owed(session: Session, visit: Visit) -> Sequence[ResponseRow]:
    of_issue = sa.select(ResponseRow).filter_by(issue_id=visit.memory.issue_id)
    return session.scalars(of_issue.order_by(ResponseRow.id)).all()


def replies_in(rows: Iterable[ResponseRow]) -> list[Reply]:
    return [Reply(row.reply_key, row.reply) for row in rows if row.reply_key and row.reply]


def acknowledge(visit: Visit, rows: Iterable[ResponseRow]) -> None:
    """Reacts, once the replies are in the thread. A reaction that is repeated does no harm."""
    for row in rows:
        for reaction in () if visit.in_shadow or visit.issue.locked else row.reactions:
            visit.pace.before_write()
            with suppress(Gone):
                visit.api.react(visit.issue, row.comment_id, cast(Reaction, reaction))
        with visit.job.write() as session:
            session.execute(sa.delete(ResponseRow).filter_by(id=row.id))

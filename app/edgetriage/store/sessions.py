"""Dashboard sessions that were signed out before their cookies expire."""

from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.base import now
from edgetriage.store.database import insert
from edgetriage.store.tables.work import MarkRow

_PREFIX = "signed out "


def sign_out(session: Session, session_id: str, expires_at: datetime) -> None:
    """Marks the session as ended, and forgets those whose cookies have expired anyway."""
    session.execute(sa.delete(MarkRow).where(MarkRow.name.startswith(_PREFIX), MarkRow.at < now()))
    mark = insert(session, MarkRow).values(name=_PREFIX + session_id, at=expires_at)
    session.execute(mark.on_conflict_do_nothing())


def is_signed_out(session: Session, session_id: str) -> bool:
    return session.get(MarkRow, _PREFIX + session_id) is not None

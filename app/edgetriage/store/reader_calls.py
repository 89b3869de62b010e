"""Keeps track of an issue's calls to the reader, and of the calls that a day has had."""

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store import tallies
from edgetriage.store.base import now
from edgetriage.store.tables.reader import ReaderCallRow
from edgetriage.store.tables.work import TallyRow

_CALLS = "reader_calls"


def outdate_calls(session: Session, issue_id: int, but: str = "") -> None:
    """Deletes the calls that still wait, since they hold the report as it was."""
    others = (ReaderCallRow.issue_id == issue_id) & (ReaderCallRow.digest != but)
    session.execute(sa.delete(ReaderCallRow).where(others, ReaderCallRow.state == "waiting"))


def finish_without_reply(row: ReaderCallRow, fault: str) -> None:
    row.state, row.prompt, row.fault = "done", None, fault


def take_a_call(session: Session, most_in_a_day: int) -> bool:
    """Counts a call against today's cap, in UTC. The counter's lock puts workers in order."""
    day = now().date().isoformat()
    tallies.count(session, _CALLS, day)
    counted = session.scalar(sa.select(TallyRow.value).filter_by(name=_CALLS, label=day))
    return (counted or 0) <= most_in_a_day

"""Counters that all processes share, and that pruning does not reset."""

from sqlalchemy.orm import Session

from edgetriage.store.database import insert
from edgetriage.store.tables.work import TallyRow

SECONDS_BUCKETS = (0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 300.0, 1800.0, 3600.0, float("inf"))


def count(session: Session, name: str, label: str, amount: float = 1) -> None:
    session.execute(
        insert(session, TallyRow)
        .values(name=name, label=label, value=amount)
        .on_conflict_do_update(
            index_elements=["name", "label"], set_={"value": TallyRow.value + amount}
        )
    )


def observe_seconds(session: Session, name: str, seconds: float) -> None:
    count(session, name, "sum", max(seconds, 0))
    count(session, name, str(next(bound for bound in SECONDS_BUCKETS if seconds <= bound)))

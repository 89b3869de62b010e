"""Keeps all workers together within one installation's rate limits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.github.errors import RateLimited
from edgetriage.github.issues import Issues
from edgetriage.service.queue.job import Job, Postponed
from edgetriage.store.base import now
from edgetriage.store.database import insert
from edgetriage.store.tables.work import BudgetRow, WriteRow

# A little over a minute and an hour, because requests do not arrive as evenly as they leave.
MINUTE = timedelta(seconds=61)
HOUR = timedelta(seconds=3610)
# A longer wait frees the worker's slot. At the usual pace, only one job sleeps at a time.
_LONGEST_SLEEP = timedelta(seconds=0.8)


class WriteRateLimiter:
    def __init__(self, job: Job, api: Issues) -> None:
        self._job = job
        self._installation = api.installation_id
        self._key = api.installation_id or 0
        self._gap = MINUTE / job.service.settings.writes_per_minute

    @contextmanager
    def within_limits(self) -> Iterator[None]:
        """Postpones the job while GitHub has told any worker to wait, and records such orders."""
        self._stop_if_blocked()
        try:
            yield
        except RateLimited as error:
            with self._job.service.database.write() as session:
                budget = self._locked_budget(session)
                _block(budget, now() + timedelta(seconds=error.wait))
                self._note_remaining(budget)
            self._stop_if_blocked()
            raise
        with self._job.service.database.write() as session:
            self._note_remaining(self._locked_budget(session))

    def before_write(self) -> None:
        """Waits until this run may write to GitHub, or postpones the job."""
        with self._job.write() as session:
            budget = self._locked_budget(session)
            turn, gap = self._next_free(session, budget)
            if is_soon := turn - now() <= _LONGEST_SLEEP:
                session.add(WriteRow(installation_id=self._key, at=turn))
            else:
                turn = _join_line(budget, turn, gap)
        if not is_soon:
            raise Postponed(_seconds_until(turn), "waiting for a turn to write to GitHub")
        if wait := _seconds_until(turn):
            time.sleep(wait)
            self._stop_if_blocked()
        self._job.check_claim()

    def _stop_if_blocked(self) -> None:
        with self._job.service.database.read() as session:
            budget = session.get(BudgetRow, self._key)
        if budget and budget.blocked_until and (wait := _seconds_until(budget.blocked_until)):
            raise Postponed(wait, "GitHub's rate limit was reached")

    def _next_free(self, session: Session, budget: BudgetRow) -> tuple[datetime, timedelta]:
        """When the next write may go, and how far apart the ones after it will have to be."""
        per_hour = self._job.service.settings.writes_per_hour
        times = sa.select(WriteRow.at).filter_by(installation_id=self._key)
        newest_first = times.order_by(WriteRow.at.desc()).limit(1)
        turn = max(now(), budget.blocked_until or now())
        if latest := session.scalar(newest_first):
            turn = max(turn, latest + self._gap)
        oldest_counted = session.scalar(newest_first.offset(per_hour - 1))
        if oldest_counted and oldest_counted + HOUR > turn:
            return oldest_counted + HOUR, HOUR / per_hour
        return turn, self._gap

    def _locked_budget(self, session: Session) -> BudgetRow:
        new = insert(session, BudgetRow).values(installation_id=self._key)
        session.execute(new.on_conflict_do_nothing())
        return session.get_one(BudgetRow, self._key, with_for_update=True)

    def _note_remaining(self, budget: BudgetRow) -> None:
        if seen := self._job.service.github.budgets().get(self._installation):
            budget.remaining = seen.remaining
            if seen.remaining == 0:
                _block(budget, seen.resets_at)


def _block(budget: BudgetRow, until: datetime) -> None:
    budget.blocked_until = max(until, budget.blocked_until or until)


def _join_line(budget: BudgetRow, earliest: datetime, gap: timedelta) -> datetime:
    """Gives a postponed job its own time to return, since each reads its thread again."""
    budget.next_turn = max(earliest, budget.next_turn + gap if budget.next_turn else earliest)
    return budget.next_turn


def _seconds_until(moment: datetime) -> float:
    return max((moment - now()).total_seconds(), 0)

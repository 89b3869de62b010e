"""A running job, as its handler sees it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.service.context import Service
from edgetriage.store.tables.work import JobRow


class Postponed(Exception):
    """Run this job again later. It frees the slot, and does not count as a failure."""

    def __init__(self, seconds: float, reason: str) -> None:
        super().__init__(reason)
        self.seconds = seconds


class TakenOver(Exception):
    """Another run has this job now, so this one must not write."""


@dataclass(frozen=True)
class Job:
    service: Service
    id: int
    kind: str
    key: str
    arguments: Mapping[str, Any]
    delivery: str | None
    created_at: datetime
    failures: int
    claim: str

    @property
    def is_last_try(self) -> bool:
        return self.failures + 1 >= self.service.settings.job_attempts

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that commits only while this run holds the job."""
        with self.service.database.write() as session:
            self._check_claim(session, lock=True)
            yield session

    def check_claim(self) -> None:
        with self.service.database.read() as session:
            self._check_claim(session, lock=False)

    def _check_claim(self, session: Session, *, lock: bool) -> None:
        claim = sa.select(JobRow.claim).where(JobRow.id == self.id)
        if session.scalar(claim.with_for_update() if lock else claim) != self.claim:
            raise TakenOver


Handler = Callable[[Job], str]
"""Does the work, which may be repeated at any point, and returns a word for the outcome."""

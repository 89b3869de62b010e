"""GET /healthz says that the process answers; GET /readyz, that it can store a delivery."""

import secrets
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException

from edgetriage.limits import KB
from edgetriage.store.base import now
from edgetriage.store.database import Database
from edgetriage.store.tables.work import DeliveryRow

_TIMEOUT_SECONDS = 5
_SUCCESS_HOLDS_SECONDS = 1
_RECOVERY_BYTES = 128 * KB


class WriteProbe:
    """Finds out whether the database takes writes, by storing and deleting a delivery.

    A nearly full disk still takes a write that fits into pages which it already has. So once a
    write has failed, the database counts as back only when it takes one larger than any delivery.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "probe")
        self._lock = threading.Lock()
        self._attempt: Future[bool] | None = None
        self._succeeded_at: float | None = 0
        """None since a write has failed."""

    def note_failure(self) -> None:
        self._succeeded_at = None

    def is_writable(self) -> bool:
        """Callers share one attempt and its success, as anyone may ask, at any rate."""
        with self._lock:
            if time.monotonic() < (self._succeeded_at or 0) + _SUCCESS_HOLDS_SECONDS:
                return True
            if self._attempt is None or self._attempt.done():
                self._attempt = self._thread.submit(self._write)
            attempt = self._attempt
        try:
            return attempt.result(_TIMEOUT_SECONDS)
        except TimeoutError:
            return False

    def _write(self) -> bool:
        # Random text, which PostgreSQL cannot compress.
        padding = secrets.token_urlsafe(_RECOVERY_BYTES if self._succeeded_at is None else 1)
        row = DeliveryRow(guid=f"probe {secrets.token_hex()}", received_at=now(), event=padding)
        try:
            with self._database.write() as session:
                session.add(row)
                session.flush()
                session.delete(row)
        except sa.exc.SQLAlchemyError:
            self.note_failure()
            return False
        self._succeeded_at = time.monotonic()
        return True


def router(probe: WriteProbe) -> APIRouter:
    routes = APIRouter(include_in_schema=False)

    @routes.api_route("/healthz", methods=["GET", "HEAD"])
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @routes.api_route("/readyz", methods=["GET", "HEAD"])
    def readyz() -> dict[str, str]:
        if not probe.is_writable():
            raise HTTPException(503, "the database is not available")
        return {"status": "ok"}

    return routes

"""Stores deliveries from one thread, all that are waiting in one commit.

SQLite has one writer and no fair queue for it. In a burst, a commit for each delivery leaves some
of them waiting for seconds.
"""

import queue
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass

from edgetriage.github.webhook import Event
from edgetriage.service.context import Service
from edgetriage.service.deliveries.intake import take_deliveries
from edgetriage.store.database import UNAVAILABLE

_LARGEST_BATCH = 64


@dataclass(frozen=True)
class _PendingDelivery:
    guid: str
    event: Event
    stored: Future[str]


class Inbox:
    def __init__(self, service: Service) -> None:
        self._bot = service
        self._letters: queue.SimpleQueue[_PendingDelivery | None] = queue.SimpleQueue()

    def put(self, guid: str, event: Event) -> Future[str]:
        """The future has its result once the delivery is committed."""
        letter = _PendingDelivery(guid, event, Future())
        self._letters.put(letter)
        return letter.stored

    @contextmanager
    def open(self) -> Iterator[None]:
        threading.Thread(target=self._run, name="inbox", daemon=True).start()
        try:
            yield
        finally:
            self._letters.put(None)

    def _run(self) -> None:
        while True:
            batch = [self._letters.get()]
            while len(batch) < _LARGEST_BATCH and not self._letters.empty():
                batch.append(self._letters.get())
            wanted = [one for one in batch if one and one.stored.set_running_or_notify_cancel()]
            if wanted:
                self._store(wanted)
            if None in batch:
                return

    def _store(self, letters: list[_PendingDelivery]) -> None:
        if len(letters) > 1 and self._commit(letters) is None:
            return
        # One by one, so that a delivery which cannot be stored fails alone.
        error: Exception | None = None
        for letter in letters:
            if not isinstance(error, UNAVAILABLE):
                error = self._commit([letter])
            if error:
                letter.stored.set_exception(error)

    def _commit(self, letters: list[_PendingDelivery]) -> Exception | None:
        events = [(letter.guid, letter.event) for letter in letters]
        try:
            with self._bot.database.write() as session:
                results = take_deliveries(self._bot, session, events)
        except Exception as error:
            return error
        for letter, result in zip(letters, results, strict=True):
            letter.stored.set_result(result)
        return None

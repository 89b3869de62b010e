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


class DeliveryWriter:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._pending: queue.SimpleQueue[_PendingDelivery | None] = queue.SimpleQueue()

    def put(self, guid: str, event: Event) -> Future[str]:
        """Queues a delivery. The future has its result once the delivery is committed."""
        delivery = _PendingDelivery(guid, event, Future())
        self._pending.put(delivery)
        return delivery.stored

    @contextmanager
    def open(self) -> Iterator[None]:
        threading.Thread(target=self._run, name="deliveries", daemon=True).start()
        try:
            yield
        finally:
            self._pending.put(None)

    def _run(self) -> None:
        while True:
            batch = [self._pending.get()]
            while len(batch) < _LARGEST_BATCH and not self._pending.empty():
                batch.append(self._pending.get())
            deliveries = filter(None, batch)
            if wanted := [
                item for item in deliveries if item.stored.set_running_or_notify_cancel()
            ]:
                self._store(wanted)
            if None in batch:
                return

    def _store(self, deliveries: list[_PendingDelivery]) -> None:
        if len(deliveries) > 1 and self._commit(deliveries) is None:
            return
        # One by one, so that a delivery which cannot be stored fails alone.
        error: Exception | None = None
        for delivery in deliveries:
            if not isinstance(error, UNAVAILABLE):
                error = self._commit([delivery])
            if error:
                delivery.stored.set_exception(error)

    def _commit(self, deliveries: list[_PendingDelivery]) -> Exception | None:
        events = [(delivery.guid, delivery.event) for delivery in deliveries]
        try:
            with self._service.database.write() as session:
                results = take_deliveries(self._service, session, events)
        except Exception as error:
            return error
        for delivery, result in zip(deliveries, results, strict=True):
            delivery.stored.set_result(result)
        return None

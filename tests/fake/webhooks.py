"""Deliveries that come twice, never, out of order, or as a form."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from edgetriage.demo.fake.webhooks import FakeDelivery, Webhooks

_LATE_SECONDS = 0.3


class UnreliableWebhooks(Webhooks):
    def __init__(self, secret, seed):
        super().__init__(secret)
        self.form_encoded = False
        self._random = random.Random(seed)
        self._repeat = self._drop = self._reorder = 0.0
        self._late = []

    def disturb(self, repeat: float = 0.0, drop: float = 0.0, reorder: float = 0.0) -> None:
        """Sets the share of new events that come twice, never, or after later ones."""
        self._repeat, self._drop, self._reorder = repeat, drop, reorder

    @contextmanager
    def dropped(self) -> Iterator[None]:
        """Events in this block fail to arrive. They can be redelivered."""
        before, self._drop = self._drop, 1.0
        try:
            yield
        finally:
            self._drop = before

    def redeliver(self, delivery: FakeDelivery) -> None:
        self._enqueue(FakeDelivery(delivery.guid, delivery.event, delivery.payload, True))

    def send(self, event, payload):
        if event in self.events or event.startswith("installation"):
            super().send(event, payload)

    def headers(self, event, body, guid=None):
        form = {"Content-Type": "application/x-www-form-urlencoded"} if self.form_encoded else {}
        return super().headers(event, body, guid) | form

    def _body(self, delivery):
        body = super()._body(delivery)
        return urlencode({"payload": body}).encode() if self.form_encoded else body

    def _dispatch(self, delivery):
        drop, reorder, repeat = (self._random.random() for _ in range(3))
        if drop < self._drop or self.url is None:
            self._record(delivery)
            return
        if reorder < self._reorder:
            # A late delivery waits to be overtaken, but not for ever.
            self._unfinished += 1
            self._late.append(delivery)
            threading.Timer(_LATE_SECONDS, self._release_late).start()
        else:
            self._enqueue(delivery)
        if repeat < self._repeat:
            self.redeliver(delivery)

    def _enqueue(self, delivery):
        super()._enqueue(delivery)
        self._release_late()

    def _release_late(self):
        with self._changed:
            while self._late:
                self._waiting.put(self._late.pop())

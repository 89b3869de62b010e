"""Sends signed deliveries, once each as GitHub does, and keeps a record of every attempt."""

import hashlib
import hmac
import json
import random
import threading
import time
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode, urlsplit

_DEADLINE_SECONDS = 10
_LATE_SECONDS = 0.3


@dataclass(eq=False)
class FakeDelivery:
    guid: str
    event: str
    payload: dict[str, Any] = field(repr=False)
    redelivery: bool = False
    id: int = 0
    status_code: int = 0
    """0 when no answer came."""
    seconds: float = 0.0
    delivered_at: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def action(self) -> str | None:
        return self.payload.get("action")

    @property
    def ok(self) -> bool:
        return 200 <= self.status_code < 300


class Webhooks:
    def __init__(self, secret: str, seed: int) -> None:
        self.url: str | None = None
        self.secret = secret
        self.form_encoded = False
        self.events = {"issues", "issue_comment"}
        """What the App subscribes to. Installation events always arrive."""
        self.deliveries: list[FakeDelivery] = []
        """Finished attempts, oldest first."""
        self._random = random.Random(seed)
        self._repeat = self._drop = self._reorder = 0.0
        self._waiting: deque[FakeDelivery] = deque()
        self._late: list[FakeDelivery] = []
        self._unfinished = 0
        self._stopped = False
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def send(self, event: str, payload: dict[str, Any]) -> None:
        if event not in self.events and not event.startswith("installation"):
            return
        delivery = FakeDelivery(str(uuid.uuid4()), event, payload)
        with self._changed:
            drop, reorder, repeat = (self._random.random() for _ in range(3))
            if drop < self._drop or self.url is None:
                self._record(delivery)
                return
            self._enqueue(delivery, late=reorder < self._reorder)
            if repeat < self._repeat:
                self.redeliver(delivery)

    def redeliver(self, delivery: FakeDelivery) -> None:
        self._enqueue(FakeDelivery(delivery.guid, delivery.event, delivery.payload, True))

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

    def flush(self, timeout: float = 300) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not self._unfinished, timeout):
                raise TimeoutError(f"{self._unfinished} deliveries are still waiting")

    def headers(self, event: str, body: bytes, guid: str | None = None) -> dict[str, str]:
        digest = hmac.new(self.secret.encode(), body, hashlib.sha256).hexdigest()
        kind = "x-www-form-urlencoded" if self.form_encoded else "json"
        return {
            "Content-Type": f"application/{kind}",
            "User-Agent": "GitHub-Hookshot/stand-in",
            "X-GitHub-Event": event,
            "X-GitHub-Delivery": guid or str(uuid.uuid4()),
            "X-Hub-Signature-256": f"sha256={digest}",
        }

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify_all()

    def _enqueue(self, delivery: FakeDelivery, late: bool = False) -> None:
        with self._changed:
            self._unfinished += 1
            if late:
                self._late.append(delivery)
            else:
                self._waiting.extend([delivery, *reversed(self._late)])
                self._late.clear()
            self._changed.notify_all()

    def _next(self) -> FakeDelivery | None:
        with self._changed:
            while not self._waiting and not self._stopped:
                # A late delivery waits to be overtaken, but not for ever.
                if not self._changed.wait(_LATE_SECONDS if self._late else None) and self._late:
                    self._waiting.extend(reversed(self._late))
                    self._late.clear()
            return None if self._stopped else self._waiting.popleft()

    def _work(self) -> None:
        while delivery := self._next():
            started = time.monotonic()
            with suppress(OSError, HTTPException):
                delivery.status_code = self._post(delivery, self.url) if self.url else 0
            delivery.seconds = time.monotonic() - started
            with self._changed:
                self._record(delivery)
                self._unfinished -= 1
                self._changed.notify_all()

    def _record(self, delivery: FakeDelivery) -> None:
        delivery.id, delivery.delivered_at = len(self.deliveries) + 1, datetime.now(UTC)
        self.deliveries.append(delivery)

    def _post(self, delivery: FakeDelivery, url: str) -> int:
        text = json.dumps(delivery.payload)
        body = (urlencode({"payload": text}) if self.form_encoded else text).encode()
        headers = self.headers(delivery.event, body, delivery.guid)
        target = urlsplit(url)
        with closing(HTTPConnection(target.netloc, timeout=_DEADLINE_SECONDS)) as connection:
            connection.request("POST", target.path, body, headers)
            response = connection.getresponse()
            response.read()
            return response.status

"""Sends signed deliveries, once each as GitHub does, and keeps a record of every attempt."""

import hashlib
import hmac
import json
import threading
import time
import uuid
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.client import HTTPConnection, HTTPException
from queue import SimpleQueue
from typing import Any
from urllib.parse import urlsplit

_DEADLINE_SECONDS = 10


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
    def __init__(self, secret: str) -> None:
        self.url: str | None = None
        self.secret = secret
        self.events = {"issues", "issue_comment", "repository"}
        """What the App subscribes to. Installation events always arrive."""
        self.deliveries: list[FakeDelivery] = []
        """Finished attempts, oldest first."""
        self._waiting: SimpleQueue[FakeDelivery | None] = SimpleQueue()
        self._unfinished = 0
        self._stopped = False
        self._changed = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def send(self, event: str, payload: dict[str, Any]) -> None:
        with self._changed:
            self._dispatch(FakeDelivery(str(uuid.uuid4()), event, payload))

    def flush(self, timeout: float = 300) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not self._unfinished, timeout):
                raise TimeoutError(f"{self._unfinished} deliveries are still waiting")

    def headers(self, event: str, body: bytes, guid: str | None = None) -> dict[str, str]:
        digest = hmac.new(self.secret.encode(), body, hashlib.sha256).hexdigest()
        return {
            "Content-Type": "application/json",
            "User-Agent": "GitHub-Hookshot/stand-in",
            "X-GitHub-Event": event,
            "X-GitHub-Delivery": guid or str(uuid.uuid4()),
            "X-Hub-Signature-256": f"sha256={digest}",
        }

    def stop(self) -> None:
        self._stopped = True
        self._waiting.put(None)

    def _dispatch(self, delivery: FakeDelivery) -> None:
        (self._enqueue if self.url else self._record)(delivery)

    def _enqueue(self, delivery: FakeDelivery) -> None:
        with self._changed:
            self._unfinished += 1
            self._waiting.put(delivery)

    def _work(self) -> None:
        while (delivery := self._waiting.get()) and not self._stopped:
            started = time.monotonic()
            with suppress(OSError, HTTPException):
                delivery.status_code = self._post(delivery, self.url) if self.url else 0
            delivery.seconds = time.monotonic() - started
            with self._changed:
                self._record(delivery)
                self._unfinished -= 1
                self._changed.notify_all()

    def _body(self, delivery: FakeDelivery) -> bytes:
        return json.dumps(delivery.payload).encode()

    def _record(self, delivery: FakeDelivery) -> None:
        delivery.id, delivery.delivered_at = len(self.deliveries) + 1, datetime.now(UTC)
        self.deliveries.append(delivery)

    def _post(self, delivery: FakeDelivery, url: str) -> int:
        body = self._body(delivery)
        headers = self.headers(delivery.event, body, delivery.guid)
        target = urlsplit(url)
        with closing(HTTPConnection(target.netloc, timeout=_DEADLINE_SECONDS)) as connection:
            connection.request("POST", target.path, body, headers)
            response = connection.getresponse()
            response.read()
            return response.status

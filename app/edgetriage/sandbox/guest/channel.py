"""Sends and receives lines of JSON between the guest and the host."""

import json
import os
from typing import Any


class Channel:
    def __init__(self) -> None:
        """Takes over standard input and output, so that a `print` goes to the log."""
        # Unbuffered, because a parent and its forked child take turns to read.
        self._requests = os.fdopen(os.dup(0), "rb", buffering=0)
        self._events = os.fdopen(os.dup(1), "w")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def send(self, event: str, **facts: Any) -> None:
        print(json.dumps({"event": event, **facts}), file=self._events, flush=True)

    def receive(self) -> dict[str, Any]:
        line = self._requests.readline()
        if not line:
            os._exit(0)
        request: dict[str, Any] = json.loads(line)
        return request

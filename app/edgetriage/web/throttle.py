"""Limits how many wrong dashboard tokens one client may try."""

import hashlib
import ipaddress
import math
import threading
import time
from collections import OrderedDict

from fastapi import HTTPException

MAX_GUESSES = 10
WINDOW_SECONDS = 900

_MAX_CLIENTS = 10_000


class GuessThrottle:
    """Counts distinct wrong tokens, so that a script with a stale token locks nobody out."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._guesses: OrderedDict[str, dict[bytes, float]] = OrderedDict()

    def record(self, address: str, token: bytes, *, is_right: bool) -> None:
        """Raises 429 while the client is over the limit, even for the right token."""
        client, moment = _network_of(address), time.monotonic()
        with self._lock:
            earlier = self._guesses.pop(client, {})
            guesses = {guess: at for guess, at in earlier.items() if moment - at < WINDOW_SECONDS}
            is_blocked = len(guesses) >= MAX_GUESSES
            if not is_blocked and not is_right:
                guesses.setdefault(hashlib.sha256(token).digest(), moment)
            if guesses:
                self._guesses[client] = guesses
            if len(self._guesses) > _MAX_CLIENTS:
                self._guesses.popitem(last=False)
        if is_blocked:
            wait = math.ceil(min(guesses.values()) + WINDOW_SECONDS - moment)
            cause = f"too many wrong tokens: try again in {math.ceil(wait / 60)} min"
            raise HTTPException(429, cause, {"Retry-After": str(wait)})


def _network_of(address: str) -> str:
    """The /64 of an IPv6 address, all of which one client holds. Any other address as it is."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))

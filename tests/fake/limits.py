"""Rate limits, counted for each installation or user."""

import math
import time
from collections import defaultdict

from edgetriage.demo.fake.server import EarlyResponse, FakeRequest

_HOUR = 3600
_REPORTED_LIMIT = 5000


def _headers(limit: int, remaining: int, reset: float) -> dict[str, str]:
    return {
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(remaining),
        "X-RateLimit-Reset": str(math.ceil(reset)),
        "X-RateLimit-Resource": "core",
    }


def primary_limit(status: int, limit: int, reset: float) -> EarlyResponse:
    return EarlyResponse(
        status, "API rate limit exceeded for this client.", _headers(limit, 0, reset)
    )


def secondary_limit(status: int, wait: float) -> EarlyResponse:
    message = "You have exceeded a secondary rate limit."
    return EarlyResponse(status, message, {"Retry-After": str(math.ceil(wait))})


class FakeRateLimits:
    """A limit of None is not enforced. GitHub's own are 5000, 80 and 500."""

    def __init__(self) -> None:
        self.requests_per_hour: int | None = None
        self.writes_per_minute: int | None = None
        self.writes_per_hour: int | None = None
        self._used: dict[tuple[object, float], int] = defaultdict(int)
        self._writes: dict[object, list[float]] = defaultdict(list)
        self._started = time.time()

    def charge(self, payer: object, request: FakeRequest) -> dict[str, str]:
        """Counts a request, and gives the headers that tell what is left."""
        now = time.time()
        reset = self._started + ((now - self._started) // _HOUR + 1) * _HOUR
        limit = _REPORTED_LIMIT if self.requests_per_hour is None else self.requests_per_hour
        if request.path != "/rate_limit":
            if self.requests_per_hour is not None and self._used[payer, reset] >= limit:
                raise primary_limit(403, limit, reset)
            self._used[payer, reset] += 1
        if request.method != "GET":
            self._charge_write(self._writes[payer], now)
        least = 1 if self.requests_per_hour is None else 0
        return _headers(limit, max(limit - self._used[payer, reset], least), reset)

    def _charge_write(self, earlier: list[float], now: float) -> None:
        for most, window in ((self.writes_per_minute, 60), (self.writes_per_hour, _HOUR)):
            if most and len(earlier) >= most and earlier[-most] > now - window:
                raise secondary_limit(403, earlier[-most] + window - now)
        earlier.append(now)

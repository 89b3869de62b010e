"""Repeats work that failed for a passing reason, where there is no queue to do that."""

import time
from collections.abc import Callable
from typing import TypeVar

from edgetriage.github.errors import RateLimited, Transient

T = TypeVar("T")

TRIES = 4


def with_retries(
    work: Callable[[], T], first_delay: float, wait_out: Callable[[RateLimited], None]
) -> T:
    """Calls `work` until it returns, with growing pauses, or raises its fourth Transient.

    A rate limit is no failure: `wait_out` sleeps until it ends, or raises. A failed write may have
    taken effect, so work that writes must read first.
    """
    failures = 0
    while True:
        try:
            return work()
        except RateLimited as error:
            wait_out(error)
        except Transient:
            failures += 1
            if failures == TRIES:
                raise
            time.sleep(first_delay * 3 ** (failures - 1))

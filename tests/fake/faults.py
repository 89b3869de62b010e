"""The ways in which GitHub fails, on demand or at seeded random."""

import random
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from edgetriage.demo.fake.server import FakeRequest, FakeResponse
from tests.fake.limits import primary_limit, secondary_limit

KINDS = (
    "502-before",
    "502-after",
    "403",
    "404",
    "timeout",
    "timeout-after",
    "disconnect",
    "primary-403",
    "primary-429",
    "secondary-403",
    "secondary-429",
)


@dataclass
class Gate:
    reached: threading.Event = field(default_factory=threading.Event)
    opened: threading.Event = field(default_factory=threading.Event)


@dataclass
class _Rule:
    effect: str | Gate
    method: str | None
    path: str
    times: int


class Faults:
    """A fault named "-after" strikes once the request has taken effect; the others, before."""

    def __init__(self, seed: int) -> None:
        self.latency = 0.0
        self.stall = 20.0
        """How long a timeout hangs before the connection is closed."""
        self.retry_after = 1
        self.struck: list[str] = []
        self._random = random.Random(seed)
        self._chances: dict[str, float] = {}
        self._rules: list[_Rule] = []
        self._lock = threading.Lock()
        self._stopped = threading.Event()

    def inject(self, kind: str, method: str | None = None, path: str = "", times: int = 1) -> None:
        """Fails the next requests whose path has a match for the pattern `path`."""
        self._rules.append(_Rule(_known(kind), method, path, times))

    def randomly(self, chances: Mapping[str, float]) -> None:
        """Gives each API request a chance of each kind of fault."""
        self._chances = {_known(kind): chance for kind, chance in chances.items()}

    @contextmanager
    def holding(self, method: str, path: str) -> Iterator[Gate]:
        """The next such request waits, without effect, until the block ends."""
        gate = Gate()
        self._rules.append(_Rule(gate, method, path, 1))
        try:
            yield gate
        finally:
            gate.opened.set()

    def clear(self) -> None:
        self.latency, self._chances, self._rules = 0.0, {}, []

    def stop(self) -> None:
        self._stopped.set()

    def around(
        self, request: FakeRequest, serve: Callable[[], FakeResponse]
    ) -> FakeResponse | None:
        self._stopped.wait(self.latency)
        effect = self._choose(request)
        if isinstance(effect, Gate):
            effect.reached.set()
            effect.opened.wait()
        if not isinstance(effect, str):
            return serve()
        self.struck.append(effect)
        kind, _, detail = effect.partition("-")
        if detail == "after":
            serve()
        if kind == "502":
            return FakeResponse(502, b"<h1>502 Bad Gateway</h1>", {"Content-Type": "text/html"})
        if kind in ("403", "404"):
            return FakeResponse(int(kind), b"Not today")
        if kind == "primary":
            return primary_limit(int(detail), 5000, time.time() + self.retry_after).response
        if kind == "secondary":
            return secondary_limit(int(detail), self.retry_after).response
        if kind == "timeout":
            self._stopped.wait(self.stall)
        return None

    def _choose(self, request: FakeRequest) -> str | Gate | None:
        with self._lock:
            for rule in self._rules:
                wanted = rule.times and rule.method in (None, request.method)
                if wanted and re.search(rule.path, request.path):
                    rule.times -= 1
                    return rule.effect
            if request.kind == "file":
                return None
            draw = self._random.random()
            for kind, chance in self._chances.items():
                if (draw := draw - chance) < 0:
                    return kind
            return None


def _known(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"no such fault: {kind}; there are {', '.join(KINDS)}")
    return kind

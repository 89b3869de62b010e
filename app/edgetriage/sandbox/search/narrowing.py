"""Narrows a list of operators to the fewest that still fail, in few tries."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

Operators = tuple[int, ...]

# Leaving operators out one at a time costs a try for each.
_MOST_TO_THIN = 12


class Narrowing:
    """`fails` tries some operators. It may raise, and `smallest` then says how far this got."""

    def __init__(self, count: int, fails: Callable[[Operators], bool]) -> None:
        self._all = tuple(range(count))
        self._fails = cache(fails)
        self.smallest: Operators | None = None
        """The fewest operators that were seen to fail."""

    def run(self) -> Operators | None:
        """The culprits, or None if the graph does not fail once it is taken out of the script."""
        guess = self._all
        while len(guess) > 1:
            # Where one half passes, the other is taken to fail, which saves half the tries.
            first, second = _halves(guess)
            guess = first if self._check(first) else second
        if not (guess and (self._check(guess) or self.smallest or self._check(self._all))):
            return None
        while (
            self.smallest
            and len(self.smallest) > 1
            and any(map(self._check, _halves(self.smallest)))
        ):
            pass
        self._trim_ends()
        self._thin()
        return self.smallest

    def _trim_ends(self) -> None:
        """For a fault that needs operators on both sides of the middle, such as a fused pair."""
        span = self.smallest or ()
        bisect_left(range(1, len(span)), True, key=lambda start: not self._check(span[start:]))
        span = self.smallest or ()
        bisect_left(range(1, len(span)), True, key=lambda end: self._check(span[:end]))

    def _thin(self) -> None:
        span = self.smallest or ()
        for unneeded in span[1:-1] if len(span) <= _MOST_TO_THIN else ():
            self._check(tuple(index for index in self.smallest or () if index != unneeded))

    def _check(self, operators: Operators) -> bool:
        fails = self._fails(operators)
        if fails and (self.smallest is None or len(operators) < len(self.smallest)):
            self.smallest = operators
        return fails


def _halves(operators: Operators) -> tuple[Operators, Operators]:
    middle = len(operators) // 2
    return operators[:middle], operators[middle:]

"""Compiles a pack's patterns with RE2, which matches in linear time whatever the input."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import re2

from edgetriage.limits import MB

_SPACES = re.compile(r"(\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]])*\])| +(?!\{)([?*+]?)")
_CAPTURE = re.compile(r"\(\?P?<(\w+)>")


class BadPattern(ValueError):
    pass


def _options() -> Any:
    options = re2.Options()
    # Bytes, not characters: the automaton is far smaller, and UTF-8 literals still match.
    options.encoding = re2.Options.Encoding.LATIN1
    options.max_mem = 64 * MB
    options.log_errors = False
    return options


def expand(pattern: str) -> str:
    """The plain RE2 form of a pattern, in which a space stands for any run of white space."""
    return _SPACES.sub(
        lambda part: part[1] or (r"\s*" if part[2] in ("?", "*") else r"\s+"), pattern
    )


def capture_names(pattern: str) -> list[str]:
    return _CAPTURE.findall(pattern)


@cache
def compiled(pattern: str) -> Any:
    try:
        return re2.compile(expand(pattern).encode(), _options())
    except re2.error as error:
        reason = error.args[0]
        raise BadPattern(
            reason.decode(errors="replace") if isinstance(reason, bytes) else reason
        ) from error


def matches(pattern: str, text: str) -> bool:
    return compiled(pattern).search(text.encode(errors="replace")) is not None


class PatternSet:
    """Tells in one pass which of many patterns occur in a text."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns
        self._set = re2.Set.SearchSet(_options())
        for pattern in patterns:
            self._set.Add(expand(pattern).encode())
        self._set.Compile()

    def found_in(self, data: bytes) -> list[str]:
        return [self._patterns[index] for index in sorted(self._set.Match(data) or ())]


@lru_cache(maxsize=8)
def pattern_set(patterns: tuple[str, ...]) -> PatternSet:
    return PatternSet(patterns)

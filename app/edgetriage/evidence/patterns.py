"""Compiles a pack's patterns with RE2, which matches in linear time whatever the input."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import re2

from edgetriage.limits import MB

# An escape or a character class, which is kept, or else a run of spaces with its quantifier.
_SPACES = re.compile(r"(\\.|\[\^?\]?(?:\\.|\[:\w+:\]|[^\]])*\])| +(?!\{)([?*+]?)")
_NOTHING = r"[^\x00-\xff]"
_CAPTURE = re.compile(r"\(\?P?<(\w+)>")


class BadPattern(ValueError):
    """RE2 refuses a pattern. The message is RE2's."""


@cache
def _options() -> Any:
    options = re2.Options()
    # Bytes, not characters: the automaton is far smaller, and UTF-8 literals still match.
    options.encoding = re2.Options.Encoding.LATIN1
    options.max_mem = 64 * MB
    options.log_errors = False
    return options


def expand(pattern: str) -> str:
    """Translate a pattern to plain RE2. In a pattern, a space stands for any run of white space."""
    if " " not in pattern:
        return pattern
    return _SPACES.sub(
        lambda part: part[1] or (r"\s*" if part[2] in ("?", "*") else r"\s+"), pattern
    )


def any_of(patterns: Iterable[str]) -> str:
    return "|".join(f"(?:{pattern})" for pattern in patterns) or _NOTHING


def capture_names(pattern: str) -> list[str]:
    return _CAPTURE.findall(pattern)


@cache
def compiled(pattern: str) -> Any:
    try:
        return re2.compile(expand(pattern).encode(), _options())
    except re2.error as error:
        raise BadPattern(text_of(error.args[0])) from error


def text_of(data: bytes | str) -> str:
    return data if isinstance(data, str) else data.decode(errors="replace")


def matches(pattern: str, text: str) -> bool:
    return compiled(pattern).search(text.encode(errors="replace")) is not None


class PatternSet:
    """Tells in one pass which of many patterns occur in a text."""

    def __init__(self, patterns: Sequence[str], at_start: bool = False) -> None:
        self._patterns = patterns
        self._set = (re2.Set.MatchSet if at_start else re2.Set.SearchSet)(_options())
        for pattern in patterns:
            self._set.Add(expand(pattern).encode())
        self._set.Compile()

    def found_in(self, data: bytes) -> list[str]:
        return [self._patterns[index] for index in sorted(self._set.Match(data) or ())]


@lru_cache(maxsize=8)
def pattern_set(patterns: tuple[str, ...], at_start: bool = False) -> PatternSet:
    return PatternSet(patterns, at_start)

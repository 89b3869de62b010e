"""Finds words of which a text must hold one for a pattern to match it.

Compiling all the patterns takes longer than diagnosing a short report, and these words rule out
nearly all of them. They are in small letters, with single spaces.
"""

import re
import warnings
from collections.abc import Iterable
from typing import Any

from edgetriage.evidence.patterns import expand

# RE2 does not show what it has parsed. Python's parser reads the same, apart from these forms.
_parser: Any = re._parser  # type: ignore[attr-defined]
_ONLY_IN_RE2 = ("[:", "{,")
_WHITE_SPACE = (_parser.IN, [(_parser.CATEGORY, _parser.CATEGORY_SPACE)])
_MOST_SPELLINGS = 16


def required_literals(pattern: str) -> list[str]:
    """Return the words. Where none is known, that is the empty one, which every text holds."""
    plain = expand(pattern)
    if any(form in plain for form in _ONLY_IN_RE2):
        return [""]
    try:
        with warnings.catch_warnings(action="ignore"):
            return sorted(_required(_parser.parse(plain)))
    except re.error:
        return [""]


def _required(parts: Iterable[Any]) -> set[str]:
    """Of the stretches that a sequence of parts must match, choose the one of longest words."""
    choices, stretch = [], {""}
    for kind, value in parts:
        spellings = _spellings(kind, value)
        if joined := _joined(stretch, spellings):
            stretch = joined
            continue
        choices.append(stretch)
        stretch = spellings or {""}
        if kind is _parser.SUBPATTERN:
            choices.append(_required(value[-1]))
        elif kind is _parser.BRANCH:
            choices.append({word for branch in value[1] for word in _required(branch)})
        elif kind in (_parser.MAX_REPEAT, _parser.MIN_REPEAT) and value[0] > 0:
            choices.append(_required(value[-1]))
    spaced = ({" ".join(word.split()) for word in choice} for choice in (*choices, stretch))
    return max(spaced, key=lambda choice: (min(map(len, choice)), -len(choice)))


def _spellings(kind: Any, value: Any) -> set[str]:
    """Return all that one part can match, or nothing if that is much or unknown."""
    if kind is _parser.LITERAL and chr(value).isascii():
        return {chr(value).lower()}
    if kind is _parser.AT:
        return {""}
    if kind is _parser.SUBPATTERN:
        return _in_sequence(value[-1])
    if kind is _parser.BRANCH or kind is _parser.IN:
        branches = value[1] if kind is _parser.BRANCH else [[item] for item in value]
        each = [_in_sequence(branch) for branch in branches]
        return set().union(*each) if all(each) else set()
    if kind is _parser.MAX_REPEAT and value[0] > 0 and list(value[-1]) == [_WHITE_SPACE]:
        return {" "}
    if kind is _parser.MAX_REPEAT and value[:2] == (0, 1) and (once := _in_sequence(value[-1])):
        return once | {""}
    return set()


def _in_sequence(parts: Iterable[Any]) -> set[str]:
    spellings = {""}
    for kind, value in parts:
        spellings = _joined(spellings, _spellings(kind, value))
    return spellings


def _joined(starts: set[str], ends: set[str]) -> set[str]:
    if len(starts) * len(ends) > _MOST_SPELLINGS:
        return set()
    return {start + end for start in starts for end in ends}

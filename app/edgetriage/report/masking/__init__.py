"""Masks secrets, e-mail addresses and account names before anything is stored or quoted."""

from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from edgetriage.report.masking import commands, named, people, tokens
from edgetriage.report.masking.rule import MASK, Rule
from edgetriage.report.normalising import normalise_post
from edgetriage.report.regex import regex
from edgetriage.report.thread import MARKER_PREFIX

__all__ = ["MASK", "MASKING_VERSION", "map_strings", "mask", "mask_post"]

# Raise this when the rules find more. Every store then masks its text again when it is opened.
MASKING_VERSION = 2

_RULES = (*tokens.RULES, *commands.RULES, *named.RULES, tokens.RANDOM_WORDS, *people.RULES)
_HINTS = frozenset(hint for rule in _RULES for hint in rule.hints)
# The digests in our own marker look like secrets, and are none.
_MARKER = regex(rf"({MARKER_PREFIX} (?:answer|reply) \S+ [0-9a-f]{{12}} [^\n<>]{{0,8000}}?-->)")


def mask(text: str) -> str:
    """The text without tokens, keys, passwords and account names. Line numbers are kept."""
    parts = _MARKER.split(text)
    parts[::2] = map(_apply_rules, parts[::2])
    return "".join(parts)


def _apply_rules(text: str) -> str:
    for rule in _rules_for(frozenset(filter(text.lower().__contains__, _HINTS))):
        text = rule.apply(text)
    return text


@lru_cache(maxsize=256)
def _rules_for(hints: frozenset[str]) -> list[Rule]:
    return [rule for rule in _RULES if not hints.isdisjoint(rule.hints)]


def map_strings(change: Callable[[str], str], value: Any) -> Any:
    """Applies a function such as `mask` to every string in a JSON value, keys included."""
    if isinstance(value, dict):
        return {change(key): map_strings(change, item) for key, item in value.items()}
    if isinstance(value, list):
        return [map_strings(change, item) for item in value]
    return change(value) if isinstance(value, str) else value


def mask_post(text: str) -> str:
    """Masks a post and keeps its Markdown, except in lines where markup had hidden a secret."""
    text = mask(text)
    plain = normalise_post(text)
    if (masked := mask(plain)) == plain:
        return text
    lines, is_replaced = [], False
    for written, seen, safe in zip_longest(*(t.split("\n") for t in (text, plain, masked))):
        # The end of a line that a terminal had wrapped is now part of the line before.
        is_replaced = seen != safe or (is_replaced and not seen)
        lines.append((safe if is_replaced else written) or "")
    return "\n".join(lines)

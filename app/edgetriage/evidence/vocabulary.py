"""What the packs want found. No project's error text lives in this package."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Vocabulary:
    patterns: tuple[str, ...]
    flags: frozenset[str]
    """Those of the patterns for which the first few matches say it all."""
    runtime_lines: str
    harmless: str
    mentions: str

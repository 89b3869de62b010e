"""Shows what a person changed in a draft, word by word."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal

Piece = tuple[Literal["kept", "removed", "added"], str]

_WORD_OR_SPACE = re.compile(r"\s+|\S+")
# Comparing words takes quadratic time, and shows little in a paragraph that was written anew.
_MOST_WORDS = 2000
_LEAST_ALIKE = 0.6


def changes(draft: str, text: str) -> list[list[Piece]]:
    """Each run of lines that differs, as the pieces that were kept, removed and added."""
    old, new = ([line for line in one.split("\n") if line.strip()] for one in (draft, text))
    return [
        list(_pieces("\n".join(old[start:end]), "\n".join(new[new_start:new_end])))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]


def _pieces(before: str, after: str) -> Iterator[Piece]:
    old, new = _WORD_OR_SPACE.findall(before), _WORD_OR_SPACE.findall(after)
    words = SequenceMatcher(str.isspace, old, new, autojunk=False)
    if len(old) + len(new) > _MOST_WORDS or words.ratio() < _LEAST_ALIKE:
        old, new = [before], [after]
        words.set_seqs(old, new)
    for kind, start, end, new_start, new_end in words.get_opcodes():
        if gone := "".join(old[start:end]):
            yield ("kept" if kind == "equal" else "removed"), gone
        if kind != "equal" and (added := "".join(new[new_start:new_end])):
            yield "added", added

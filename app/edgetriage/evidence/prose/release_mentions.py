"""Finds the releases that a reporter's sentences name, and whether each worked or failed.

A report of a regression names two, often one as a bare number. So each number is read with its
clause: the word before it says whose release it is, and the clause's verdict says how it went.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from edgetriage.report.regex import regex

_NUMBER = regex(
    r"(?<![\w.])v?(?P<number>\d{1,2}\.\d{1,3}(?:\.\d{1,3})?(?:(?:a|rc|\.?dev)\d+)?(?:\+\w+)?)(?:\.x)?"
    r"(?!\w|\.\d|%| ?(?:[mµ]?s|sec\w*|[KMG]i?B|tok\w*)\b)"
)
_WORKED = (
    r"work(?:s|ed|ing)?|fine|ok(?:ay)?|good|pass(?:es|ed|ing)?|succe(?:ed|ss)\w*|correct(?:ly)?"
    r"|properly|fixe[sd]|(?:re)?solve[sd]|used to|unaffected|matches|disappears"
    r"|(?:go|goes|went) away"
)
_FAILED = (
    r"fail\w*|crash\w*|br(?:eaks?|oken?)|errors?|regress\w*|bad|wrong|incorrect\w*|bug|issues?"
    r"|problems?|segfaults?|aborts?|hangs?|throws?|raises?|nans?|garbage|slower|happens?|occurs?"
    r"|reproduc\w+|affected"
)
_VERDICT = regex(
    rf"(?P<denied>(?:\b(?:not|no|never|without|stopped|cannot)|n['\u2019]t)(?: [a-z]+){{0,2}}? )?"
    rf"(?:\b(?P<worked>{_WORKED})\b|\b(?:{_FAILED})\b|(?P<tick>[✅✔✓])|[❌✗✘])",
    re.IGNORECASE,
)
_DENIAL = regex(r"(?i)\bnot\b|n['\u2019]t\b|\bunlike\b")
# A release that the reporter only hopes for, or has not run.
_UNTRIED = regex(r"(?i)\b(?:will|would|should|might|yet|ha(?:ve|s)(?: not|n['\u2019]t))\b")
_SENTENCE_END = regex(r"[.!?;] ")
_CLAUSE_END = regex(r", |[()]| - |\b(?:but|whereas|while|however|until|and|or)\b", re.IGNORECASE)
# After one of these, a number has no owner of its own, and is that of the number before it.
_NO_OWNER = regex(
    rf"(?i)in|on|with|to|from|since|under|until|between|than|vs|and|or|but|while|whereas|however"
    rf"|unlike|the|is|was|now|for|of|after|before|using|tried|last|first|{_WORKED}|{_FAILED}"
)
_WORD_BEFORE = regex(
    r"(?i)(?P<word>[a-z][\w.-]*?)?(?:[ /]?\b(?:version|release|tag|wheel)s?)?[ `*=:@/-]*$"
)
_LONGEST_OWNER = 60
_MOVE_FROM = regex(r"(?i)\b(?:from|between)\b(?: [\w-]+)?\W*$")
_MOVE_TO = regex(r"(?i)\W*(?:(?P<arrow>-+>|=>|→)|to\b|and\b)(?: [\w-]+)?\W*")


class ReleaseMention(NamedTuple):
    number: str
    worked: bool | None = None
    """None where the sentence does not say."""
    start: int = 0
    end: int = 0

    @property
    def parts(self) -> tuple[int, ...]:
        return release_parts(self.number)


def release_parts(number: str) -> tuple[int, ...]:
    """(1, 0, 1) for `1.0.1+cpu`."""
    digits = re.match(r"\d{1,9}(?:\.\d{1,9})*", number)
    return tuple(map(int, digits[0].split("."))) if digits else ()


def releases_in(line: str, is_project: Callable[[str], bool]) -> Iterator[ReleaseMention]:
    """Yield the numbers in a line that are the project's, or that have no other owner.

    `is_project` tells whether a text ends with the project's name and a version.
    """
    is_ours = True
    for sentence in _SENTENCE_END.split(line):
        for mention in _with_moves(sentence, list(_judged(sentence))):
            before = sentence[: mention.start][-_LONGEST_OWNER:]
            owner = (found["word"] or "") if (found := _WORD_BEFORE.search(before)) else ""
            if owner and not _NO_OWNER.fullmatch(owner):
                is_ours = is_project(before + sentence[mention.start : mention.end])
            if is_ours:
                yield mention


def _judged(sentence: str) -> Iterator[ReleaseMention]:
    """Give each number its clause's verdict or, where that has none, a neighbour's."""
    cuts = [0, *(cut.start() for cut in _CLAUSE_END.finditer(sentence)), len(sentence)]
    clauses = [
        (start, end, list(_NUMBER.finditer(sentence, start, end)), _verdicts(sentence, start, end))
        for start, end in pairwise(cuts)
    ]
    last: bool | None = None
    for at, (start, end, numbers, verdicts) in enumerate(clauses):
        borrowed = None
        if numbers and not verdicts:
            text = sentence[start:end]
            following = next((later for later in clauses[at + 1 :] if later[2] or later[3]), None)
            if last is not None and _DENIAL.search(text):  # "but not in 1.1"
                borrowed = not last
            elif following and not following[2]:  # "With 1.0, it works"
                borrowed = following[3][0][1]
            elif text.lower().startswith(("and", "or", ",")) and len(text.split()) <= 3:  # a list
                borrowed = last
        for number in () if _UNTRIED.search(sentence, start, end) else numbers:
            earlier = [worked for place, worked in verdicts if place < number.start()]
            later = [worked for place, worked in verdicts if place > number.start()]
            # "works in A fails in B" puts each verdict first, and "A works B fails" puts it last.
            is_verdict_first = bool(verdicts) and verdicts[0][0] < numbers[0].start()
            own = earlier[-1:] if is_verdict_first else later[:1] or earlier[-1:]
            yield ReleaseMention(number["number"], own[0] if own else borrowed, *number.span())
        last = verdicts[-1][1] if verdicts else borrowed if numbers else last


def _verdicts(sentence: str, start: int, end: int) -> list[tuple[int, bool]]:
    """Where each word of success or failure stands, and whether it means success."""
    return [
        (found.start(), bool(found["worked"] or found["tick"]) != bool(found["denied"]))
        for found in _VERDICT.finditer(sentence, start, end)
    ]


def _with_moves(sentence: str, mentions: list[ReleaseMention]) -> list[ReleaseMention]:
    """In "from A to B", the verdict is about B, and A went the other way."""
    for at, (left, reached) in enumerate(pairwise(list(mentions))):
        move = _MOVE_TO.fullmatch(sentence, left.end, reached.start)
        if move and (move["arrow"] or _MOVE_FROM.search(sentence[: left.start][-_LONGEST_OWNER:])):
            # With no verdict, the newer one is taken to fail, as people move back to escape a bug.
            worked = reached.parts < left.parts if reached.worked is None else reached.worked
            mentions[at : at + 2] = (
                left._replace(worked=not worked),
                reached._replace(worked=worked),
            )
    return mentions

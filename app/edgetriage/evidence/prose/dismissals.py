"""Recognises errors and platforms that a report names, but does not complain of."""

import re

from edgetriage.report.regex import regex

_SOLVED = r"(?:fixed|solved|resolved|worked around|got(?:ten)? (?:past|rid of|around))"
_WE = r"(?:I|we)(?:'ve| have| had| already| first| then| finally| just)*"
# "I fixed X". The message must be the very object of the verb; a pattern may match only its middle.
_SOLVED_BEFORE = regex(
    rf"(?:(?<!thought )\b{_WE} {_SOLVED}|\bafter (?:fixing|solving|resolving))"
    r"""(?: (?:the|this|that|error|message|issue):?)* (?:[`"'][^`"]*)?$""",
    re.IGNORECASE,
)
# "X, which I fixed", "X went away", "X, which is right"
_SOLVED_AFTER = regex(
    r"""(?:[^`"]*[`"]|[.']*)(?: error| message| problem)?,?"""
    rf"(?: (?:which|that|and|but) (?:{_WE} )?{_SOLVED}\b| went away"
    r"| (?:which|and that) is (?:right|correct|expected|intended)\b"
    r"| is (?:now )?(?:gone|fixed|solved|resolved)\b(?! in| if| when))",
    re.IGNORECASE,
)
_GOES_ON = regex(r"[^.]*\b(?:still|again|persists|comes back|only|except)\b", re.IGNORECASE)
_TASK = regex(r"\s*[-*] \[[ xX]\] ")
_CLAUSE_END = regex(r"[.!?;,] |[()]|\b(?:but|whereas|while|however)\b")
_ELSEWHERE = regex(
    r"(?<!not )(?<!n't )(?<!to )\b(?:works?|worked|fine|later|eventually|(?:right|correct) on)\b",
    re.IGNORECASE,
)
_COMMENTED_OUT = regex(r"\s*(?://|# *(?:pip|[\w-]+==))")


def is_dismissed(before: str, after: str) -> bool:
    """Whether the sentence around a message calls it solved or right, or is a to-do item."""
    if _TASK.match(before):
        return True
    struck = before.count("~~") % 2 == 1 and "~~" in after
    said = _SOLVED_AFTER.match(after) or _SOLVED_BEFORE.search(before)
    return struck or bool(said and not _GOES_ON.match(after))


def is_about_other_setup(before: str, after: str, in_prose: bool) -> bool:
    """Whether a platform or version is one where things work, or is commented out."""
    clause = _CLAUSE_END.split(before)[-1] + " " + _CLAUSE_END.split(after)[0]
    return bool(_COMMENTED_OUT.match(before) or (in_prose and _ELSEWHERE.search(clause)))


def has_contrast(sentence: str) -> bool:
    return _CLAUSE_END.search(sentence) is not None

"""Recognises what a report shows or mentions, but is not its trouble."""

import re

_MENDED = r"(?:fixed|solved|resolved|worked around|got(?:ten)? (?:past|rid of|around))"
_DENIED = r"(?:no longer|never|(?:do|did)(?:n't| not)) (?:get|see|have|hit)"
# The message must be the very object of the verb; a pattern may match only its middle.
_OBJECT = r"""(?: (?:the|this|that|any|usual|known|error|message|issue):?)* (?:[`"'][^`"]*)?$"""
_BEFORE = re.compile(
    rf"(?:(?<!thought )\b(?:I|we)(?:'ve| have| had| already| first)* (?:{_MENDED}|{_DENIED})"
    rf"|\b(?:is|'s) not the (?:usual|known)|\bafter (?:fixing|solving|resolving)){_OBJECT}"
    r"|\b(?:not the same as|unlike) #\d+[^.]*$",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r"""(?:[^`"]*[`"]|[.']*)(?: error| message| problem)?,?"""
    rf"(?: (?:which|that|but) (?:I|we)(?:'ve| have| had| then| already)* {_MENDED}\b"
    rf"| but (?:I|we) {_DENIED} (?:that|this|it)\b| went away| is not (?:the|my) (?:problem|issue)"
    r"| is (?:now )?(?:gone|fixed|solved|resolved)\b(?! in| if| when))",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"[^.]*\b(?:still|again|persists|comes back)\b", re.IGNORECASE)
_TASK = re.compile(r"\s*[-*] \[[ xX]\] ")
_TEST_MARK = re.compile(rb"\[ +(RUN|OK|FAILED) +\]")
_CLAUSE_END = re.compile(r"[.!?;,] |[()]|\b(?:but|whereas|while|however)\b")
_ELSEWHERE = re.compile(
    r"(?<!not )(?<!n't )\b(?:works?|worked|fine|later|eventually)\b", re.IGNORECASE
)
_COMMENTED_OUT = re.compile(r"\s*(?://|# *(?:pip|executorch==))")


def is_dismissed(before: str, after: str) -> bool:
    """The sentence around a message calls it solved or absent, or the line is a to-do item."""
    if _TASK.match(before):
        return True
    struck = before.count("~~") % 2 == 1 and "~~" in after
    said = _AFTER.match(after) or _BEFORE.search(before)
    return struck or bool(said and not _GOES_ON.match(after))


def is_aside(before: str, after: str, in_prose: bool) -> bool:
    """A platform or version that is not the failing one: it works there, or is commented out."""
    clause = _CLAUSE_END.split(before)[-1] + " " + _CLAUSE_END.split(after)[0]
    return bool(_COMMENTED_OUT.match(before) or (in_prose and _ELSEWHERE.search(clause)))


def is_in_passing_test(following: bytes) -> bool:
    """GoogleTest prints the errors that a test provokes on purpose, and then its OK."""
    mark = _TEST_MARK.search(following)
    return mark is not None and mark[1] == b"OK"

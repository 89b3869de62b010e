"""Recognises an error that is shown or mentioned, but is not the trouble."""

import re

_MENDED = r"(?:fixed|solved|resolved|worked around|got(?:ten)? (?:past|rid of|around))"
_DENIED = r"(?:no longer|never|(?:do|did)(?:n't| not)) (?:get|see|have|hit)"
_BEFORE = re.compile(
    rf"\b(?:I|we)(?:'ve| have| had| already| first)* {_MENDED}\b|\b(?:I|we) {_DENIED}\b"
    r"|\b(?:is|'s) not the (?:usual|known|same)\b|\bunlike\b"
    r"|\bafter (?:fixing|solving|resolving)\b",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"\b(?:which|that|but|and) (?:I|we)(?:'ve| have| had| then| already)* {_MENDED}\b"
    rf"|\bbut (?:I|we) {_DENIED} (?:that|this|it)\b"
    r"|\b(?:is|was) (?:now )?(?:gone|fixed|solved|resolved)\b(?! in| by #)|\bwent away\b"
    r"|\bis not (?:the|my|our) (?:problem|issue)\b",
    re.IGNORECASE,
)
_NEW_CLAUSE = re.compile(r"[.!?;:] |, | (?:but|and|so|now|then) ", re.IGNORECASE)
_NEW_SUBJECT = re.compile(r"[.!?] (?=[A-Z])|\b(?:now|instead|if|when|once|after|until)\b(?! gone)")
_GOES_ON = re.compile(r"\b(?:still|again|persists|comes back)\b", re.IGNORECASE)
_TASK = re.compile(r"\s*[-*] \[[ xX]\] ")
_TEST_MARK = re.compile(rb"\[ +(RUN|OK|FAILED) +\]")


def is_dismissed(before: str, after: str) -> bool:
    """The sentence around a message calls it solved or absent, or the line is a to-do item."""
    if _TASK.match(before):
        return True
    clause, rest = _NEW_CLAUSE.split(before)[-1], _NEW_SUBJECT.split(after)[0]
    return bool(_BEFORE.search(clause) or _AFTER.search(rest)) and not _GOES_ON.search(
        clause + rest
    )


def is_in_passing_test(following: bytes) -> bool:
    """GoogleTest prints the errors that a test provokes on purpose, and then its OK."""
    mark = _TEST_MARK.search(following)
    return mark is not None and mark[1] == b"OK"

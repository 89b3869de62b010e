"""Recognises errors and platforms that a report names, but does not complain of."""

import re

_SOLVED = r"(?:fixed|solved|resolved|worked around|got(?:ten)? (?:past|rid of|around))"
_DENIED = r"(?:no longer|never|(?:do|did)(?:n't| not)) (?:get|see|have|hit)"
# The message must be the very object of the verb; a pattern may match only its middle.
_OBJECT = r"""(?: (?:the|this|that|any|usual|known|error|message|issue):?)* (?:[`"'][^`"]*)?$"""
# "I fixed X", "after solving X", "if you see X", "unlike #12, X"
_BEFORE = re.compile(
    rf"(?:(?<!thought )\b(?:I|we)(?:'ve| have| had| already| first)* (?:{_SOLVED}|{_DENIED})"
    rf"|\b(?:is|'s) not the (?:usual|known)|\bafter (?:fixing|solving|resolving)"
    rf"|\bif you (?:see|get|hit)){_OBJECT}"
    r"|\b(?:not the same as|unlike) #\d+[^.]*$",
    re.IGNORECASE,
)
# "X, which I fixed", "X went away", "X, which is right", "X is not my problem"
_AFTER = re.compile(
    r"""(?:[^`"]*[`"]|[.']*)(?: error| message| problem)?,?"""
    rf"(?: (?:which|that|but) (?:I|we)(?:'ve| have| had| then| already)* {_SOLVED}\b"
    rf"| (?:and|but)(?: I| we)?(?:'ve| have| then| already)* {_SOLVED} (?:that|this|it)\b"
    r"|(?: (?:which|and that|that) is)? (?:right|correct|fine|as expected)(?:[,.]| but|$)"
    r"| (?:which|and that|that) is (?:expected|intended|harmless)\b"
    rf"| but (?:I|we) {_DENIED} (?:that|this|it)\b| went away| is not (?:the|my) (?:problem|issue)"
    r"| is (?:now )?(?:gone|fixed|solved|resolved)\b(?! in| if| when))",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"[^.]*\b(?:still|again|persists|comes back|only|except)\b", re.IGNORECASE)
_TASK = re.compile(r"\s*[-*] \[[ xX]\] ")
_CLAUSE_END = re.compile(r"[.!?;,] |[()]|\b(?:but|whereas|while|however)\b")
_ELSEWHERE = re.compile(
    r"(?<!not )(?<!n't )(?<!to )\b(?:works?|worked|fine|later|eventually|(?:right|correct) on)\b",
    re.IGNORECASE,
)
_SOLVED_TAG = re.compile(r"(?i)[\[(](?:solved|resolved|fixed)[\])]|^\W*(?:solved|resolved)[ ]*[:-]")
# "EDIT: solved", "Never mind", "X fixed it for me", "Posting in case it helps others"
_ALL_IS_WELL = re.compile(
    r"""^\W*(?:edit|update)\W+(?:(?:I|it's|it\ is|this\ is)\ )?(?:solved|resolved|fixed)
          (?:\ (?:it|this|by)\b|[^\w ]|\ -|$)
      | \bnever\ ?mind\b | \b(?:fixed|solved)\ (?:it|this)\ for\ me\b
      | \b(?:posting|leaving|sharing)\ (?:\w+\ ){0,3}(?:in\ case|for\ (?:others|anyone))""",
    re.IGNORECASE | re.VERBOSE,
)
# How a reporter's reply starts when the matter is over: "Solved, ...", "Thanks, that was it".
_IT_WORKED = re.compile(
    r"""\W*(?:(?:thanks|thank\ you|yes|ok|great)\W+)*
        (?:(?:solved|resolved|fixed)(?:\ (?:it|by)\b|[^\w ]|$) | (?:it\ )?works\ now\b
          | (?:that|this)\ (?:was\ it|worked|(?:did|fixed|solved)\ (?:it|the\ trick)))""",
    re.IGNORECASE | re.VERBOSE,
)
_TROUBLE_REMAINS = re.compile(
    r"(?i)\b(?:but|however|still|not|no luck|now (?:I|we)"
    r"|(?:new|another|different) (?:error|issue))\b"
)
_COMMENTED_OUT = re.compile(r"\s*(?://|# *(?:pip|[\w-]+==))")


def is_dismissed(before: str, after: str) -> bool:
    """Whether the sentence around a message calls it solved or absent, or is a to-do item."""
    if _TASK.match(before):
        return True
    struck = before.count("~~") % 2 == 1 and "~~" in after
    said = _AFTER.match(after) or _BEFORE.search(before)
    return struck or bool(said and not _GOES_ON.match(after))


def is_solved(title: str, sentences: str) -> bool:
    """Whether the reporter says that the whole issue is solved, with no trouble after that."""
    said = (found for line in sentences.split("\n") if (found := _ALL_IS_WELL.search(line)))
    last_words = [found.string[found.end() :] for found in said][-1:]
    return bool(_SOLVED_TAG.search(title)) or any(
        not _TROUBLE_REMAINS.search(words) for words in last_words
    )


def says_it_worked(reply: str) -> bool:
    """Whether a reply says that the trouble is over, and tells of no more."""
    said = _IT_WORKED.match(reply)
    return bool(said) and not (_TROUBLE_REMAINS.search(reply) or "```" in reply)


def is_about_other_setup(before: str, after: str, in_prose: bool) -> bool:
    """Whether a platform or version is one where things work, or is commented out."""
    clause = _CLAUSE_END.split(before)[-1] + " " + _CLAUSE_END.split(after)[0]
    return bool(_COMMENTED_OUT.match(before) or (in_prose and _ELSEWHERE.search(clause)))


def has_contrast(sentence: str) -> bool:
    return _CLAUSE_END.search(sentence) is not None

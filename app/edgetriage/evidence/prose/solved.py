"""Recognises a reporter who says plainly that the whole issue is solved."""

import re

from edgetriage.report.regex import regex

_TAG = regex(r"(?i)[\[(](?:solved|resolved|fixed)[\])]|^\W*(?:solved|resolved)[ ]*[:-]")
_SOLVED = r"(?:re)?solved(?= (?:it|this|by|now)\b| ?[^\w ]|$)|figured (?:it|this|that) out"
# These may be said of a single try, so they count only in a reply or an added note.
_WORKED = (
    r"fixed(?= (?:it|this|by|now)\b| ?[^\w ]|$)|never ?mind(?= ?[^\w ]|$)"
    r"|work(?:s|ing) (?:\w+ )?now|now (?:\w+ )?works"
    r"|(?:that|this|it) (?:worked|was it|did it|did the trick)"
)
# A word that ends a file's name, as in `Package.resolved`, says nothing.
_WORD_START = r"\b(?<!\w[./])"
_ENDS_A_POST = regex(rf"{_WORD_START}(?:{_SOLVED})", re.IGNORECASE | re.MULTILINE)
_ENDS_A_REPLY = regex(rf"{_WORD_START}(?:{_SOLVED}|{_WORKED})", re.IGNORECASE | re.MULTILINE)
_ADDED_NOTE = regex(r"(?im)^\W*(?:edit|update)\b")
_SENTENCE_END = regex(r"[.!?](?:\s|$)|\n")
_NOT_SAID = regex(
    r"(?i)n't|\?|\b(?:not|never(?! ?mind)|be|if|once|until|how|whether|thought|hope"
    r"|(?:al)?though)\b"
)
_TROUBLE_REMAINS = regex(
    r"(?i)\b(?:but|however|still|fails|no luck|now (?:I|we) (?:get|see|have)"
    r"|(?:same|new|another|different) (?:error|issue|problem))\b|```"
)


def reply_says_solved(reply: str) -> bool:
    return _is_the_last_word(_ENDS_A_REPLY, reply)


def opening_says_solved(title: str, sentences: str) -> bool:
    """Whether the title is tagged so, or the post's last line or a note added to it says so."""
    notes = (sentences[note.start() :] for note in _ADDED_NOTE.finditer(sentences))
    last_line = sentences.strip().rpartition("\n")[2]
    is_said = any(map(reply_says_solved, notes)) or _is_the_last_word(_ENDS_A_POST, last_line)
    return is_said or _TAG.search(title) is not None


def _is_the_last_word(phrases: re.Pattern[str], text: str) -> bool:
    """Whether a sentence asserts one of the phrases, and no trouble is told of after it."""
    for said in list(phrases.finditer(text))[-1:]:
        lead_in = _SENTENCE_END.split(text[: said.start()])[-1]
        end = _SENTENCE_END.search(text, said.end())
        is_asserted = not _NOT_SAID.search(lead_in + (end[0] if end else ""))
        return is_asserted and not _TROUBLE_REMAINS.search(text, said.end())
    return False

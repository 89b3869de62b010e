"""Tells a post that explains a fault of the project from one that asks for help.

No single sign shows that, since anyone may name a file or a branch. Several in a short text do.
"""

import re

from edgetriage.evidence.prose import intent
from edgetriage.report.regex import regex

_SIGNS = tuple(
    re.compile(sign)
    for sign in (
        # It names source code, or the branch or the checks that the project's own people use.
        r"\b[\w-]+\.(?:py|cpp|cc|h|mm|cmake|toml|bzl|glsl|yaml)\b|(?<!\S)[a-z]+/[a-z_]+/[a-z_]",
        r"(?<!/)\b(?:main|trunk|master)\b(?![.(_/])|\b(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}\b",
        r"\bCI\b|\btests?\b",
        # It reasons about what code does, and says what that should do.
        r"(?:, so|\bbecause|\bsince)\b(?! I\b| we\b)",
        r"\b(?:never|hard-?cod\w+|unconditional\w*|instead of|rather than)\b",
        r"(?<!\bI )\b(?:should|ought)\b(?! I\b)",
        # The writer is not stuck.
        r"(?i)work-?around|\bfor now\b|\bfixes it\b|\b(?:works|passes) (?:if|when|without|after)\b",
        r"(?i)\bregress|\bused to\b|\bworked (?:before|until)\b",
        r"(?i)\bcould (?:you|the|we|it)\b|\bplease (?:add|consider)\b|\bpropos|\brequest\b",
    )
)
# A script that is run, and a file that something fails on or cannot find, are not cited as source.
_FILE_IN_PASSING = regex(r"\b(?:python3?|fails (?:on|at|in)) \S+\.\w+|\.\w+ not found")
# A program reaches its function `main`, which is no branch.
_ENTRY_POINT = regex(r"\b(?:before|reach(?:es|ed|ing)?|enter(?:s|ed|ing)?) main\b")
_COMPLAINS = regex(r"(?i)\b(?:no|not|missing|undefined|issue|problem)\b|n't")
_THE_WRITER = regex(r"\b(?:I|[Mm]y)\b")
_SHORTEST_CLAIM_WORDS = 6
_FEWEST_SIGNS = 2
# A long text has more of them by chance.
_WORDS_FOR_A_FURTHER_SIGN = 100


def explains(title: str, sentences: str) -> bool:
    text = _ENTRY_POINT.sub("", _FILE_IN_PASSING.sub("", f"{title}\n{sentences}"))
    signs = sum(sign.search(text) is not None for sign in _SIGNS) + _makes_a_claim(title)
    # An analysis is about the code. Whoever is stuck tells what they did, and with what of theirs.
    is_personal = len(_THE_WRITER.findall(text)) > 1
    return signs >= _FEWEST_SIGNS + is_personal + len(text.split()) // _WORDS_FOR_A_FURTHER_SIGN


def _makes_a_claim(title: str) -> bool:
    """Whether a title states a cause, as an expert's does, and neither complains nor asks."""
    words = intent.split_tags(title)[1]
    complains = intent.says_it_stops(title) or intent.is_question(words) or _COMPLAINS.search(title)
    return len(words.split()) >= _SHORTEST_CLAIM_WORDS and not complains

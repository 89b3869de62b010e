"""Recognises what the writer of an issue wants: an answer, a change, or something mended."""

import re

from edgetriage.report.regex import regex

# "[QNN][Bug] ...", "RFC: ..." and "Arm backend: ..."
_TAGS = regex(
    r"[^\w\[]*(?:\[[^\]]{1,40}\][ :-]*)*(?:(?!\w*(?:Error|Exception))[\w/+. -]{2,24}: +)?"
)
_TYPE_TAGS = {
    "rfc": r"rfc|proposal|design(?: doc)?|discussion",
    "question": r"questions?|q|help(?: wanted| needed)?|how[ -]?to|query",
    "docs": r"(?:docs?|documentation)(?: request)?",
    "feature": r"feat(?:ure)?(?: request)?|fr|enhancement|request|task|tracking(?: issue)?|tracker",
    "bug": r"bug(?: report)?|regression|crash|flaky(?: test)?|ci problem",
}
_QUESTION = regex(
    r"""(?:how|what|which|when|where|why)\b
      | (?:is|are|does|do(?!\ not)|can(?!\ not|'t)|could(?!\ not)|will|would|should|has|any)[ ]
      | .*\bhow\ (?:to|do|can|should)\b
      | .*\b(?:questions?|clarification|guidance|advice|inquiry|help)\ (?:about|on|regarding|with)\b
      | .*[?\uff1f]\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKS_FOR_KNOWLEDGE = regex(
    r"""\bhow\ (?:do|can|should|would|could)\ (?:I|we|one|you)\b
      | \b(?:is\ there|are\ there)\ (?:an?|any|some)\b | \bis\ it\ (?:possible|supported|planned)\b
      | \b(?:want(?:ed)?|like)\ to\ (?:know|ask|understand)\b | \b(?:wonder|wondering|curious)\b
      | \b(?:what|which)\ is\ the\ (?:right|best|correct|recommended|proper)\b
      | \b(?:my|a|some|few|two)\ questions?\b""",
    re.IGNORECASE | re.VERBOSE,
)
_SENTENCE_WITH_QUESTION_MARK = regex(r"[\w)`*][?\uff1f](?:\W|$)")
# A title that orders work, or names something to be had.
_ORDERS_WORK = regex(
    r"""(?:please\ )?(?:add|allow|support|enable|implement|introduce|provide|expose|extend|create
        |make|bring|improve|integrate|migrate|move|port|refactor|remove|rename|replace|rework|unify
        |update|upgrade|bump|deprecate|consolidate|clean\ ?up|optimi[sz]e|speed\ up|reduce|simplify
        |set\ ?up|publish|ship|cover|write|document|investigate|explore|evaluate|switch|split|use
        |onboard|automate|define|delete|drop|generali[sz]e|handle|let|offer|track|verify
        |better|clearer|faster)\b
      | .*\b(?:support\ for|request\ for|support$|(?:tracker|tracking\ issue|roadmap)$)""",
    re.IGNORECASE | re.VERBOSE,
)
# A bare verb and an article, as in "Print the name".
_IMPERATIVE = regex(
    r"(?i)(?!(?:[aio][nt]|for|from|with|after|before|when|why|how|what|where|all|not|can|only)\b)"
    r"[a-z]+(?<!ing)(?<!ed)(?<![^s]s) (?:the|an?) "
)
_BETTER_MESSAGE = regex(
    r"(?i)(?:better|clearer|improve|more \w+) (?:\w+ ){0,2}(?:messages?|errors?|diagnostics)\b"
)
_WISH = regex(
    r"""\bwould\ (?:be\ (?:\w+\ )?(?:nice|great|good|useful|helpful)|help|like\ to\ (?:see|have))\b
      | \b(?:please|could\ you|can\ you)\ (?:add|support|provide|consider)\b | \bfeature\ request\b
      | \bwe\ (?:should|need\ to|want\ to|plan\ to|could)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PROPOSAL = regex(
    r"""\b(?:I|we)\ propose\b | \bthis\ (?:rfc|proposal)\b | \brequest\ for\ comments?\b
      | ^\W*(?:proposal|proposed\ (?:design|api)|design|non-goals|open\ questions)\W*$""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_ABOUT_DOCUMENTS = regex(
    r"\b(?:docs?|document(?:ation|ed)?|undocumented|docstrings?|javadoc|readme|typos?"
    r"|(?:broken|dead) links?)\b",
    re.IGNORECASE,
)
_AN_ERROR = regex(r"(?i)error|exception|traceback|crash|\bfail")
_NO_ERROR = regex(
    r"(?i)(?:\b(?:no|zero|without)|(?:n't| not) \w+ an[y]?) (?:\w+ )?(?:error|exception)"
)
# Something stops with an error, so that there is a log to show.
_STOPS = regex(
    r"""(?<!no\ )(?<!without\ )(?<!any\ )(?:error|exception)s?\b
      | \b(?:crash|fail|abort|seg(?:mentation\ )?fault|sig(?:segv|abrt))
      | \b(?:cannot|can't|can\ not|could\ not|couldn't|unable\ to|dies|throws?|raises?|breaks?)\b
      | (?:\bnot|n't)\ (?:\w+\ )?(?:work|load|run|build|compil|link|install|export|lower|start)""",
    re.IGNORECASE | re.VERBOSE,
)
# Something runs, but badly.
_MISBEHAVES = regex(
    r"""\b(?:bugs?|broken|wrong(?:ly)?|incorrect(?:ly)?|invalid|unexpected(?:ly)?|inconsistent
        |mismatch\w*|differs?|different\ (?:\w+\ )?(?:outputs?|results?)|garbage|gibberish|nonsense
        |nans?|regress\w+|slow(?:er)?|hangs?|stuck|freez\w+|leaks?|overflows?|corrupt\w*|killed|oom
        |flaky|silently|mistakes?|missing|undefined|unsupported|not\ found|(?:bigg|larg)er\ than
        |as\ (?:big|large)\ as|same\ size|not\ smaller|keeps?\ growing|grows
        |always\ (?:\w+\ ){0,2}the\ same
        |too\ (?:big|large)|(?:poor|bad|low)\ (?:accuracy|quality|performance)
        |accuracy\ (?:drop|loss)\w*
        |degrad\w+|(?:produces|gives|returns|prints|has)\ (?:no|nothing|only)|empty\ output)\b
      | (?:\bdoes\ not|\bdoesn't|\bis\ not|\bisn't|\bare\ not|\bno\ longer)\ \w""",
    re.IGNORECASE | re.VERBOSE,
)
# What a team writes to itself: a list of tasks, a plan, or a pointer to its own work.
_TEAM_NOTE = regex(
    r"""^\s*[-*]\ \[[ x]\]\ (?!I\b|I'|My\b|The\ bug\b) | \bTODO\b
      | \bwe\ (?:should|need\ to|want\ to|plan\ to|currently)\b | \blet's\b
      | \b(?:follow[- ]?up\ (?:to|of|from)|parent\ issue|sub-?task|good\ first\ issue)\b
      | \b(?:acceptance\ criteria|definition\ of\ done|(?:this|tracking)\ issue\ (?:tracks|for))\b
      | \b(?:found|caught|discovered)\ (?:by|in|via|with)\ (?:\w+\ ){0,2}
        (?:ci|fuzz\w*|test\ suite)\b""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def split_tags(title: str) -> tuple[str, str]:
    """Split a title into its leading tags and the rest."""
    tags = _TAGS.match(title)
    end = tags.end() if tags else 0
    return title[:end], title[end:]


def types_in_tags(tags: str) -> dict[str, str]:
    """Return each type of issue that a title's tags name, with the tag."""
    return {
        issue_type: tag[1]
        for issue_type, words in _TYPE_TAGS.items()
        if (tag := re.search(rf"(?i)(?:^|[\[\]/])\W*({words}) *[\]:/]", tags))
    }


def is_question(title: str) -> re.Match[str] | None:
    return _QUESTION.match(title)


def asks_for_knowledge(text: str) -> re.Match[str] | None:
    """Find words such as "how do I", which ask for an answer and not for a change."""
    return _ASKS_FOR_KNOWLEDGE.search(text)


def asks_anything(text: str) -> re.Match[str] | None:
    return _SENTENCE_WITH_QUESTION_MARK.search(text)


def orders_work(title: str) -> re.Match[str] | None:
    return _ORDERS_WORK.match(title)


def is_imperative(title: str) -> re.Match[str] | None:
    return _IMPERATIVE.match(split_tags(title)[1])


def asks_for_a_better_message(title: str) -> re.Match[str] | None:
    return _BETTER_MESSAGE.match(title)


def wishes(text: str) -> re.Match[str] | None:
    return _WISH.search(text)


def proposes(text: str) -> re.Match[str] | None:
    return _PROPOSAL.search(text)


def is_about_documents(title: str) -> re.Match[str] | None:
    return _ABOUT_DOCUMENTS.search(title)


def tells_of_an_error(text: str) -> bool:
    """Whether a text speaks of an error, and nowhere says that there is none."""
    return bool(_AN_ERROR.search(text)) and not _NO_ERROR.search(text)


def says_it_stops(text: str) -> re.Match[str] | None:
    return _STOPS.search(text)


def says_it_misbehaves(text: str) -> re.Match[str] | None:
    return _MISBEHAVES.search(text)


def is_team_note(text: str) -> re.Match[str] | None:
    return _TEAM_NOTE.search(text)

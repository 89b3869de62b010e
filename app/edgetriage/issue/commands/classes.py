"""Looks up the classes that a command names."""

import difflib

from edgetriage.comment.quoting import code_span
from edgetriage.issue.commands.values import Declined
from edgetriage.issue.facts import IssueFacts

_MOST_SUGGESTIONS = 3


def known_class(typed: str, facts: IssueFacts) -> str:
    """Returns the class's id, or declines the command and suggests the nearest ids."""
    ids, wanted = facts.knowledge.failures, typed.replace("_", "-")
    if wanted in ids:
        return wanted
    nearest = (
        difflib.get_close_matches(wanted, ids, n=1, cutoff=0.8)
        or [id for id in sorted(ids) if wanted in id][:_MOST_SUGGESTIONS]
        or difflib.get_close_matches(wanted, ids, n=_MOST_SUGGESTIONS, cutoff=0.5)
    )
    advice = (
        f"Did you mean {' or '.join(map(code_span, nearest))}?"
        if nearest
        else "`edgetriage knowledge list` shows them all."
    )
    raise Declined(f"No class is called {code_span(typed)}, so nothing has changed. {advice}")


def found_by_the_bot(facts: IssueFacts) -> set[str]:
    return {finding.id for finding in facts.own_diagnosis().counted}

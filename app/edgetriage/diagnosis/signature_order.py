"""Chooses which of a report's errors get a signature, and puts the most telling one first."""

from collections import Counter
from collections.abc import Collection, Sequence

from edgetriage.evidence.errors.specificity import is_summary
from edgetriage.evidence.signatures import signature_of
from edgetriage.evidence.values import Place, ReportedError

_KINDS = ("runtime", "exception", "crash", "build", "message", "log")
_MOST_SIGNATURES = 50
# Other apps fill a logcat with errors; a few are kept in case one is the reporter's.
_MOST_FROM_OTHER_LOGGERS = 10
_MOST_GUESSES_IN_A_POST = 5
_SHORTEST_TITLE_QUOTATION = 20


def worth_a_signature(errors: Sequence[ReportedError]) -> list[ReportedError]:
    """Drop what only repeats or stands in for a better line: summaries, quotations and guesses."""
    pasted_text = "\n".join({error.text for error in errors if error.is_pasted})
    posts_with_a_cause = {
        error.place.post for error in errors if error.is_pasted and error.specific
    }
    has_more_than_summaries = any(e.kind != "log" and not is_summary(e.text) for e in errors)
    guesses: Counter[int] = Counter()
    kept = []
    for error in errors:
        post, in_title = error.place.post, error.place.source == "title"
        # A title often starts as the message does, and goes on in the reporter's words.
        repeated = error.text[:_SHORTEST_TITLE_QUOTATION] if in_title else error.text
        if (has_more_than_summaries and is_summary(error.text)) or (
            not error.is_pasted and repeated in pasted_text
        ):
            continue
        is_guess = error.kind == "message" and not (in_title and error.quoted)
        if is_guess or (in_title and not error.quoted and error.kind != "exception"):
            guesses[post] += 1
            if post in posts_with_a_cause or guesses[post] > _MOST_GUESSES_IN_A_POST:
                continue
        kept.append(error)
    return kept


def most_telling_first(
    errors: Sequence[ReportedError], title: str, diagnosed: Collection[Place]
) -> list[ReportedError]:
    """Order the distinct errors. `diagnosed` holds the lines that prove a known failure.

    A specific error comes before a generic one; then the one that the title repeats, or that proves
    a failure; then the root of a chain of exceptions. Otherwise the first error leads, since the
    later ones tend to follow from it.
    """
    masked_title = signature_of(title)[1]

    def is_in_title(error: ReportedError) -> bool:
        tail = error.text.rpartition(": ")[2]
        return (len(tail) >= _SHORTEST_TITLE_QUOTATION and tail in masked_title) or (
            len(masked_title) >= _SHORTEST_TITLE_QUOTATION and masked_title in error.text
        )

    def rank(error: ReportedError) -> tuple[object, ...]:
        return (
            error.kind == "log",
            not error.specific,
            error.place.source == "title" and not error.quoted,
            not (error.place in diagnosed or is_in_title(error)),
            not error.is_pasted,
            error.followed_by_its_cause,
            _KINDS.index(error.kind),
            error.place,
        )

    distinct: dict[str, ReportedError] = {}
    for error in sorted(errors, key=rank):
        distinct.setdefault(error.fingerprint, error)
    ours = [error for error in distinct.values() if error.kind != "log"]
    others = [error for error in distinct.values() if error.kind == "log"]
    return [*ours, *others[:_MOST_FROM_OTHER_LOGGERS]][:_MOST_SIGNATURES]

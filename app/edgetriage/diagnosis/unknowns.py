"""Tells the errors that a class accounts for from those that nobody has explained yet."""

from collections.abc import Sequence

from edgetriage.diagnosis.context import Context
from edgetriage.diagnosis.matching import Match
from edgetriage.diagnosis.releases import origin_of
from edgetriage.diagnosis.values import Origin, Signature
from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.signatures import looks_like_trouble, signature_of
from edgetriage.evidence.values import RERUN_POST, Error, RuntimeLine

_MOST_SIGNATURES = 50
_KINDS = ("runtime", "exception", "crash", "build", "log")
# Other apps fill a logcat with errors; a few are kept in case one is the reporter's.
_MOST_FROM_OTHER_LOGGERS = 10


def explained_posts(matches: Sequence[Match], context: Context) -> set[int]:
    """Posts that show a known failure, or that only repeat how one ends."""
    strong = [match for match in matches if not match.weak]
    posts = {hit.place.post for match in strong for hit in match.shown}
    endings = {code for match in strong for code in match.failure.statuses}
    known = {error.fingerprint for error in context.evidence.errors if error.place.post in posts}
    return (
        posts
        | {status.hit.place.post for status in context.statuses if status.code in endings}
        | {error.place.post for error in context.evidence.errors if error.fingerprint in known}
    )


def latest_unknown_post(context: Context, explained: set[int]) -> int:
    errors = (error for error in context.evidence.errors if error.kind != "log")
    return max({error.place.post for error in errors} - explained | {0})


def signatures(
    matches: Sequence[Match], context: Context, explained: set[int]
) -> tuple[Signature, ...]:
    errors = [error for error in context.evidence.errors if error.place.post != RERUN_POST]
    errors += _unrecognised_lines(matches, context, errors)
    distinct: dict[str, Error] = {}
    for error in sorted(errors, key=lambda error: (_KINDS.index(error.kind), error.place)):
        distinct.setdefault(error.fingerprint, error)
    ours = [error for error in distinct.values() if error.kind != "log"]
    others = [error for error in distinct.values() if error.kind == "log"]
    kept = [*ours, *others[:_MOST_FROM_OTHER_LOGGERS]][:_MOST_SIGNATURES]
    return tuple(
        Signature(
            error.fingerprint,
            error.text,
            error.kind,
            error.place,
            explained=error.place.post in explained,
            origin=_origin(error, context),
        )
        for error in kept
    )


def _unrecognised_lines(
    matches: Sequence[Match], context: Context, errors: Sequence[Error]
) -> list[Error]:
    """Messages pasted with no prefix, which only a pattern or the release index can recognise."""
    hits = [match.anchor for match in matches if not match.weak]
    lines = {hit.place: split_prefix(hit.text) for hit in hits if not hit.in_prose}
    with_a_log = {error.place.post for error in errors if error.kind == "runtime"}
    for line in context.evidence.runtime_lines if context.pack.index else ():
        worth_a_look = line.bare and line.place.post not in with_a_log
        if worth_a_look and looks_like_trouble(line.log.message) and _origin(line, context):
            lines.setdefault(line.place, line.log)
    if not (errors or lines):
        # A sentence makes a poor signature, so it serves only where there is nothing else.
        mentions = hits or [status.hit for status in context.statuses[-1:]]
        lines = {hit.place: split_prefix(hit.text) for hit in mentions}
    taken = {error.place for error in errors}
    return [
        Error(*signature_of(log.message), "runtime", place, log)
        for place, log in lines.items()
        if place not in taken and place.post != RERUN_POST
    ]


def _origin(line: Error | RuntimeLine, context: Context) -> Origin | None:
    if context.pack.index is None:
        return None
    version = context.environment.get("version")
    return origin_of(context.pack.index, line.log, context.age_at(line.place), version)

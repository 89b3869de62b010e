"""Errors grouped by their fingerprint."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.evidence.log_lines import split_prefix
from edgetriage.evidence.signatures import signature_of
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.store.queries.scope import Condition, Page, Paging, Scope, count_if, has_words
from edgetriage.store.queries.trends import rising, weekly
from edgetriage.store.tables.findings import SignatureRow
from edgetriage.store.tables.issues import IssueRow

# The kind `log` is what other apps wrote to the same logcat.
UNKNOWN = sa.and_(SignatureRow.explained == sa.false(), SignatureRow.kind != "log")
_FINGERPRINTS = sa.select(SignatureRow.fingerprint).join(IssueRow)


@dataclass(frozen=True)
class SignatureGroup:
    fingerprint: str
    text: str
    kind: str
    known: bool
    """A class accounts for it in all of these issues."""
    issues: int
    reporters: int
    open: int
    asked: int
    """The issues in which the bot's answer is a question: there, the error proves no cause."""
    first_seen: datetime
    last_seen: datetime
    weekly: list[int]
    permalink: str | None
    module: str | None


def with_signature(fingerprint: str, *among: Condition) -> Condition:
    showing = sa.select(SignatureRow.issue_id).filter_by(fingerprint=fingerprint)
    return IssueRow.id.in_(showing.where(*among))


def with_text(words: str) -> Condition:
    """All of the words. A pasted log line finds its error, though its numbers and prefix differ."""
    prefixes = shipped_knowledge().vocabulary.log_prefixes
    masked = signature_of(split_prefix(words, prefixes).message)[1] if words.strip() else ""
    return sa.or_(*(has_words(SignatureRow.text, text) for text in {words, masked or words}))


def signature_groups(
    session: Session, scope: Scope, paging: Paging, *among: Condition
) -> Page[SignatureGroup]:
    """Lists errors, those in the most issues first."""
    matching = _FINGERPRINTS.where(*scope.issues(), *among).group_by(SignatureRow.fingerprint)
    ranked = matching.add_columns(sa.func.count().over()).order_by(
        sa.func.count().desc(), sa.func.max(IssueRow.created_at).desc(), SignatureRow.fingerprint
    )
    rows = session.execute(paging.of(ranked)).all()
    # Past the last page there is no row to carry the total.
    first = rows[0] if rows else paging.offset and session.execute(ranked.limit(1)).first()
    groups = _describe(session, scope, [row[0] for row in rows], *among)
    return Page(groups, first[1] if first else 0, paging)


def signature_group(
    session: Session, scope: Scope, fingerprint: str, *among: Condition
) -> SignatureGroup | None:
    return next(iter(_describe(session, scope, [fingerprint], *among)), None)


def rising_unknowns(session: Session, scope: Scope) -> list[tuple[SignatureGroup, int, int]]:
    rises = {key: counts for key, *counts in rising(session, scope, _FINGERPRINTS.where(UNKNOWN))}
    return [
        (group, rises[group.fingerprint][0], rises[group.fingerprint][1])
        for group in _describe(session, scope, list(rises), UNKNOWN)
    ]


def _describe(
    session: Session, scope: Scope, fingerprints: list[str], *among: Condition
) -> list[SignatureGroup]:
    selected = _FINGERPRINTS.where(SignatureRow.fingerprint.in_(fingerprints), *among)
    trends = weekly(session, scope, selected)
    described = selected.add_columns(
        sa.func.max(SignatureRow.text).label("text"),
        sa.func.max(SignatureRow.kind).label("kind"),
        (count_if(~SignatureRow.explained) == 0).label("known"),
        sa.func.count().label("issues"),
        sa.func.count(IssueRow.author.distinct()).label("reporters"),
        count_if(IssueRow.is_open).label("open"),
        count_if(IssueRow.outcome == "asked").label("asked"),
        sa.func.min(IssueRow.created_at).label("first_seen"),
        sa.func.max(IssueRow.created_at).label("last_seen"),
        sa.func.max(SignatureRow.permalink).label("permalink"),
        sa.func.max(SignatureRow.module).label("module"),
    )
    rows = session.execute(described.where(*scope.issues()).group_by(SignatureRow.fingerprint))
    groups = {
        row.fingerprint: SignatureGroup(**row._asdict(), weekly=trends[row.fingerprint])
        for row in rows
    }
    return [groups[fingerprint] for fingerprint in fingerprints if fingerprint in groups]

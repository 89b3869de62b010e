"""Errors grouped by their fingerprint."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session, aliased

from edgetriage.store.queries.scope import Condition, Page, Paging, Scope, count_if, has_words
from edgetriage.store.queries.trends import rising, weekly
from edgetriage.store.tables.commands import VerdictRow
from edgetriage.store.tables.findings import FindingRow, SignatureRow
from edgetriage.store.tables.issues import IssueRow

_LATEST_ISSUES = 20
_SHORTEST_PART = 12


def _is_lone_withdrawal() -> Condition:
    """A maintainer withdrew this issue's class, but its error is diagnosed in more issues."""
    withdrawn = sa.select(VerdictRow.issue_id).filter_by(verdict="withdrawn")
    disputed, anywhere = aliased(SignatureRow), aliased(SignatureRow)
    mostly_diagnosed = (
        sa.select(anywhere.fingerprint)
        .where(
            anywhere.fingerprint.in_(
                sa.select(disputed.fingerprint).where(disputed.issue_id.in_(withdrawn))
            )
        )
        .group_by(anywhere.fingerprint)
        .having(
            count_if(anywhere.explained)
            > count_if(~anywhere.explained & anywhere.issue_id.in_(withdrawn))
        )
    )
    return SignatureRow.issue_id.in_(withdrawn) & SignatureRow.fingerprint.in_(mostly_diagnosed)


_UNEXPLAINED = (SignatureRow.explained == sa.false()) & ~_is_lone_withdrawal()
# The kind `log` is what other apps wrote to the same logcat.
UNKNOWN = _UNEXPLAINED & (SignatureRow.kind != "log")
_FINGERPRINTS = sa.select(SignatureRow.fingerprint).join(IssueRow)


@dataclass(frozen=True)
class SignatureGroup:
    fingerprint: str
    text: str
    kind: str
    known: bool
    """A class accounts for it in all of these issues, but for a few where it was withdrawn."""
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


def with_text(wordings: Collection[str]) -> Condition:
    """An error that has all the words of any of these texts, or that is part of one."""
    is_long = sa.func.length(SignatureRow.text) >= _SHORTEST_PART
    return sa.or_(
        *(has_words(SignatureRow.text, text) for text in wordings),
        *(is_long & sa.literal(text).contains(SignatureRow.text) for text in wordings),
    )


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


def unknown_in(session: Session, issue_id: int) -> set[str]:
    """The fingerprints of an issue's unknown errors."""
    errors = sa.select(SignatureRow.fingerprint).filter_by(issue_id=issue_id)
    return set(session.scalars(errors.where(UNKNOWN)))


def latest_occurrences(
    session: Session, scope: Scope, fingerprint: str, *among: Condition
) -> Sequence[SignatureRow]:
    rows = sa.select(SignatureRow).filter_by(fingerprint=fingerprint).join(IssueRow)
    latest = rows.where(*scope.issues(), *among).order_by(IssueRow.created_at.desc(), IssueRow.id)
    return session.scalars(latest.limit(_LATEST_ISSUES)).all()


def classes_explaining(session: Session, scope: Scope, fingerprint: str) -> list[str]:
    """The classes that account for an error in its latest issues, the commonest first.

    That is the class which matched the error's line or, for a mere consequence, the leading one.
    """
    errors = latest_occurrences(session, scope, fingerprint, SignatureRow.explained == sa.true())
    places = {error.issue_id: (error.post, error.source, error.line) for error in errors}
    findings = sa.select(FindingRow).where(FindingRow.issue_id.in_(places))
    classes: dict[int, str] = {}
    for finding in session.scalars(findings.order_by(FindingRow.position)):
        lines = {(line["post"], line["source"], line["line"]) for line in finding.evidence}
        if finding.issue_id not in classes or places[finding.issue_id] in lines:
            classes[finding.issue_id] = finding.class_id
    return [class_id for class_id, _ in Counter(classes.values()).most_common()]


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
        (count_if(_UNEXPLAINED) == 0).label("known"),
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

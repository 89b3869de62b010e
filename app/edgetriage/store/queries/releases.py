"""Counts the issues of two releases, in all and for each class and unknown error."""

from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.queries.scope import Scope, count_if, in_version
from edgetriage.store.queries.signatures import UNKNOWN
from edgetriage.store.tables.findings import FindingRow, SignatureRow
from edgetriage.store.tables.issues import IssueRow


class CountPair(NamedTuple):
    key: str
    """A class's id, or an error's fingerprint."""
    first: int
    second: int


def release_totals(session: Session, scope: Scope, first: str, second: str) -> tuple[int, int, int]:
    """The issues of the two releases, and those that name none."""
    counts = sa.select(
        count_if(in_version(first)),
        count_if(in_version(second)),
        count_if(IssueRow.version.is_(None)),
    )
    in_first, in_second, in_none = session.execute(counts.where(*scope.issues())).one()
    return in_first, in_second, in_none


def class_pairs(session: Session, scope: Scope, first: str, second: str) -> list[CountPair]:
    return _pairs(session, scope, sa.select(FindingRow.class_id), first, second)


def unknown_pairs(session: Session, scope: Scope, first: str, second: str) -> list[CountPair]:
    return _pairs(session, scope, sa.select(SignatureRow.fingerprint).where(UNKNOWN), first, second)


def error_texts(session: Session, scope: Scope, fingerprints: list[str]) -> dict[str, str]:
    texts = sa.select(SignatureRow.fingerprint, sa.func.max(SignatureRow.text)).join(IssueRow)
    wanted = texts.where(SignatureRow.fingerprint.in_(fingerprints), *scope.issues())
    return {row[0]: row[1] for row in session.execute(wanted.group_by(SignatureRow.fingerprint))}


def _pairs(
    session: Session, scope: Scope, keys: sa.Select[Any], first: str, second: str
) -> list[CountPair]:
    counted = (
        keys.join(IssueRow)
        .add_columns(count_if(in_version(first)), count_if(in_version(second)))
        .where(*scope.issues(), in_version(first) | in_version(second))
        .group_by(*keys.selected_columns)
    )
    return [CountPair(*row) for row in session.execute(counted)]

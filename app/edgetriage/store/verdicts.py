"""What maintainers made of each class: its precision in the field, and whether it may comment."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.issue.commands.values import Verdict
from edgetriage.store.base import now
from edgetriage.store.choices import NO_COMMENT
from edgetriage.store.database import insert
from edgetriage.store.tables.commands import ChoiceRow, SilencingRow, VerdictRow
from edgetriage.store.tables.issues import IssueRow, RepositoryRow

VERDICTS_TO_TRUST = 10
_CONFIRMATIONS_TO_ANOTHER_VERDICT = 19  # 95%
_WITHDRAWALS_TO_SILENCE = 3
_VERDICTS_COUNT_FOR = timedelta(days=90)


@dataclass(frozen=True)
class RepositoryRecord:
    """One class's verdicts in one repository."""

    repository: str
    confirmed: int
    withdrawn: int
    missed: int
    edited: int
    """Its draft was posted, but only after a person had changed it."""
    is_silenced: bool
    is_trusted: bool
    """Its likely answers count as checked there, and are posted."""
    confirmations_to_go: int
    """How many more, with no other verdict between, would earn that."""


@dataclass(frozen=True)
class FieldRecord:
    class_id: str
    repositories: tuple[RepositoryRecord, ...] = ()

    @property
    def confirmed(self) -> int:
        return sum(record.confirmed for record in self.repositories)

    @property
    def withdrawn(self) -> int:
        return sum(record.withdrawn for record in self.repositories)

    @property
    def missed(self) -> int:
        return sum(record.missed for record in self.repositories)

    @property
    def edited(self) -> int:
        return sum(record.edited for record in self.repositories)

    @property
    def silenced_in(self) -> list[str]:
        """The repositories in which it has stopped commenting by itself."""
        return [record.repository for record in self.repositories if record.is_silenced]

    @property
    def trusted_in(self) -> list[str]:
        return [record.repository for record in self.repositories if record.is_trusted]

    @property
    def precision(self) -> float | None:
        judged = self.confirmed + self.withdrawn
        return self.confirmed / judged if judged else None


def field_records(
    session: Session, repository_ids: Collection[int] | None = None
) -> dict[str, FieldRecord]:
    """Each class that has a verdict or is silenced, over those repositories or all."""
    chosen = sa.true() if repository_ids is None else RepositoryRow.id.in_(repository_ids)
    columns = (VerdictRow.class_id, RepositoryRow.name, VerdictRow.verdict)
    verdicts = sa.select(*columns, sa.func.count()).join_from(VerdictRow, IssueRow)
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for id, name, verdict, count in session.execute(
        verdicts.join(RepositoryRow).where(chosen).group_by(*columns)
    ):
        counts[id, name][verdict] = count
    silencings = (
        sa.select(SilencingRow.class_id, RepositoryRow.name)
        .join(RepositoryRow)
        .where(chosen, SilencingRow.silenced_at.is_not(None))
    )
    silenced = {(id, name) for id, name in session.execute(silencings)}
    return {
        id: FieldRecord(id, tuple(_record(key[1], counts[key], key in silenced) for key in keys))
        for id, keys in groupby(sorted(counts.keys() | silenced), lambda key: key[0])
    }


def _record(repository: str, counts: Counter[str], is_silenced: bool) -> RepositoryRecord:
    confirmed, withdrawn, edited = counts["confirmed"], counts["withdrawn"], counts["edited"]
    # A draft that needed an edit is no reason to post the next one unseen.
    others = withdrawn + edited
    needed = max(VERDICTS_TO_TRUST - others, others * _CONFIRMATIONS_TO_ANOTHER_VERDICT)
    to_go = max(needed - confirmed, 0)
    is_trusted = not (to_go or is_silenced)
    return RepositoryRecord(
        repository, confirmed, withdrawn, counts["missed"], edited, is_silenced, is_trusted, to_go
    )


def trusted_classes(session: Session, repository_id: int) -> frozenset[str]:
    """The classes whose likely answers the verdicts in this repository have made checked."""
    records = field_records(session, [repository_id])
    return frozenset(id for id, record in records.items() if record.trusted_in)


def silenced_classes(session: Session, repository_id: int) -> frozenset[str]:
    silenced = sa.select(SilencingRow.class_id).where(SilencingRow.silenced_at.is_not(None))
    return frozenset(session.scalars(silenced.filter_by(repository_id=repository_id)))


def verdicts_by_issue(session: Session) -> list[tuple[IssueRow, bool, list[VerdictRow]]]:
    """Each judged issue, with whether its repository is private and its verdicts."""
    judged = sa.select(IssueRow, RepositoryRow.private, VerdictRow).select_from(VerdictRow)
    ordered = judged.join(IssueRow).join(RepositoryRow).order_by(IssueRow.id, VerdictRow.class_id)
    groups = groupby(session.execute(ordered), lambda row: row[:2])
    return [(issue, private, [row[2] for row in rows]) for (issue, private), rows in groups]


def save_verdicts(
    session: Session, issue: IssueRow, verdicts: Iterable[Verdict], actor: str, comment_id: int
) -> list[str]:
    """Saves a person's verdicts, and returns the classes that have gone silent because of them."""
    silenced = []
    for given in sorted(verdicts, key=lambda verdict: verdict.class_id):
        earlier = session.get(VerdictRow, (issue.id, given.class_id))
        if given.verdict:
            row = VerdictRow(issue_id=issue.id, class_id=given.class_id, verdict=given.verdict)
            row.actor, row.comment_id, row.given_at = actor, comment_id, now()
            row.reason = None
            session.merge(row)
        elif earlier and earlier.verdict == "missed":
            session.delete(earlier)
        else:
            continue
        if review_class(session, issue.repository_id, given.class_id):
            silenced.append(given.class_id)
    return silenced


def save_draft_verdict(session: Session, choice: ChoiceRow, verdict: str) -> dict[str, Any] | None:
    """Saves what a choice says of its draft's class. Returns the verdict before it, as JSON."""
    key = {"issue_id": choice.issue_id, "class_id": choice.subject}
    before = None
    if row := session.get(VerdictRow, key):
        before = {name: getattr(row, name) for name in ("verdict", "reason", "actor", "comment_id")}
        before["given_at"] = row.given_at.isoformat()
    row = VerdictRow(**key, verdict=verdict, reason=choice.reason, actor=choice.actor)
    row.comment_id, row.given_at = NO_COMMENT, now()
    session.merge(row)
    review_class(session, session.get_one(IssueRow, choice.issue_id).repository_id, row.class_id)
    return before


def restore_verdict(
    session: Session, issue: IssueRow, class_id: str, before: dict[str, Any] | None
) -> None:
    """Undoes `save_draft_verdict`, unless a command has given a verdict since."""
    key = {"issue_id": issue.id, "class_id": class_id}
    row = session.get(VerdictRow, key)
    if row is None or row.comment_id != NO_COMMENT:
        return
    if before:
        given_at = datetime.fromisoformat(before["given_at"])
        session.merge(VerdictRow(**key, **before | {"given_at": given_at}))
    else:
        session.delete(row)
    review_class(session, issue.repository_id, class_id)


def review_class(session: Session, repository_id: int, class_id: str) -> bool:
    """Silences the class or lets it speak, after a new verdict. True if it has just gone silent."""
    key = {"repository_id": repository_id, "class_id": class_id}
    session.execute(insert(session, SilencingRow).values(key).on_conflict_do_nothing())
    # The lock makes two verdicts that arrive together count each other.
    row = session.get_one(SilencingRow, key, with_for_update=True)
    start = (row.silenced_at or now()) - _VERDICTS_COUNT_FOR
    recent = (
        sa.select(VerdictRow.verdict)
        .filter_by(class_id=class_id)
        .join(IssueRow)
        .filter_by(repository_id=repository_id)
        .where(VerdictRow.given_at >= max(start, row.resumed_at or start))
    )
    counts = Counter(session.scalars(recent))
    was_silent = row.silenced_at is not None
    right = counts["confirmed"] + counts["edited"]
    is_silent = counts["withdrawn"] >= max(_WITHDRAWALS_TO_SILENCE, right + 1)
    row.silenced_at = (row.silenced_at or now()) if is_silent else None
    return is_silent and not was_silent


def resume_class(session: Session, class_id: str) -> list[str]:
    """Lets a class comment again, ignoring earlier verdicts. Returns where it had been silent."""
    silenced = (
        sa.select(SilencingRow, RepositoryRow.name)
        .join(RepositoryRow)
        .where(SilencingRow.class_id == class_id, SilencingRow.silenced_at.is_not(None))
    )
    rows = session.execute(silenced).all()
    for row, _ in rows:
        row.silenced_at, row.resumed_at = None, now()
    return sorted(name for _, name in rows)

"""What the reader chose, what that cost, and what maintainers made of the same answers."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.knowledge.question_ids import is_question
from edgetriage.store.queries.scope import Scope, count_if
from edgetriage.store.tables.commands import VerdictRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow
from edgetriage.store.tables.reader import ReaderCallRow

_FOR_POSTING = ("confirmed", "edited", "missed")


@dataclass(frozen=True)
class ReaderCall:
    asked_at: datetime
    subject: str | None
    outcome: str
    """Its choice in words, or why there is none."""
    tokens: int


@dataclass(frozen=True)
class ReaderRecord:
    requests: int
    unanswered: int
    for_posting: int
    against_posting: int
    """Answers that it would hold. A report for which it picked nothing is in neither count."""
    tokens_in: int
    tokens_out: int
    compared: int
    """Its last choices on a class that a maintainer judged or withdrew, in the same issue."""
    agreed: int


def reader_calls_in(session: Session, issue_id: int) -> list[ReaderCall]:
    rows = sa.select(ReaderCallRow).filter_by(issue_id=issue_id).order_by(ReaderCallRow.asked_at)
    return [
        ReaderCall(row.asked_at, row.subject, _outcome(row), row.tokens_in + row.tokens_out)
        for row in session.scalars(rows)
    ]


def last_faults(session: Session, issue_ids: Collection[int]) -> dict[int, str]:
    """Why each issue's last request got no reply. Empty where it got one, or may yet."""
    calls = sa.select(ReaderCallRow.issue_id, ReaderCallRow.fault).order_by(ReaderCallRow.asked_at)
    rows = session.execute(calls.where(ReaderCallRow.issue_id.in_(issue_ids)))
    return {row.issue_id: row.fault for row in rows}


def _outcome(row: ReaderCallRow) -> str:
    if row.state != "done":
        return "The reader has not replied yet."
    if row.fault:
        return f"The reader had no say: {row.fault}."
    return row.in_words or "The reader's reply was not used."


def reader_record(session: Session, scope: Scope) -> ReaderRecord | None:
    """None if it has been asked about none of these issues."""
    call = ReaderCallRow
    totals = sa.select(
        sa.func.count(),
        count_if(call.fault != ""),
        count_if(call.is_for_posting.is_(True)),
        count_if(call.is_for_posting.is_(False) & call.subject.is_not(None)),
        sa.func.sum(call.tokens_in),
        sa.func.sum(call.tokens_out),
    )
    counts = session.execute(totals.join_from(call, IssueRow).where(*scope.issues())).one()
    if not counts[0]:
        return None
    agreements = _agreements(session, scope)
    requests, unanswered, wanted, unwanted, tokens_in, tokens_out = map(int, counts)
    compared, agreed = len(agreements), sum(agreements)
    return ReaderRecord(
        requests, unanswered, wanted, unwanted, tokens_in, tokens_out, compared, agreed
    )


def _agreements(session: Session, scope: Scope) -> list[bool]:
    """For each class that was judged in an issue, whether the reader's last choice matched.

    To withdraw a class that only the reader picked leaves no verdict, but judges the reader.
    """
    call = ReaderCallRow
    on_the_same = (VerdictRow.issue_id == call.issue_id) & (VerdictRow.class_id == call.subject)
    rows = (
        sa.select(call.issue_id, call.subject, call.is_for_posting)
        .add_columns(VerdictRow.verdict, ConversationRow.withdrawn)
        .join_from(call, IssueRow)
        .outerjoin(VerdictRow, on_the_same)
        .outerjoin(ConversationRow, ConversationRow.issue_id == call.issue_id)
        .where(call.subject.is_not(None), *scope.issues())
        .order_by(call.asked_at)
    )
    agreements = {
        (issue_id, subject): is_for_posting == (verdict in _FOR_POSTING)
        for issue_id, subject, is_for_posting, verdict, withdrawn in session.execute(rows)
        if verdict or (subject in (withdrawn or ()) and not is_question(subject))
    }
    return list(agreements.values())

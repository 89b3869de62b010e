"""One issue: its evidence, how each class fared, the comment, and what people did about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

import sqlalchemy as sa
from fastapi import HTTPException
from sqlalchemy.orm import Session

from edgetriage.report.thread import Post
from edgetriage.store.queries.feedback import CommandRecord, StoredRerun, commands_in, reruns_in
from edgetriage.store.queries.issues import IssueSummary, find_summary
from edgetriage.store.queries.scope import Scope
from edgetriage.store.reports import stored_reports
from edgetriage.store.tables.findings import ConsideredRow, FindingRow, SignatureRow
from edgetriage.store.tables.issues import ConversationRow, DiagnosisRow
from edgetriage.web.viewer import Viewer
from edgetriage.web.views.classes import title_of
from edgetriage.web.views.passages import Mark, Passage, passages

Row = TypeVar("Row", FindingRow, ConsideredRow, SignatureRow)

_MAX_UNKNOWN_LINES = 5


@dataclass(frozen=True)
class ClassStanding:
    id: str
    title: str
    standing: str
    reason: str
    facts: dict[str, str]
    regression: bool


@dataclass(frozen=True)
class IssueSignature:
    fingerprint: str
    text: str
    unknown: bool
    permalink: str | None
    module: str | None


@dataclass(frozen=True)
class IssueDetail(IssueSummary):
    comment: str | None
    """In Markdown, as of the last diagnosis."""
    comment_state: Literal["posted", "held", "back-filled", "none"]
    held_because: str | None
    """Why it was not posted, or why the posted one is no longer kept up to date."""
    muted: bool
    evidence: list[Passage]
    considered: list[ClassStanding]
    candidates: list[str]
    signatures: list[IssueSignature]
    environment: dict[str, str]
    posts: list[Post]
    """The reporter's own."""
    unread: list[str]
    commands: list[CommandRecord]
    reruns: list[StoredRerun]


def issue_detail(session: Session, viewer: Viewer, repository: str, number: int) -> IssueDetail:
    found = find_summary(session, Scope(viewer.is_member, repository), number)
    reports = stored_reports(session, [found[0]]) if found else []
    if found is None or not reports:
        raise HTTPException(404, "that issue is not in the store")
    issue_id, summary = found
    diagnosis = session.get(DiagnosisRow, issue_id)
    conversation = session.get(ConversationRow, issue_id)
    details = diagnosis.details if diagnosis else {}
    findings = {row.class_id: row for row in _rows(session, FindingRow, issue_id)}
    considered = _rows(session, ConsideredRow, issue_id)
    signatures = [row for row in _rows(session, SignatureRow, issue_id) if row.kind != "log"]
    comment = diagnosis.comment if diagnosis else None
    subjects = [*findings, *(question["id"] for question in details.get("questions", ()))]
    state = _comment_state(comment, subjects, conversation)
    marks = _marks([*findings.values(), *considered], details.get("questions", ()), signatures)
    return IssueDetail(
        **vars(summary),
        comment=comment,
        comment_state=state,
        held_because=conversation.silence if conversation and comment else None,
        muted=reports[0].overrides.muted,
        evidence=passages(reports[0], marks),
        considered=[
            ClassStanding(
                id=row.class_id,
                title=title_of(row.class_id, viewer.service.knowledge),
                standing=row.standing,
                reason=row.reason,
                facts=findings[row.class_id].facts if row.class_id in findings else {},
                regression=row.class_id in findings and findings[row.class_id].regression,
            )
            for row in considered
        ],
        candidates=details.get("candidates", []),
        signatures=[
            IssueSignature(row.fingerprint, row.text, not row.explained, row.permalink, row.module)
            for row in signatures
        ],
        environment=diagnosis.environment if diagnosis else {},
        posts=reports[0].thread.reporter_posts(),
        unread=[f"{file.source} {file.reason}" for file in reports[0].files.problems],
        commands=commands_in(session, issue_id),
        reruns=reruns_in(session, issue_id),
    )


def _rows(session: Session, table: type[Row], issue_id: int) -> Sequence[Row]:
    rows = sa.select(table).filter_by(issue_id=issue_id).order_by(table.position)
    return session.scalars(rows).all()


def _comment_state(
    comment: str | None, subjects: Sequence[str], conversation: ConversationRow | None
) -> Literal["posted", "held", "back-filled", "none"]:
    if comment is None:
        return "none"
    if conversation is None:
        return "back-filled"
    # New knowledge may have changed the subject since the bot answered.
    is_there = not set(conversation.answers.values()).isdisjoint(subjects or ["ask:note"])
    was_deleted = conversation.comment_deleted and conversation.silence
    return "posted" if is_there and not was_deleted else "held"


def _marks(
    classes: Sequence[FindingRow | ConsideredRow],
    questions: Sequence[dict[str, Any]],
    signatures: Sequence[SignatureRow],
) -> Iterator[Mark]:
    for row in classes:
        counts = row.standing in ("stated", "superseded", "silent")
        label = row.class_id if counts else f"{row.class_id} ({row.standing})"
        yield from (Mark(**line, label=label) for line in row.evidence)
    for question in questions:
        yield from (Mark(**line, label="question") for line in question["evidence"])
    for error in [row for row in signatures if not row.explained][:_MAX_UNKNOWN_LINES]:
        yield Mark(error.source, error.post, error.line, error.text, "unknown")

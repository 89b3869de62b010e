"""One issue: its evidence, how each class fared, the comment, and what people did about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import sqlalchemy as sa
from fastapi import HTTPException
from sqlalchemy.orm import Session

from edgetriage.diagnosis.values import Basis, EarlierIssue
from edgetriage.github.hosts import web_url
from edgetriage.report.thread import Post
from edgetriage.store.queries.feedback import CommandRecord, StoredRerun, commands_in, reruns_in
from edgetriage.store.queries.issues import IssueSummary, find_summary
from edgetriage.store.queries.reader import ReaderCall, reader_calls_in
from edgetriage.store.queries.signatures import unknown_in
from edgetriage.store.reports import stored_reports
from edgetriage.store.tables.findings import ConsideredRow, FindingRow, SignatureRow
from edgetriage.store.tables.issues import (
    ConversationRow,
    DiagnosisRow,
    PostRow,
)
from edgetriage.web.viewer import Viewer
from edgetriage.web.views.answers import CommentState, PostedAnswer, comment_state, posted_answers
from edgetriage.web.views.choices import DraftAnswer
from edgetriage.web.views.classes import title_of
from edgetriage.web.views.inbox import InboxIssue, inbox_issue
from edgetriage.web.views.passages import Mark, Passage, passages

Row = TypeVar("Row", FindingRow, ConsideredRow, SignatureRow)

_MAX_UNKNOWN_LINES = 5
# Where the bot gave no reason, the comment was worked out after it last handled the issue.
_WITHOUT_A_REASON = {
    "held": "the knowledge changed after the bot last handled this issue",
    "differs": "the answer on GitHub was written earlier, or by a person",
}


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
    """In Markdown, as of the last diagnosis. A draft is only for those who may act on the issue."""
    basis: Basis | None
    comment_state: CommentState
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
    reader_calls: list[ReaderCall]
    """Only for those who may act on the issue."""
    answers: list[PostedAnswer]
    """As they stand on GitHub."""
    draft: DraftAnswer | None
    """Only for those who may act on the issue."""
    triage: dict[str, Any]
    """As in the JSON of `diagnose`."""
    seen_before: list[EarlierIssue]
    may_act: bool
    is_writable: bool
    is_done: bool
    """It has been marked as done, and has not come back."""
    inbox: InboxIssue
    """As the inbox shows it. If it is not there, it has no reasons."""


def issue_detail(session: Session, viewer: Viewer, repository: str, number: int) -> IssueDetail:
    home = viewer.scope(repository)
    found, row = find_summary(session, home, number), inbox_issue(session, viewer, home, number)
    reports = stored_reports(session, [found[0]]) if found else []
    if found is None or row is None or not reports:
        raise HTTPException(404, "that issue is not in the store")
    issue_id, summary = found
    diagnosis = session.get(DiagnosisRow, issue_id)
    conversation = session.get(ConversationRow, issue_id)
    details = diagnosis.details if diagnosis else {}
    findings = {row.class_id: row for row in _rows(session, FindingRow, issue_id)}
    considered = _rows(session, ConsideredRow, issue_id)
    signatures = [row for row in _rows(session, SignatureRow, issue_id) if row.kind != "log"]
    comment = diagnosis.comment if diagnosis else None
    site = web_url(viewer.service.settings.github_api_url)
    summary = replace(summary, url=summary.url or f"{site}/{summary.repository}/issues/{number}")
    posts = session.scalars(
        sa.select(PostRow).filter_by(issue_id=issue_id).order_by(PostRow.number)
    )
    answers = posted_answers(summary.url, posts.all(), comment, conversation)
    state = comment_state(comment, answers, conversation)
    held_because = conversation.silence if conversation and comment else None
    unknown = unknown_in(session, issue_id)
    errors = [row for row in signatures if row.fingerprint in unknown]
    marks = _marks([*findings.values(), *considered], details.get("questions", ()), errors)
    return IssueDetail(
        **vars(summary),
        comment=None if state == "draft" and not row.may_act else comment,
        basis=details.get("basis"),
        comment_state=state,
        held_because=held_because or _WITHOUT_A_REASON.get(state),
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
            IssueSignature(
                row.fingerprint, row.text, row.fingerprint in unknown, row.permalink, row.module
            )
            for row in signatures
        ],
        environment=diagnosis.environment if diagnosis else {},
        posts=reports[0].thread.reporter_posts(),
        unread=[f"{file.source} {file.reason}" for file in reports[0].files.problems],
        commands=commands_in(session, issue_id),
        reruns=reruns_in(session, issue_id),
        reader_calls=reader_calls_in(session, issue_id) if row.may_act else [],
        answers=answers,
        draft=row.draft,
        triage=details.get("triage", {}),
        seen_before=list(reports[0].earlier),
        may_act=row.may_act,
        is_writable=row.is_writable,
        is_done=row.is_done,
        inbox=row,
    )


def _rows(session: Session, table: type[Row], issue_id: int) -> Sequence[Row]:
    rows = sa.select(table).filter_by(issue_id=issue_id).order_by(table.position)
    return session.scalars(rows).all()


def _marks(
    classes: Sequence[FindingRow | ConsideredRow],
    questions: Sequence[dict[str, Any]],
    unknown: Sequence[SignatureRow],
) -> Iterator[Mark]:
    for row in classes:
        counts = row.standing in ("stated", "superseded", "silent")
        label = row.class_id if counts else f"{row.class_id} ({row.standing})"
        yield from (Mark(**line, label=label) for line in row.evidence)
    for question in questions:
        yield from (Mark(**line, label="question") for line in question["evidence"])
    for error in unknown[:_MAX_UNKNOWN_LINES]:
        yield Mark(error.source, error.post, error.line, error.text, "unknown")

"""The inbox: each open issue that needs a person, with what they decide by."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.report.thread import MARKER_PREFIX
from edgetriage.service.issues.choices import why_not_writable
from edgetriage.store.queries.inbox import (
    InboxQuery,
    Reason,
    TriageLabel,
    WaitingIssue,
    filed_by,
    triage_labels,
)
from edgetriage.store.queries.issues import IssueSummary, summaries_of
from edgetriage.store.queries.scope import Page, Paging, Scope
from edgetriage.store.reviews import pending_reviews
from edgetriage.store.tables.findings import SignatureRow
from edgetriage.store.tables.issues import (
    ConversationRow,
    DiagnosisRow,
    IssueRow,
    PostRow,
    RepositoryRow,
)
from edgetriage.store.tables.reruns import RerunRow
from edgetriage.web.viewer import InboxChoice, Viewer
from edgetriage.web.views.choices import DraftAnswer, draft_of
from edgetriage.web.views.classes import title_of


@dataclass(frozen=True)
class InboxIssue(IssueSummary):
    reasons: list[Reason]
    waiting_since: datetime
    by_maintainer: bool
    """It is a maintainer's own ticket."""
    answered_by: str | None
    """`service`, or `action` for an automatic answer that this service did not write."""
    comments: int
    diagnosis: str | None
    """The title of its leading class."""
    error: str | None
    culprit: str | None
    """The operator that a re-run found at fault."""
    seen_before: list[int]
    draft: DraftAnswer | None
    """Only for those who are signed in."""
    queued: list[str]
    """Choices that its job has not carried out yet, such as `label module: qnn`."""
    triage_label: str | None
    may_act: bool
    is_writable: bool


@dataclass(frozen=True)
class Inbox:
    counts: dict[str, int]
    page: Page[InboxIssue]


def inbox(
    session: Session, viewer: Viewer, scope: Scope, paging: Paging, choice: InboxChoice
) -> Inbox:
    labels = triage_labels(session, scope, viewer.service.settings)
    query = InboxQuery(scope, labels, *([filed_by(choice.filed_by)] if choice.filed_by else []))
    counts = query.counts(session)
    page = query.page(session, paging, choice.sort, choice.reason, counts[choice.reason or "all"])
    return Inbox(counts, Page(_describe(session, viewer, page.rows, labels), page.total, paging))


def _describe(
    session: Session,
    viewer: Viewer,
    waiting: Sequence[WaitingIssue],
    labels: dict[int, TriageLabel],
) -> list[InboxIssue]:
    ids, service = [issue.id for issue in waiting], viewer.service
    summaries = summaries_of(session, ids)
    is_automatic = PostRow.by_bot & PostRow.text.startswith(f"{MARKER_PREFIX} answer")
    posts = (
        sa.select(PostRow.issue_id, sa.func.max(PostRow.number))
        .add_columns(
            *(
                sa.func.count(sa.case((c, 1))) > 0
                for c in ((PostRow.number == 0) & PostRow.by_maintainer, is_automatic)
            )
        )
        .where(PostRow.issue_id.in_(ids))
        .group_by(PostRow.issue_id)
    )
    threads = {issue_id: rest for issue_id, *rest in session.execute(posts)}
    first_error = (SignatureRow.issue_id == IssueRow.id) & (SignatureRow.position == 0)
    related = (
        sa.select(
            IssueRow.id,
            RepositoryRow,
            ConversationRow,
            DiagnosisRow.details["earlier"],
            SignatureRow.text,
        )
        .join_from(IssueRow, RepositoryRow)
        .outerjoin(ConversationRow)
        .outerjoin(DiagnosisRow)
        .outerjoin(SignatureRow, first_error & (SignatureRow.kind != "log"))
        .where(IssueRow.id.in_(ids))
    )
    others = {row[0]: row for row in session.execute(related)}
    operator = RerunRow.result["culprit"]["operator"].as_string()
    found = sa.select(RerunRow.issue_id, operator).where(RerunRow.issue_id.in_(ids))
    culprits = {issue_id: name for issue_id, name in session.execute(found) if name}
    queued = defaultdict(list)
    for review in pending_reviews(session, ids):
        is_label = review.action.endswith("label")
        queued[review.issue_id].append(
            f"{review.action} {review.argument if is_label else 'draft'}"
        )

    def describe(issue: WaitingIssue) -> InboxIssue:
        summary = summaries[issue.id]
        _, repository, conversation, earlier, error = others[issue.id]
        comments, by_maintainer, has_answer = threads.get(issue.id, (0, False, False))
        by_service = conversation is not None and bool(conversation.answers)
        label, may_act = labels.get(repository.id), viewer.may_act(repository.id)
        return InboxIssue(
            **vars(summary),
            reasons=issue.reasons,
            waiting_since=issue.waiting_since,
            by_maintainer=by_maintainer,
            answered_by="service" if by_service else "action" if has_answer else None,
            comments=comments,
            diagnosis=title_of(summary.class_id, service.knowledge) if summary.class_id else None,
            error=error,
            culprit=culprits.get(issue.id),
            seen_before=[row["number"] for row in earlier or ()],
            draft=draft_of(conversation) if may_act and "draft" in issue.reasons else None,
            queued=queued[issue.id],
            triage_label=label.name if label else None,
            may_act=may_act,
            is_writable=may_act and why_not_writable(service, repository) is None,
        )

    return [describe(issue) for issue in waiting if issue.id in summaries and issue.id in others]

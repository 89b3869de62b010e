"""The inbox: each open issue that needs a person, with what they decide by."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.service.issues.choices import open_suggestions, seen_digest, why_not_writable
from edgetriage.service.queue.jobs import issue_key
from edgetriage.service.queue.kinds import ISSUE
from edgetriage.store.choices import DRAFT_ACTIONS, choices_of
from edgetriage.store.queries.inbox import (
    InboxQuery,
    Reason,
    TriageLabel,
    WaitingIssue,
    filed_by,
    triage_labels,
)
from edgetriage.store.queries.issues import (
    IS_A_STANDING_ANSWER,
    IssueSummary,
    find_summary,
    summaries_of,
)
from edgetriage.store.queries.reader import last_faults
from edgetriage.store.queries.reruns import CULPRIT
from edgetriage.store.queries.scope import Page, Paging, Scope
from edgetriage.store.tables.commands import ChoiceRow
from edgetriage.store.tables.findings import FindingRow, SignatureRow
from edgetriage.store.tables.issues import (
    ConversationRow,
    DiagnosisRow,
    IssueRow,
    PostRow,
    RepositoryRow,
)
from edgetriage.store.tables.reruns import RerunRow
from edgetriage.store.tables.work import JobRow
from edgetriage.store.unseen import unseen_posts
from edgetriage.web.viewer import InboxChoice, Viewer
from edgetriage.web.views.choices import Choice, DraftAnswer, draft_of, shown_choices
from edgetriage.web.views.classes import title_of

Row = TypeVar("Row", PostRow, ChoiceRow, FindingRow)

_LONGEST_POST = 6000
_MOST_LINES = 6


@dataclass(frozen=True)
class ReportersPost:
    number: int
    """0 is the opening post, and N the Nth comment."""
    text: str
    is_cut: bool
    unseen_since: datetime | None
    is_edited: bool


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
    """The operator, or else the pass, that a re-run found at fault."""
    seen_before: list[int]
    posts: list[ReportersPost]
    """Those that no person has seen to and, beside a draft, also those that it rests on."""
    evidence: list[dict[str, Any]]
    """The lines that the draft rests on, each with its `source`, `line` and `text`."""
    suggestions: list[str]
    """The suggested labels that have been neither applied nor dismissed."""
    seen: str
    """Done is refused if it is sent with an older value of this."""
    draft: DraftAnswer | None
    """Only for those who may act, like `unsent_edit`, `reader_fault` and `choices`."""
    unsent_edit: str | None
    reader_fault: str | None
    """Why the reader had no say in the last request about it."""
    choices: list[Choice]
    queued: list[str]
    """Choices that its job has not carried out yet, such as `label module: qnn`."""
    is_updating: bool
    """Its job is waiting or running, so all this may be about to change."""
    triage_label: str | None
    may_act: bool
    is_writable: bool
    is_done: bool
    """It has been marked as done, and has not come back."""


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


def inbox_issue(session: Session, viewer: Viewer, home: Scope, number: int) -> InboxIssue | None:
    """An issue of the scope's repository as the inbox shows it, even if it needs nobody now."""
    if (found := find_summary(session, home, number)) is None:
        return None
    issue_id, summary = found
    labels = triage_labels(session, home, viewer.service.settings)
    query = InboxQuery(home, labels, IssueRow.id == issue_id)
    waiting = query.page(session, Paging(), "wait", None, 1).rows
    waiting = waiting or [WaitingIssue(issue_id, [], summary.created_at)]
    return next(iter(_describe(session, viewer, waiting, labels)), None)


def known_labels(session: Session, viewer: Viewer, issues: Iterable[InboxIssue]) -> list[str]:
    """Labels to offer as someone types one: those of the areas, and those that are in view."""
    service, writable = viewer.service, [issue for issue in issues if issue.is_writable]
    names = {label for issue in writable for label in issue.labels}
    in_view = RepositoryRow.name.in_({issue.repository for issue in writable})
    for repository in session.scalars(sa.select(RepositoryRow).where(in_view)):
        renamed = service.settings.for_repository(*repository.names).area_labels
        for pack in service.knowledge_for(*repository.names).packs.values():
            areas = pack.settings.areas.items()
            names |= {label for key, area in areas for label in renamed.get(key, area.labels)[:1]}
    return sorted(names, key=str.casefold)


def _describe(
    session: Session,
    viewer: Viewer,
    waiting: Sequence[WaitingIssue],
    labels: dict[int, TriageLabel],
) -> list[InboxIssue]:
    ids, service = [issue.id for issue in waiting], viewer.service
    drafted = [issue.id for issue in waiting if "draft" in issue.reasons]
    summaries = summaries_of(session, ids)
    is_own_ticket = sa.func.count(sa.case(((PostRow.number == 0) & PostRow.by_maintainer, 1))) > 0
    counted = sa.select(PostRow.issue_id, sa.func.max(PostRow.number), is_own_ticket)
    counted = counted.where(PostRow.issue_id.in_(ids)).group_by(PostRow.issue_id)
    threads = {issue_id: rest for issue_id, *rest in session.execute(counted)}
    first_error = (SignatureRow.issue_id == IssueRow.id) & (SignatureRow.position == 0)
    related = (
        sa.select(IssueRow, RepositoryRow, ConversationRow)
        .add_columns(DiagnosisRow.details["earlier"], DiagnosisRow.details["questions"])
        .add_columns(SignatureRow.text)
        .join_from(IssueRow, RepositoryRow)
        .outerjoin(ConversationRow)
        .outerjoin(DiagnosisRow)
        .outerjoin(SignatureRow, first_error & (SignatureRow.kind != "log"))
        .where(IssueRow.id.in_(ids))
    )
    others = {row[0].id: row for row in session.execute(related)}
    found = sa.select(RerunRow.issue_id, CULPRIT).where(RerunRow.issue_id.in_(ids))
    culprits = {issue_id: name for issue_id, name in session.execute(found) if name}
    standing = sa.select(PostRow).where(PostRow.issue_id.in_(ids), IS_A_STANDING_ANSWER)
    answers = _by_issue(session.scalars(standing))
    written = sa.select(PostRow).join(IssueRow).where(PostRow.author == IssueRow.author)
    reports = _by_issue(session.scalars(written.where(PostRow.issue_id.in_(drafted))))
    classes = sa.select(FindingRow).where(FindingRow.issue_id.in_(drafted))
    findings = _by_issue(session.scalars(classes))
    unseen, choices = _by_issue(unseen_posts(session, ids)), _by_issue(choices_of(session, ids))
    faults = last_faults(session, ids)
    keys = {key: issue_key(row[1].github_id or 0, row[0].number) for key, row in others.items()}
    jobs = sa.select(JobRow.key).where(JobRow.kind == ISSUE.name, JobRow.key.in_(keys.values()))
    updating = set(session.scalars(jobs.where(JobRow.state.in_(("waiting", "running")))))

    def describe(issue: WaitingIssue) -> InboxIssue:
        summary, chosen = summaries[issue.id], choices[issue.id]
        row, repository, conversation, earlier, questions, error = others[issue.id]
        comments, by_maintainer = threads.get(issue.id, (0, False))
        ours = conversation.answers if conversation else {}
        by_service = [post.comment_id for post in answers[issue.id] if str(post.comment_id) in ours]
        by_action = any(post.by_bot for post in answers[issue.id])
        label, may_act = labels.get(repository.id), viewer.may_act(repository.id)
        draft = draft_of(conversation) if may_act and issue.id in drafted else None
        lines = {question["id"]: question["evidence"] for question in questions or ()}
        lines |= {finding.class_id: finding.evidence for finding in findings[issue.id]}
        evidence = lines.get(draft.subject, [])[:_MOST_LINES] if draft else []
        rested_on = {0, *(line["post"] for line in evidence)} if draft else ()
        posts = {post.number: post for post in reports[issue.id] if post.number in rested_on}
        posts |= {post.number: post for post in unseen[issue.id]}
        is_done = row.done_at is not None and set(issue.reasons) <= {"draft", "refused"}
        queued = [_queued(one) for one in chosen if _is_queued(one)]
        is_sending = any(one.action == "post" and _is_queued(one) for one in chosen)
        has_edit = may_act and conversation and not is_sending
        return InboxIssue(
            **vars(summary),
            reasons=issue.reasons,
            waiting_since=issue.waiting_since,
            by_maintainer=bool(by_maintainer),
            answered_by="service" if by_service else "action" if by_action else None,
            comments=comments,
            diagnosis=title_of(summary.class_id, service.knowledge) if summary.class_id else None,
            error=error,
            culprit=culprits.get(issue.id),
            seen_before=[one["number"] for one in earlier or ()],
            posts=[_shortened(posts[number]) for number in sorted(posts)],
            evidence=evidence,
            suggestions=open_suggestions(row),
            seen=seen_digest(row, unseen[issue.id], chosen),
            draft=draft,
            unsent_edit=conversation.unsent_edit if has_edit else None,
            reader_fault=(faults.get(issue.id) or None) if may_act else None,
            choices=shown_choices(chosen, by_service, is_done=is_done) if may_act else [],
            queued=queued,
            is_updating=keys[issue.id] in updating,
            triage_label=label.name if label else None,
            may_act=may_act,
            is_writable=may_act and why_not_writable(service, repository) is None,
            is_done=is_done,
        )

    return [describe(issue) for issue in waiting if issue.id in summaries and issue.id in others]


def _by_issue(rows: Iterable[Row]) -> dict[int, list[Row]]:
    grouped: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        grouped[row.issue_id].append(row)
    return grouped


def _shortened(post: PostRow) -> ReportersPost:
    since = post.unseen_since
    is_edited = since is not None and (post.number == 0 or since != post.created_at)
    is_cut = len(post.text) > _LONGEST_POST
    return ReportersPost(post.number, post.text[:_LONGEST_POST], is_cut, since, is_edited)


def _is_queued(choice: ChoiceRow) -> bool:
    return choice.state == "queued" or (choice.state == "done" and choice.undone_by is not None)


def _queued(choice: ChoiceRow) -> str:
    words = f"{choice.action} {'draft' if choice.action in DRAFT_ACTIONS else choice.argument}"
    return words if choice.undone_by is None else f"undo {words}"

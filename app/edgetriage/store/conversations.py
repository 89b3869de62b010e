"""What the service remembers about an issue that its thread cannot tell."""

from dataclasses import dataclass, replace
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.overrides import IssueOverrides, PostingConditions
from edgetriage.comment.plan import our_comments
from edgetriage.issue.snapshot import ThreadSnapshot
from edgetriage.report.issue import Issue
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow, RepositoryRow
from edgetriage.store.tables.reruns import RerunRow
from edgetriage.store.tables.work import DeliveryRow
from edgetriage.store.verdicts import silenced_classes


@dataclass(frozen=True)
class StoredIssueState:
    issue_id: int
    overrides: IssueOverrides
    conditions: PostingConditions
    report_digest: str | None
    last_look: ThreadSnapshot
    has_answered: bool
    repository_id: int
    watched_since: datetime | None
    silenced: frozenset[str]
    """The classes that maintainers of this repository keep withdrawing."""
    has_reruns: bool


def news_of(session: Session, repository: RepositoryRow, number: int) -> set[str | None]:
    news = sa.select(DeliveryRow.news).distinct()
    about = news.filter_by(repository_github_id=repository.github_id, issue_number=number)
    return set(session.scalars(about))


def known_rights(session: Session, repository: RepositoryRow, number: int) -> dict[str, bool]:
    """Who is a maintainer, as earlier jobs for this issue found."""
    posts = sa.select(PostRow.author, PostRow.by_maintainer).join(IssueRow).join(ConversationRow)
    of_issue = posts.where(IssueRow.repository_id == repository.id, IssueRow.number == number)
    return {post.author: post.by_maintainer for post in session.execute(of_issue)}


def load_issue_state(
    session: Session,
    repository: RepositoryRow,
    stored: IssueRow,
    issue: Issue,
    conditions: PostingConditions,
) -> StoredIssueState:
    """Brings the conversation up to date with the thread and the deliveries."""
    row = session.get(ConversationRow, stored.id)
    if row is None:
        row = ConversationRow(issue_id=stored.id)
        session.add(row)
        session.flush()
    news = news_of(session, repository, issue.number)
    since = repository.watched_since
    if "filed" in news or (since and issue.created_at >= since):
        row.backlog = False
    if "answer-deleted" in news:
        row.comment_deleted = True

    ours, _ = our_comments(issue.thread(), conditions.our_comments)
    answers = [one for one in ours if one.marker.kind == "answer"]
    present = {str(one.id): one.marker.subject for one in answers}
    missing = {
        comment_id: subject
        for comment_id, subject in row.answers.items()
        if comment_id not in present and subject not in present.values()
    }
    row.answers = missing | present
    if answers and stored.answered_at is None:
        stored.answered_at = issue.comments[answers[0].post - 1].created_at

    overrides = overrides_of(row)
    return StoredIssueState(
        issue_id=stored.id,
        overrides=replace(overrides, comment_deleted=overrides.comment_deleted or bool(missing)),
        conditions=replace(conditions, backlog=row.backlog),
        report_digest=row.report_digest,
        last_look=ThreadSnapshot(**row.last_look),
        has_answered=bool(answers),
        repository_id=repository.id,
        watched_since=since,
        silenced=silenced_classes(session, repository.id),
        has_reruns=bool(session.scalar(sa.select(RerunRow.id).filter_by(issue_id=stored.id))),
    )


def overrides_of(row: ConversationRow) -> IssueOverrides:
    return IssueOverrides(
        muted=row.muted,
        muted_by_maintainer=row.muted_by_maintainer,
        withdrawn=frozenset(row.withdrawn),
        set_class=row.set_class,
        set_in_comment=row.set_in_comment,
        comment_deleted=row.comment_deleted,
        asked=row.asked,
    )


def save_overrides(session: Session, issue_id: int, overrides: IssueOverrides) -> None:
    """What commands decide. That a comment of ours was deleted is for `recall` to tell."""
    row = session.get_one(ConversationRow, issue_id)
    row.muted, row.muted_by_maintainer = overrides.muted, overrides.muted_by_maintainer
    row.set_class, row.set_in_comment = overrides.set_class, overrides.set_in_comment
    row.withdrawn, row.asked = sorted(overrides.withdrawn), overrides.asked

"""What the service remembers about an issue that its thread cannot tell."""

from dataclasses import dataclass, replace
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.overrides import Controls, Situation
from edgetriage.comment.plan import our_comments
from edgetriage.issue.snapshot import Look
from edgetriage.report.issue import Issue
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow, RepositoryRow
from edgetriage.store.tables.reruns import RerunRow
from edgetriage.store.tables.work import DeliveryRow
from edgetriage.store.verdicts import silenced_classes


@dataclass(frozen=True)
class Memory:
    issue_id: int
    controls: Controls
    situation: Situation
    report_digest: str | None
    last_look: Look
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


def recall(
    session: Session,
    repository: RepositoryRow,
    stored: IssueRow,
    issue: Issue,
    situation: Situation,
) -> Memory:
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

    ours, _ = our_comments(issue.thread(), situation.our_comments)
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

    controls = controls_of(row)
    return Memory(
        issue_id=stored.id,
        controls=replace(controls, comment_deleted=controls.comment_deleted or bool(missing)),
        situation=replace(situation, backlog=row.backlog),
        report_digest=row.report_digest,
        last_look=Look(**row.last_look),
        has_answered=bool(answers),
        repository_id=repository.id,
        watched_since=since,
        silenced=silenced_classes(session, repository.id),
        has_reruns=bool(session.scalar(sa.select(RerunRow.id).filter_by(issue_id=stored.id))),
    )


def controls_of(row: ConversationRow) -> Controls:
    return Controls(
        muted=row.muted,
        muted_by_maintainer=row.muted_by_maintainer,
        withdrawn=frozenset(row.withdrawn),
        set_class=row.set_class,
        set_in_comment=row.set_in_comment,
        comment_deleted=row.comment_deleted,
        asked=row.asked,
    )


def save_controls(session: Session, issue_id: int, controls: Controls) -> None:
    """What commands decide. That a comment of ours was deleted is for `recall` to tell."""
    row = session.get_one(ConversationRow, issue_id)
    row.muted, row.muted_by_maintainer = controls.muted, controls.muted_by_maintainer
    row.set_class, row.set_in_comment = controls.set_class, controls.set_in_comment
    row.withdrawn, row.asked = sorted(controls.withdrawn), controls.asked

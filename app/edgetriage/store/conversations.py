"""Loads and saves the state of an issue that the service follows."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.marker import OurComment, read_marker
from edgetriage.github.writes import Create, Delete
from edgetriage.issue.decide import Decision
from edgetriage.issue.edited import carried_over
from edgetriage.issue.state import IssueOverrides, IssueState, ThreadSnapshot
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.report.masking import mask
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow, RepositoryRow
from edgetriage.store.tables.work import DeliveryRow
from edgetriage.store.threads import listing_digest


def news_of(session: Session, repository: RepositoryRow, number: int) -> set[str | None]:
    """What the issue's deliveries told that its thread cannot. See `DeliveryRow.news`."""
    news = sa.select(DeliveryRow.news).distinct()
    about = news.filter_by(repository_github_id=repository.github_id, issue_number=number)
    return set(session.scalars(about))


def known_rights(session: Session, repository: RepositoryRow, number: int) -> dict[str, bool]:
    """Who is a maintainer, as earlier jobs for this issue found."""
    posts = sa.select(PostRow.author, PostRow.by_maintainer).join(IssueRow).join(ConversationRow)
    of_issue = posts.where(IssueRow.repository_id == repository.id, IssueRow.number == number)
    return {post.author: post.by_maintainer for post in session.execute(of_issue)}


def load_issue_state(
    session: Session, stored: IssueRow, issue: Issue, answers: Sequence[OurComment]
) -> IssueState:
    """Brings the stored state up to date with the thread and the deliveries, and returns it."""
    repository = session.get_one(RepositoryRow, stored.repository_id)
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

    present = {str(answer.id): answer.marker.subject for answer in answers}
    missing = {
        comment_id: subject
        for comment_id, subject in row.answers.items()
        if comment_id not in present and subject not in present.values()
    }
    row.answers = missing | present
    if answers and stored.answered_at is None:
        stored.answered_at = issue.comments[answers[0].post - 1].created_at

    overrides = overrides_of(row)
    return IssueState(
        overrides=replace(overrides, comment_deleted=overrides.comment_deleted or bool(missing)),
        backlog=row.backlog,
        report_digest=row.report_digest,
        snapshot=ThreadSnapshot(**row.last_look),
    )


def save_decision(session: Session, issue_id: int, issue: Issue, decision: Decision) -> None:
    """Saves the state that a decision leaves, once its writes are made."""
    row, situation = session.get_one(ConversationRow, issue_id), decision.situation
    answer, action = decision.triage.answer, decision.triage.ruling.action
    row.silence = decision.silence or ("shadow mode" if decision.in_shadow else None)
    if action == "draft" and (choice := situation.reader_choice):
        row.silence = f"{row.silence}. {choice.in_words().removesuffix('.')}"
    row.asked, row.report_digest = decision.state.overrides.asked, decision.state.report_digest
    if row.unsent_edit and row.draft and not situation.lacks_evidence:
        row.unsent_edit = carried_over(row.unsent_edit, row.draft, answer.text if answer else "")
    if answer and action == "draft":
        row.draft, row.draft_subject = answer.text, answer.subject
        row.draft_digest = situation.draft_digest(answer)
    elif not situation.lacks_evidence:
        row.draft = row.draft_subject = row.draft_digest = None
    row.last_look = asdict(decision.state.snapshot)
    added = sum(isinstance(write, Create) - isinstance(write, Delete) for write in decision.writes)
    row.listing_digest = listing_digest(issue, issue.comment_count + added)
    stored = session.get_one(IssueRow, issue_id)
    stored.would_answer = stored.would_answer or action == "post"


def save_our_comment(session: Session, issue_id: int, comment: IssueComment) -> bool:
    """Records a comment that we have just posted or edited. Returns whether it is an answer."""
    stored = session.get_one(IssueRow, issue_id)
    # Our own comment is no change for the sweep to follow up.
    stored.updated_at = max(stored.updated_at, comment.updated_at)
    # The copy that was stored before this edit may quote what has been deleted.
    posts = session.scalars(sa.select(PostRow).filter_by(issue_id=issue_id)).all()
    post = next((post for post in posts if post.comment_id == comment.id), None) or PostRow(
        issue_id=issue_id,
        number=max(post.number for post in posts) + 1,
        comment_id=comment.id,
        author=comment.author,
        by_bot=comment.by_bot,
        by_maintainer=False,
        created_at=comment.created_at,
    )
    post.text = mask(comment.body)
    session.add(post)
    marker = read_marker(comment.body)
    if marker is None or marker.kind != "answer":
        return False
    row = session.get_one(ConversationRow, issue_id)
    row.answers = {**row.answers, str(comment.id): marker.subject}
    stored.answered_at = stored.answered_at or comment.created_at
    return True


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
    """Saves what commands decide. `comment_deleted` is left to `load_issue_state`."""
    row = session.get_one(ConversationRow, issue_id)
    row.muted, row.muted_by_maintainer = overrides.muted, overrides.muted_by_maintainer
    row.set_class, row.set_in_comment = overrides.set_class, overrides.set_in_comment
    row.withdrawn, row.asked = sorted(overrides.withdrawn), overrides.asked

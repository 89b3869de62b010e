"""Takes what a signed-in person chooses on the dashboard. The issue's job carries it out."""

from typing import Literal

from sqlalchemy.orm import Session

from edgetriage.errors import InputError
from edgetriage.service.context import Service
from edgetriage.store.base import now
from edgetriage.store.reviews import add_review, log_choice, pending_reviews
from edgetriage.store.tables.issues import ConversationRow, IssueRow, RepositoryRow

OUTDATED = "The thread has changed since that draft was shown, or it has been decided."


def choose_draft(
    service: Service,
    session: Session,
    issue: IssueRow,
    action: Literal["post", "reject"],
    digest: str,
    actor: str,
) -> None:
    """Posts or rejects the draft with that digest, which is the one that the person saw."""
    conversation = session.get(ConversationRow, issue.id, with_for_update=True)
    if conversation is None or conversation.draft_digest != digest:
        raise InputError(OUTDATED)
    chosen = {row.action for row in pending_reviews(session, [issue.id]) if row.argument == digest}
    if chosen - {action}:
        raise InputError("Somebody has just decided on that draft.")
    _queue(service, session, issue, action, digest, actor)


def choose_label(
    service: Service,
    session: Session,
    issue: IssueRow,
    action: Literal["label", "unlabel"],
    label: str,
    actor: str,
) -> None:
    _queue(service, session, issue, action, label, actor)


def mark_done(session: Session, issue: IssueRow, actor: str) -> None:
    """Takes an issue off the inbox until its reporter writes again. GitHub is not told."""
    issue.done_at = now()
    log_choice(session, issue, actor, "done")


def mark_undone(session: Session, issue: IssueRow, actor: str) -> None:
    issue.done_at = None
    log_choice(session, issue, actor, "undone")


def why_not_writable(service: Service, repository: RepositoryRow) -> str | None:
    if service.settings.for_repository(*repository.names).mode == "shadow":
        return "This repository is in shadow mode, so nothing is written to GitHub."
    is_followed = repository.github_id and service.settings.allows(*repository.names)
    return (
        None if is_followed and service.client else "The service does not follow this repository."
    )


def _queue(
    service: Service, session: Session, issue: IssueRow, action: str, argument: str, actor: str
) -> None:
    repository = session.get_one(RepositoryRow, issue.repository_id)
    if refusal := why_not_writable(service, repository):
        raise InputError(refusal)
    add_review(session, issue.id, action, argument, actor)
    service.jobs.enqueue_issue(session, repository.github_id or 0, issue.number)

"""Carries out what people chose on the dashboard: posts and rejects drafts, and sets labels."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from edgetriage.github.errors import Refused
from edgetriage.issue.commands.handlers.wrong import withdraw
from edgetriage.issue.commands.values import Verdict
from edgetriage.issue.decide import Decision
from edgetriage.issue.state import IssueState
from edgetriage.service.issues.choices import OUTDATED
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.conversations import save_overrides
from edgetriage.store.reviews import NO_COMMENT, finish_review
from edgetriage.store.tables.commands import ReviewRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow
from edgetriage.store.verdicts import save_verdicts

_IN_SHADOW = "The repository is in shadow mode."


def with_reviews(
    context: IssueJobContext, state: IssueState, reviews: Sequence[ReviewRow]
) -> IssueState:
    """Withdraws the subject of a rejected draft, and notes the drafts that are approved."""
    for review in (review for review in reviews if review.action == "reject"):
        with context.job.write() as session:
            row = session.get_one(ConversationRow, context.issue_id)
            subject = row.draft_subject if row.draft_digest == review.argument else None
            if subject:
                state = replace(state, overrides=withdraw(subject, state.overrides))
                save_overrides(session, context.issue_id, state.overrides)
                _save_verdict(session, context, review, Verdict(subject, "withdrawn"))
            finish_review(session, review, f"reject {subject or ''}", "" if subject else OUTDATED)
    approved = {review.argument: None for review in reviews if review.action == "post"}
    return replace(state, approved=approved)


def finish_approvals(
    context: IssueJobContext, reviews: Sequence[ReviewRow], decision: Decision
) -> None:
    """Logs each approval as posted or as outdated, once the decision's writes are made."""
    if decision.situation.lacks_evidence:
        return
    answer = decision.triage.answer
    subject = answer.subject if answer else ""
    digest = answer and decision.situation.draft_digest(answer)
    is_in_the_thread = decision.triage.ruling.writes and not context.in_shadow
    for review in (review for review in reviews if review.action == "post"):
        is_posted = is_in_the_thread and review.argument == digest
        with context.job.write() as session:
            if is_posted:
                _save_verdict(session, context, review, Verdict(subject, "confirmed"))
            finish_review(session, review, f"post {subject}", "" if is_posted else OUTDATED)


def set_labels(context: IssueJobContext, reviews: Sequence[ReviewRow], decision: Decision) -> None:
    areas = decision.triage.diagnosis.routing.areas
    for review in (review for review in reviews if review.action in ("label", "unlabel")):
        name, changed = review.argument, None
        refusal = _IN_SHADOW if context.in_shadow else "The repository has no such label."
        if not context.in_shadow:
            context.limiter.before_write()
            # The repository may know the area under another of its names.
            choices = next((area.labels for area in areas if name in area.labels), (name,))
            try:
                changed = (
                    context.api.add_existing_label(context.issue, choices, again=True)
                    if review.action == "label"
                    else context.api.remove_label(context.issue, name)
                )
            except Refused as error:
                refusal = f"{error}."
        with context.job.write() as session:
            stored = session.get_one(IssueRow, context.issue_id)
            labels = [label for label in stored.labels if label != changed]
            stored.labels = [*labels, changed] if changed and review.action == "label" else labels
            command = f"{review.action} {changed or name}"
            finish_review(session, review, command, "" if changed else refusal)


def _save_verdict(
    session: Session, context: IssueJobContext, review: ReviewRow, verdict: Verdict
) -> None:
    if verdict.class_id in context.job.service.knowledge.failures:
        issue = session.get_one(IssueRow, context.issue_id)
        save_verdicts(session, issue, [verdict], review.actor, NO_COMMENT)

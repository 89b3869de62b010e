"""Carries out a plan for the service: paced, only while the job is ours, and on record."""

from dataclasses import asdict

import sqlalchemy as sa

from edgetriage.comment.marker import read_marker
from edgetriage.comment.plan import Create, Delete, Plan
from edgetriage.issue.reconcile import apply_plan
from edgetriage.issue.snapshot import ThreadSnapshot
from edgetriage.report.issue import IssueComment
from edgetriage.report.masking import mask
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.queue.job import TakenOver
from edgetriage.store import tallies
from edgetriage.store.base import now
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow
from edgetriage.store.threads import listing_digest


def carry_out(
    context: IssueJobContext, plan: Plan, report_digest: str, look: ThreadSnapshot
) -> str:
    """Returns the job's outcome: `commented`, `edited`, `quiet` or `shadow`."""
    if context.in_shadow:
        _settle(context, Plan(silence=plan.silence or "shadow mode"), report_digest, look)
        return "shadow"
    for write, comment in apply_plan(
        context.api, context.issue, plan, context.limiter.before_write
    ):
        if comment:
            _record(context, comment, is_new=isinstance(write, Create))
    _settle(context, plan, report_digest, look)
    if any(isinstance(write, Create) for write in plan.writes):
        return "commented"
    return "edited" if plan.writes else "quiet"


def _record(context: IssueJobContext, comment: IssueComment, *, is_new: bool) -> None:
    job, issue = context.job, context.issue
    marker = read_marker(comment.body)
    try:
        with job.write() as session:
            stored = session.get_one(IssueRow, context.stored_state.issue_id)
            # Our own comment is no change for the sweep to follow up.
            stored.updated_at = max(stored.updated_at, comment.updated_at)
            # The copy that was stored before this edit may quote what has been deleted.
            post = sa.update(PostRow).filter_by(issue_id=stored.id, comment_id=comment.id)
            session.execute(post.values(text=mask(comment.body)))
            if marker and marker.kind == "answer":
                row = session.get_one(ConversationRow, stored.id)
                row.answers = {**row.answers, str(comment.id): marker.subject}
                stored.answered_at = stored.answered_at or comment.created_at
                if is_new:
                    waited = (now() - job.created_at).total_seconds()
                    tallies.observe_seconds(session, "time_to_comment", waited)
            if job.failures:
                # The earlier try's request may still be on its way: look again later.
                delay = job.service.settings.worker_timeout
                job.service.jobs.enqueue_issue(
                    session, issue.repository.id, issue.number, delay=delay
                )
    except TakenOver:
        # We stalled between the last check and the write, so it may be a double or out of date.
        with job.service.database.write() as session:
            job.service.jobs.enqueue_issue(session, issue.repository.id, issue.number)
        raise


def _settle(context: IssueJobContext, plan: Plan, report_digest: str, look: ThreadSnapshot) -> None:
    added = sum(isinstance(write, Create) - isinstance(write, Delete) for write in plan.writes)
    with context.job.write() as session:
        row = session.get_one(ConversationRow, context.stored_state.issue_id)
        row.asked, row.silence, row.report_digest = False, plan.silence, report_digest
        row.last_look = asdict(look)
        row.listing_digest = listing_digest(context.issue, context.issue.comment_count + added)

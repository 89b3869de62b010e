"""Joins a finished re-run to the diagnosis, for as long as the report is the one that it ran."""

from dataclasses import replace

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.rerun import Rerun
from edgetriage.report.digest import digest_of
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.issues.responses import queue_responses
from edgetriage.service.reruns.requests import EDITED
from edgetriage.service.reruns.stored_script import stored_script
from edgetriage.slash.respond import CommandResponse, signed
from edgetriage.store.conversations import save_overrides
from edgetriage.store.reruns import current_reruns
from edgetriage.store.tables.issues import ConversationRow
from edgetriage.store.tables.reruns import RerunRow


def review_reruns(context: IssueJobContext) -> tuple[IssueJobContext, Rerun | None]:
    """Drops what ran on a script that has changed, and takes note of runs that have ended."""
    stored_state = context.stored_state
    if not stored_state.has_reruns:
        return context, None
    digest = stored_script(context).digest
    of_issue = sa.select(RerunRow).filter_by(issue_id=stored_state.issue_id).order_by(RerunRow.id)
    with context.job.write() as session:
        for row in session.scalars(of_issue.with_for_update()).all():
            if row.script_digest != digest and row.state in ("waiting", "done"):
                row.state, row.result = "refused" if row.state == "waiting" else "stale", None
            if row.state != "waiting" and not row.announced:
                context = _announce(session, context, row)
        return context, current_reruns(session, [stored_state.issue_id]).get(stored_state.issue_id)


def fits_the_failure(context: IssueJobContext, reported: Diagnosis) -> bool:
    """Whether the result is about the failure that the report shows now. If not, it is dropped."""
    leading = [(one.id, dict(one.facts), one.superseded) for one in reported.findings[:1]]
    errors = [one.fingerprint for one in reported.signatures if not one.explained]
    digest = digest_of(leading or errors)
    current = sa.select(RerunRow).filter_by(issue_id=context.stored_state.issue_id, announced=True)
    with context.job.write() as session:
        row = session.scalar(current.where(RerunRow.result.is_not(None)).with_for_update())
        if row is None:  # A newer result has just come, and so will the job that tells of it.
            return True
        row.failure_digest = row.failure_digest or digest
        if row.failure_digest != digest:
            row.state, row.result = "stale", None
        return row.failure_digest == digest


def _announce(session: Session, context: IssueJobContext, row: RerunRow) -> IssueJobContext:
    stored_state, row.announced = context.stored_state, True
    if row.result is not None:
        # A result is news: it may start a comment though the reporter has added nothing.
        session.get_one(ConversationRow, stored_state.issue_id).report_digest = None
        asked = stored_state.overrides.asked or row.comment_id is not None
        stored_state = replace(
            stored_state, overrides=replace(stored_state.overrides, asked=asked), report_digest=None
        )
        save_overrides(session, stored_state.issue_id, stored_state.overrides)
    if row.comment_id is not None and row.state == "done":
        queue_responses(session, context, [CommandResponse(row.comment_id, ("rocket",))])
    elif row.comment_id is not None:
        refusal = signed(f"{row.comment_id}:rerun", [EDITED])
        queue_responses(session, context, [CommandResponse(row.comment_id, ("confused",), refusal)])
    return replace(context, stored_state=stored_state)

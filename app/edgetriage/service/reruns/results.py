"""Joins a finished re-run to the diagnosis, for as long as the report is the one that it ran."""

from dataclasses import replace

from sqlalchemy.orm import Session

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.rerun import Rerun
from edgetriage.issue.commands.respond import CommandResponse, signed
from edgetriage.issue.state import IssueState
from edgetriage.report.digest import digest_of
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.reruns.requests import EDITED
from edgetriage.service.reruns.stored_script import stored_script
from edgetriage.store.commands import queue_responses
from edgetriage.store.conversations import save_overrides
from edgetriage.store.reruns import current_reruns, reruns_of
from edgetriage.store.tables.issues import ConversationRow
from edgetriage.store.tables.reruns import RerunRow


def review_reruns(context: IssueJobContext, state: IssueState) -> tuple[IssueState, Rerun | None]:
    """Drops results of a script that has changed, announces new ones, and returns the current."""
    with context.job.service.database.read() as session:
        if not reruns_of(session, context.issue_id):
            return state, None
    digest = stored_script(context).digest
    with context.job.write() as session:
        for row in reruns_of(session, context.issue_id, lock=True):
            if row.script_digest != digest and row.state in ("waiting", "done"):
                row.state, row.result = "refused" if row.state == "waiting" else "stale", None
            if row.state != "waiting" and not row.announced:
                state = _announce(session, context, state, row)
        return state, current_reruns(session, [context.issue_id]).get(context.issue_id)


def fits_the_failure(context: IssueJobContext, reported: Diagnosis) -> bool:
    """Whether the result is about the failure that the report shows now. If not, it is dropped."""
    leading = [(found.id, dict(found.facts), found.superseded) for found in reported.findings[:1]]
    errors = [error.fingerprint for error in reported.signatures if not error.explained]
    digest = digest_of(leading or errors)
    with context.job.write() as session:
        for row in reruns_of(session, context.issue_id, lock=True):
            if row.announced and row.result is not None:
                row.failure_digest = row.failure_digest or digest
                if row.failure_digest != digest:
                    row.state, row.result = "stale", None
                return row.failure_digest == digest
    return True  # A newer result has just come, and so will the job that announces it.


def _announce(
    session: Session, context: IssueJobContext, state: IssueState, row: RerunRow
) -> IssueState:
    row.announced = True
    if row.result is not None:
        # A result may start a comment although the reporter has added nothing.
        session.get_one(ConversationRow, context.issue_id).report_digest = None
        asked = state.overrides.asked or row.comment_id is not None
        state = replace(state, overrides=replace(state.overrides, asked=asked), report_digest=None)
        save_overrides(session, context.issue_id, state.overrides)
    if row.comment_id is not None and not context.in_shadow:
        response = CommandResponse(row.comment_id, ("rocket",))
        if row.state != "done":
            refusal = signed(f"{row.comment_id}:rerun", [EDITED])
            response = CommandResponse(row.comment_id, ("confused",), refusal)
        queue_responses(session, context.issue_id, [response])
    return state

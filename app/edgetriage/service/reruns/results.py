"""Joins a finished re-run to the diagnosis, for as long as the report is the one that it ran."""

from dataclasses import replace

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.diagnosis.values import Diagnosis
from edgetriage.evidence.rerun import Rerun
from edgetriage.report.digest import digest_of
from edgetriage.service.issues.context import Visit
from edgetriage.service.issues.responses import owe
from edgetriage.service.reruns.requests import EDITED
from edgetriage.service.reruns.stored_script import stored_script
from edgetriage.slash.respond import Response, signed
from edgetriage.store.conversations import save_controls
from edgetriage.store.reruns import current_reruns
from edgetriage.store.tables.issues import ConversationRow
from edgetriage.store.tables.reruns import RerunRow


def review_reruns(visit: Visit) -> tuple[Visit, Rerun | None]:
    """Drops what ran on a script that has changed, and takes note of runs that have ended."""
    memory = visit.memory
    if not memory.has_reruns:
        return visit, None
    digest = stored_script(visit).digest
    of_issue = sa.select(RerunRow).filter_by(issue_id=memory.issue_id).order_by(RerunRow.id)
    with visit.job.write() as session:
        for row in session.scalars(of_issue.with_for_update()).all():
            if row.script_digest != digest and row.state in ("waiting", "done"):
                row.state, row.result = "refused" if row.state == "waiting" else "stale", None
            if row.state != "waiting" and not row.announced:
                visit = _announce(session, visit, row)
        return visit, current_reruns(session, [memory.issue_id]).get(memory.issue_id)


def fits_the_failure(visit: Visit, reported: Diagnosis) -> bool:
    """Whether the result is about the failure that the report shows now. If not, it is dropped."""
    leading = [(one.id, dict(one.facts), one.superseded) for one in reported.findings[:1]]
    errors = [one.fingerprint for one in reported.signatures if not one.explained]
    digest = digest_of(leading or errors)
    current = sa.select(RerunRow).filter_by(issue_id=visit.memory.issue_id, announced=True)
    with visit.job.write() as session:
        row = session.scalar(current.where(RerunRow.result.is_not(None)).with_for_update())
        if row is None:  # A newer result has just come, and so will the job that tells of it.
            return True
        row.failure_digest = row.failure_digest or digest
        if row.failure_digest != digest:
            row.state, row.result = "stale", None
        return row.failure_digest == digest


def _announce(session: Session, visit: Visit, row: RerunRow) -> Visit:
    memory, row.announced = visit.memory, True
    if row.result is not None:
        # A result is news: it may start a comment though the reporter has added nothing.
        session.get_one(ConversationRow, memory.issue_id).report_digest = None
        asked = memory.controls.asked or row.comment_id is not None
        memory = replace(memory, controls=replace(memory.controls, asked=asked), report_digest=None)
        save_controls(session, memory.issue_id, memory.controls)
    if row.comment_id is not None and row.state == "done":
        owe(session, visit, [Response(row.comment_id, ("rocket",))])
    elif row.comment_id is not None:
        refusal = signed(f"{row.comment_id}:rerun", [EDITED])
        owe(session, visit, [Response(row.comment_id, ("confused",), refusal)])
    return replace(visit, memory=memory)

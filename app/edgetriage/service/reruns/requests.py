"""Decides whether a re-run may start, on command or by itself, and queues it."""

from dataclasses import replace

from sqlalchemy.orm import Session

from edgetriage.comment.overrides import Situation
from edgetriage.comment.posting_policy import reason_for_silence
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.report.digest import digest_of
from edgetriage.service.issues.command_deliveries import Due, given_at
from edgetriage.service.issues.context import Visit
from edgetriage.service.queue.health import queue_health
from edgetriage.service.queue.kinds import RERUN, RERUNS
from edgetriage.service.reruns.stored_script import Script, stored_script
from edgetriage.slash.values import Request, Result
from edgetriage.store.base import now
from edgetriage.store.reruns import reruns_in_the_last_day, reruns_of
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.tables.reruns import RerunRow

EDITED = (
    "The script has changed since `/triage rerun` was given, so I refuse to go on with it. "
    "Please read it as it is now, and give the command again."
)
_UNKNOWN = (
    "This command reached me late, and I cannot tell whether the script was edited after it. "
    "Please read it as it is now, and give the command again."
)
_NO_WORKER = "The re-run is queued, but no worker is taking re-runs at the moment."
# One reporter who keeps editing must not use up the repository's day.
_MOST_AUTOMATIC_IN_AN_ISSUE = 3


def _doubt_about(script: Script, request: Request, visit: Visit, due: Due) -> str | None:
    """Why this may not be the script that the maintainer read, or None if it is."""
    issue, moment = visit.issue, given_at(request, due)
    for comment in (issue.comments[post - 1] for post in script.posts if post):
        # GitHub's times are whole seconds, so a tie counts against the script.
        is_edited = comment.updated_at > comment.created_at and comment.updated_at >= moment
        is_later = comment.id > request.comment.id and comment.created_at >= moment
        if is_edited or is_later:
            return EDITED
    if 0 not in script.posts:
        return None
    if sighting := due.sightings.get(request.key):
        return None if sighting.body_digest == digest_of(issue.body) else EDITED
    return None if issue.updated_at <= moment else _UNKNOWN


def start_on_command(
    session: Session, visit: Visit, result: Result, script: Script, due: Due
) -> Result:
    request, version = result.request, result.request.argument or None
    if doubt := _doubt_about(script, request, visit, due):
        return Result(request, "declined", reason=doubt)
    for row in reruns_of(session, visit.memory.issue_id):
        if (row.state, row.script_digest, row.version) == ("waiting", script.digest, version):
            row.comment_id = request.comment.id
            return result
    if not _queue(session, visit, script, request.comment.id, version):
        cap = visit.chosen.reruns_per_day
        reason = f"This repository has reached its limit of re-runs in 24 hours, which is {cap}."
        return Result(request, "declined", reason=reason)
    queues = queue_health(session, visit.job.bot.settings)
    if any(queue.name == RERUNS.name and not queue.workers for queue in queues):
        return replace(result, effect=replace(result.effect, reply=_NO_WORKER))
    return result


def start_automatically(visit: Visit, diagnosis: Diagnosis, situation: Situation) -> None:
    """Only a script that is whole, in an issue where the result would be welcome."""
    memory, controls = visit.memory, replace(visit.memory.controls, asked=False)
    is_hushed = any(one.standing in ("silent", "switched-off") for one in diagnosis.considered)
    if (
        controls.muted
        or controls.withdrawn
        or situation.locked
        or diagnosis.is_request
        or is_hushed
    ):
        return
    script, thread = stored_script(visit), visit.issue.thread()
    if not script.complete or reason_for_silence(
        thread, script.posts[-1], controls, situation, first=not memory.has_answered
    ):
        return
    with visit.job.write() as session:
        rows = reruns_of(session, memory.issue_id)
        standing = {row.script_digest for row in rows if row.state in ("waiting", "done")}
        automatic = sum(row.comment_id is None for row in rows)
        if script.digest not in standing and automatic < _MOST_AUTOMATIC_IN_AN_ISSUE:
            _queue(session, visit, script, None, None)


def _queue(
    session: Session, visit: Visit, script: Script, comment_id: int | None, version: str | None
) -> bool:
    """False if the repository has had its re-runs for the day."""
    memory = visit.memory
    # The lock keeps two issues from both taking the last one.
    session.get_one(RepositoryRow, memory.repository_id, with_for_update={"key_share": True})
    if reruns_in_the_last_day(session, memory.repository_id) >= visit.chosen.reruns_per_day:
        return False
    row = RerunRow(
        issue_id=memory.issue_id,
        comment_id=comment_id,
        version=version,
        script_digest=script.digest,
        state="waiting",
        requested_at=now(),
    )
    session.add(row)
    session.flush()
    arguments = {"rerun": row.id, "repository": visit.issue.repository.id}
    arguments["number"] = visit.issue.number
    visit.job.bot.jobs.enqueue(session, RERUN, str(row.id), arguments, delivery=visit.job.delivery)
    return True

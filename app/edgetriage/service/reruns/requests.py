"""Decides whether a re-run may start, on command or by itself, and queues it."""

from dataclasses import replace

from sqlalchemy.orm import Session

from edgetriage.issue.answer import NOTE, Answer
from edgetriage.issue.commands.values import CommandRequest, CommandResult
from edgetriage.issue.decide import Decision
from edgetriage.issue.policy import reason_against_a_new_comment
from edgetriage.report.digest import digest_of
from edgetriage.service.issues.command_deliveries import PendingCommands, given_at
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.queue.health import queue_health
from edgetriage.service.queue.kinds import RERUN, RERUNS
from edgetriage.service.reruns.stored_script import StoredScript, stored_script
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


def _doubt_about(
    script: StoredScript,
    request: CommandRequest,
    context: IssueJobContext,
    pending: PendingCommands,
) -> str | None:
    """Why this may not be the script that the maintainer read, or None if it is."""
    issue, moment = context.issue, given_at(request, pending)
    for comment in (issue.comments[post - 1] for post in script.posts if post):
        # GitHub's times are whole seconds, so a tie counts against the script.
        is_edited = comment.updated_at > comment.created_at and comment.updated_at >= moment
        is_later = comment.id > request.comment.id and comment.created_at >= moment
        if is_edited or is_later:
            return EDITED
    if 0 not in script.posts:
        return None
    if delivery := pending.deliveries.get(request.key):
        return None if delivery.body_digest == digest_of(issue.body) else EDITED
    return None if issue.updated_at <= moment else _UNKNOWN


def start_on_command(
    session: Session,
    context: IssueJobContext,
    result: CommandResult,
    script: StoredScript,
    pending: PendingCommands,
) -> CommandResult:
    request, version = result.request, result.request.argument or None
    if doubt := _doubt_about(script, request, context, pending):
        return CommandResult(request, "declined", reason=doubt)
    for row in reruns_of(session, context.issue_id):
        if (row.state, row.script_digest, row.version) == ("waiting", script.digest, version):
            row.comment_id = request.comment.id
            return result
    if not _queue(session, context, script, request.comment.id, version):
        cap = context.repo_settings.reruns_per_day
        reason = f"This repository has reached its limit of re-runs in 24 hours, which is {cap}."
        return CommandResult(request, "declined", reason=reason)
    queues = queue_health(session, context.job.service.settings)
    if any(queue.name == RERUNS.name and not queue.workers for queue in queues):
        return replace(result, effect=replace(result.effect, reply=_NO_WORKER))
    return result


def start_automatically(context: IssueJobContext, decision: Decision) -> None:
    """Queues a re-run of a complete script, if the policy would let its result in."""
    diagnosis = decision.triage.diagnosis
    if not context.job.service.knowledge.packs[diagnosis.pack].settings.reruns:
        return
    if not (script := stored_script(context)).complete:
        return
    result = Answer("rerun", NOTE, "proved", "", script.posts[-1])
    situation = replace(decision.situation, overrides=decision.state.overrides)
    if reason_against_a_new_comment(result, diagnosis, situation):
        return
    with context.job.write() as session:
        rows = reruns_of(session, context.issue_id)
        standing = {row.script_digest for row in rows if row.state in ("waiting", "done")}
        automatic = sum(row.comment_id is None for row in rows)
        if script.digest not in standing and automatic < _MOST_AUTOMATIC_IN_AN_ISSUE:
            _queue(session, context, script, None, None)


def _queue(
    session: Session,
    context: IssueJobContext,
    script: StoredScript,
    comment_id: int | None,
    version: str | None,
) -> bool:
    """Queues a re-run, or returns False if the repository has had its re-runs for the day."""
    # The lock keeps two issues from both taking the last one.
    session.get_one(RepositoryRow, context.repository.id, with_for_update={"key_share": True})
    if (
        reruns_in_the_last_day(session, context.repository.id)
        >= context.repo_settings.reruns_per_day
    ):
        return False
    row = RerunRow(
        issue_id=context.issue_id,
        comment_id=comment_id,
        version=version,
        script_digest=script.digest,
        state="waiting",
        requested_at=now(),
    )
    session.add(row)
    session.flush()
    arguments = {"rerun": row.id, "repository": context.issue.repository.id}
    arguments["number"] = context.issue.number
    context.job.service.jobs.enqueue(
        session, RERUN, str(row.id), arguments, delivery=context.job.delivery
    )
    return True

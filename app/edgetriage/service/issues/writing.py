"""Makes a decision's writes for the service: paced, only while the job is ours, and on record."""

import logging
from collections.abc import Mapping
from functools import partial

from edgetriage.github.errors import Refused
from edgetriage.github.writes import Create, Write, send_reaction, send_writes
from edgetriage.issue.commands.respond import CommandResponse
from edgetriage.issue.decide import Decision
from edgetriage.report.issue import IssueComment
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.queue.job import TakenOver
from edgetriage.store import tallies
from edgetriage.store.base import now
from edgetriage.store.commands import delete_response
from edgetriage.store.conversations import save_decision, save_our_comment

log = logging.getLogger(__name__)


def make_writes(context: IssueJobContext, decision: Decision) -> str:
    """Writes, saves the state, and returns `commented`, `edited`, `quiet` or `shadow`."""
    wait, record = context.limiter.before_write, partial(_record, context)
    for _, error in send_writes(context.api, context.issue, decision.writes, wait, record):
        log.warning("a change of labels was left out: %s", error)
    with context.job.write() as session:
        save_decision(session, context.issue_id, context.issue, decision)
    if any(isinstance(write, Create) for write in decision.writes):
        return "commented"
    return "edited" if decision.writes else "shadow" if context.in_shadow else "quiet"


def acknowledge(context: IssueJobContext, responses: Mapping[int, CommandResponse]) -> None:
    """Reacts to commands, once their replies are in the thread. A repeat does no harm."""
    for response_id, response in responses.items():
        for reaction in () if context.in_shadow or context.issue.locked else response.reactions:
            context.limiter.before_write()
            try:
                send_reaction(context.api, context.issue, response.comment_id, reaction)
            except Refused as error:
                log.warning("a reaction was left out: %s", error)
        with context.job.write() as session:
            delete_response(session, response_id)


def _record(context: IssueJobContext, write: Write, comment: IssueComment) -> None:
    job, address = context.job, (context.issue.repository.id, context.issue.number)
    try:
        with job.write() as session:
            if save_our_comment(session, context.issue_id, comment) and isinstance(write, Create):
                waited = (now() - job.created_at).total_seconds()
                tallies.observe_seconds(session, "time_to_comment", waited)
            if job.failures:
                # The earlier try's request may still be on its way: look again later.
                delay = job.service.settings.worker_timeout
                job.service.jobs.enqueue_issue(session, *address, delay=delay)
    except TakenOver:
        # We stalled between the last check and the write, so it may be a double or out of date.
        with job.service.database.write() as session:
            job.service.jobs.enqueue_issue(session, *address)
        raise

"""Which commands of a thread have yet to run, and who gave each of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from edgetriage.github.webhook import Event
from edgetriage.issue.commands.authorise import role_of
from edgetriage.issue.commands.parse import candidates, commands_in, parse
from edgetriage.issue.commands.values import CommandRequest, Invocation
from edgetriage.report.digest import digest_of
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.base import now
from edgetriage.store.commands import audit_log, latest_deliveries
from edgetriage.store.tables.commands import CommandDeliveryRow, CommandRow


@dataclass
class PendingCommands:
    new: list[CommandRequest] = field(default_factory=list)
    old: list[CommandRequest] = field(default_factory=list)
    """Given before the bot came here, or before the issue was transferred."""
    deliveries: dict[str, CommandDeliveryRow] = field(default_factory=dict)


def note_commands(session: Session, guid: str, event: Event, issue: Issue) -> None:
    """Records who brought each command into the thread, which the thread does not show."""
    comment = event.comment
    if comment is None or event.action == "deleted":
        return
    is_edit = event.action == "edited"
    if is_edit and event.previous_body is None:
        return
    # Crafted Markdown takes a second to parse, and this is the webhook's transaction. The job
    # parses it anyway; here it matters only when a writer edits the comment of someone else.
    read = parse if is_edit and event.sender != comment.author else candidates
    invocations, before = read(comment.body), read(event.previous_body or "")
    session.add_all(
        CommandDeliveryRow(
            delivery=guid,
            key=invocation.key(comment.id),
            actor=event.sender if is_edit else comment.author,
            given_at=comment.updated_at,
            body_digest=digest_of(issue.body),
        )
        for invocation in invocations
        if invocation not in before
    )


def pending_commands(context: IssueJobContext, *, backlog: bool) -> PendingCommands:
    issue, pending = context.issue, PendingCommands()
    typed = {
        invocation.key(comment.id): (comment, invocation)
        for comment in issue.comments
        for invocation in commands_in(comment)
    }
    if not typed:
        return pending
    with context.job.service.database.read() as session:
        log, latest = audit_log(session, context.issue_id), latest_deliveries(session, typed)

    def given_by(actor: str, invocation: Invocation, comment: IssueComment) -> CommandRequest:
        return CommandRequest(
            invocation, comment, actor, role_of(actor, issue, context.permissions)
        )

    # Without a delivery, a command is its author's. Only a writer can edit another's comment, so
    # that never lends an editor a right.
    for key, (comment, invocation) in typed.items():
        earlier = [row for row in log if row.key == key]
        if (delivery := latest.get(key)) and _is_untried(delivery, earlier):
            pending.deliveries[key] = delivery
            pending.new.append(given_by(delivery.actor, invocation, comment))
        elif earlier:
            continue
        elif _was_acknowledged_elsewhere(context, comment, log):
            pending.old.append(given_by(comment.author, invocation, comment))
        elif _waits_for_its_delivery(context, comment):
            break
        else:
            requests = (
                pending.old if backlog and _predates_the_bot(context, comment) else pending.new
            )
            requests.append(given_by(comment.author, invocation, comment))
    pending.new.sort(key=lambda request: given_at(request, pending))
    return pending


def given_at(request: CommandRequest, pending: PendingCommands) -> datetime:
    delivery = pending.deliveries.get(request.key)
    return delivery.given_at if delivery else request.comment.created_at


def _is_untried(delivery: CommandDeliveryRow, earlier: Sequence[CommandRow]) -> bool:
    """Whether it has yet to run. A refused command may still be given by another's edit."""
    return all(row.outcome == "refused" and row.actor != delivery.actor for row in earlier)


def _predates_the_bot(context: IssueJobContext, comment: IssueComment) -> bool:
    since = context.repository.watched_since
    return since is None or comment.created_at < since.replace(microsecond=0)


def _was_acknowledged_elsewhere(
    context: IssueJobContext, comment: IssueComment, log: Sequence[CommandRow]
) -> bool:
    """Whether we reacted to it before a transfer, which gives comments new ids."""
    is_new_to_us = all(row.comment_id != comment.id for row in log)
    return is_new_to_us and bool(context.api.own_reactions(context.issue, comment.id))


def _waits_for_its_delivery(context: IssueJobContext, comment: IssueComment) -> bool:
    """Whether the delivery may still come. If so, a job is queued in case it never does."""
    job, issue = context.job, context.issue
    wait = comment.updated_at + timedelta(seconds=job.service.settings.worker_timeout) - now()
    if wait <= timedelta(0):
        return False
    with job.write() as session:
        delay = wait.total_seconds()
        job.service.jobs.enqueue_issue(session, issue.repository.id, issue.number, delay=delay)
    return True

"""Which commands of a thread have yet to run, and who gave each of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.github.webhook import Event
from edgetriage.report.digest import digest_of
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.slash.authorise import Roles
from edgetriage.slash.parse import candidates, commands_in, parse
from edgetriage.slash.values import CommandRequest, Invocation
from edgetriage.store.base import now
from edgetriage.store.tables.commands import CommandDeliveryRow, CommandRow
from edgetriage.store.tables.work import DeliveryRow


@dataclass
class PendingCommands:
    new: list[CommandRequest] = field(default_factory=list)
    old: list[CommandRequest] = field(default_factory=list)
    """Given before the bot came here, or before the issue was transferred."""
    sightings: dict[str, CommandDeliveryRow] = field(default_factory=dict)


def note_commands(session: Session, guid: str, event: Event, issue: Issue) -> None:
    """Keeps who brought each command into the thread, for as long as its delivery is kept."""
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


def pending_commands(context: IssueJobContext) -> PendingCommands:
    issue, due = context.issue, PendingCommands()
    typed = {
        invocation.key(comment.id): (comment, invocation)
        for comment in issue.comments
        for invocation in commands_in(comment)
    }
    if not typed:
        return due
    with context.job.service.database.read() as session:
        log = session.scalars(
            sa.select(CommandRow).filter_by(issue_id=context.stored_state.issue_id)
        ).all()
        seen = sa.select(CommandDeliveryRow).where(CommandDeliveryRow.key.in_(typed))
        in_order = seen.join(DeliveryRow).order_by(
            CommandDeliveryRow.given_at, DeliveryRow.received_at
        )
        latest = {one.key: one for one in session.scalars(in_order)}
    roles = Roles(context.api, issue)
    for key, (comment, invocation) in typed.items():
        earlier = [row for row in log if row.key == key]
        if (sighting := latest.get(key)) and _is_untried(sighting, earlier):
            due.sightings[key] = sighting
            due.new.append(
                CommandRequest(invocation, comment, sighting.actor, roles.of(sighting.actor))
            )
        elif earlier:
            continue
        elif _was_acknowledged_elsewhere(context, comment, log):
            due.old.append(_as_its_author(invocation, comment, roles))
        elif _waits_for_its_delivery(context, comment):
            break
        else:
            requests = due.old if _predates_the_bot(context, comment) else due.new
            requests.append(_as_its_author(invocation, comment, roles))
    due.new.sort(key=lambda request: given_at(request, due))
    return due


def given_at(request: CommandRequest, due: PendingCommands) -> datetime:
    sighting = due.sightings.get(request.key)
    return sighting.given_at if sighting else request.comment.created_at


def _is_untried(sighting: CommandDeliveryRow, earlier: Sequence[CommandRow]) -> bool:
    """A command that was refused has not run, so another person's edit may still give it."""
    return all(row.outcome == "refused" and row.actor != sighting.actor for row in earlier)


def _as_its_author(invocation: Invocation, comment: IssueComment, roles: Roles) -> CommandRequest:
    """Only a writer can edit another's comment, so this never lends an editor a right."""
    return CommandRequest(invocation, comment, comment.author, roles.of(comment.author))


def _predates_the_bot(context: IssueJobContext, comment: IssueComment) -> bool:
    since = context.stored_state.watched_since
    is_earlier = since is None or comment.created_at < since.replace(microsecond=0)
    # `since` is late if the first delivery was, but an issue that we saw being filed is newer.
    return is_earlier and context.stored_state.conditions.backlog


def _was_acknowledged_elsewhere(
    context: IssueJobContext, comment: IssueComment, log: Sequence[CommandRow]
) -> bool:
    """A transfer gives comments new ids, and keeps their reactions."""
    is_new_to_us = all(row.comment_id != comment.id for row in log)
    return is_new_to_us and bool(context.api.own_reactions(context.issue, comment.id))


def _waits_for_its_delivery(context: IssueJobContext, comment: IssueComment) -> bool:
    """The job was quicker than the delivery. Should that never come, this job comes back."""
    job, issue = context.job, context.issue
    wait = comment.updated_at + timedelta(seconds=job.service.settings.worker_timeout) - now()
    if wait <= timedelta(0):
        return False
    with job.write() as session:
        delay = wait.total_seconds()
        job.service.jobs.enqueue_issue(session, issue.repository.id, issue.number, delay=delay)
    return True

"""Tells new commands from old ones with no store: our reaction marks those that have run."""

from datetime import UTC, datetime

from edgetriage.action.trigger import RECENT
from edgetriage.github.issues import Issues
from edgetriage.github.permissions import Permissions
from edgetriage.github.webhook import Event
from edgetriage.report.issue import Issue, IssueComment
from edgetriage.slash.authorise import role_of
from edgetriage.slash.parse import commands_in, parse
from edgetriage.slash.respond import is_past_the_limit
from edgetriage.slash.values import CommandRequest, Invocation


def old_and_new(
    api: Issues, permissions: Permissions, issue: Issue, event: Event
) -> tuple[list[CommandRequest], list[CommandRequest]]:
    old: list[CommandRequest] = []
    new: list[CommandRequest] = []
    edited_in = []

    def given_by(actor: str, invocation: Invocation) -> CommandRequest:
        return CommandRequest(invocation, comment, actor, role_of(actor, issue, permissions))

    for comment in issue.comments:
        commands, added = commands_in(comment), _added_by_the_edit(comment, event)
        edited_in += [given_by(event.sender, typed) for typed in commands if typed in added]
        # Only a writer can edit another's comment, so the author's rights lend an editor nothing.
        others = [given_by(comment.author, typed) for typed in commands if typed not in added]
        if others:
            (new if _is_new(others[0], api, issue, event) else old).extend(others)
    return old, [*new, *edited_in]


def _added_by_the_edit(comment: IssueComment, event: Event) -> set[Invocation]:
    if event.comment is None or event.comment.id != comment.id or event.previous_body is None:
        return set()
    return set(commands_in(event.comment)) - set(parse(event.previous_body))


def _is_new(request: CommandRequest, api: Issues, issue: Issue, event: Event) -> bool:
    comment = request.comment
    started_this_run = (
        event.action == "created" and event.comment and event.comment.id == comment.id
    )
    if not started_this_run and comment.created_at < datetime.now(UTC) - RECENT:
        return False
    return not (is_past_the_limit(request, issue.comments) or api.own_reactions(issue, comment.id))

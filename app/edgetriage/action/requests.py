"""Tells new commands from old ones with no store: our reaction marks those that have run."""

from collections.abc import Iterable
from datetime import UTC, datetime

from edgetriage.action.trigger import RECENT
from edgetriage.github.issues import Issues
from edgetriage.github.permissions import Permissions
from edgetriage.github.webhook import Event
from edgetriage.issue.commands.authorise import role_of
from edgetriage.issue.commands.handlers import COMMANDS
from edgetriage.issue.commands.parse import commands_in, parse
from edgetriage.issue.commands.respond import is_past_the_limit
from edgetriage.issue.commands.values import CommandRequest, Invocation, Role
from edgetriage.report.issue import Issue, IssueComment


def old_and_new(
    api: Issues, permissions: Permissions, issue: Issue, event: Event
) -> tuple[list[CommandRequest], list[CommandRequest]]:
    old: list[CommandRequest] = []
    new: list[CommandRequest] = []
    edited_in = []
    for comment in issue.comments:
        commands, added = commands_in(comment), _added_by_the_edit(comment, event)
        others = [typed for typed in commands if typed not in added]
        # Only a writer can edit another's comment, so the author's rights lend an editor nothing.
        if others and _is_new(comment, api, issue, event):
            role = _role(comment.author, issue, permissions)
            new += _requests(others, comment, comment.author, role)
        elif lasting := [typed for typed in others if _has_a_lasting_effect(typed)]:
            role = _role(comment.author, issue, permissions)
            # If GitHub refuses to tell now, our reaction shows that the command was allowed then.
            if role is None and "+1" in api.own_reactions(issue, comment.id):
                role = Role.REPORTER if comment.author == issue.author else Role.TRIAGE
            old += _requests(lasting, comment, comment.author, role)
        if edited := [typed for typed in commands if typed in added]:
            role = _role(event.sender, issue, permissions)
            edited_in += _requests(edited, comment, event.sender, role)
    due = [request for request in new if not is_past_the_limit(request, issue.comments)]
    return [*old, *(request for request in new if request not in due)], [*due, *edited_in]


def _role(login: str, issue: Issue, permissions: Permissions) -> Role | None:
    """None where GitHub refuses to tell. The command is then left for a later run."""
    return role_of(login, issue, permissions) if permissions.rights(login) else None


def _requests(
    commands: Iterable[Invocation], comment: IssueComment, actor: str, role: Role | None
) -> list[CommandRequest]:
    return [CommandRequest(typed, comment, actor, role) for typed in commands if role is not None]


def _has_a_lasting_effect(typed: Invocation) -> bool:
    return typed.name in COMMANDS and COMMANDS[typed.name].replay is not None


def _added_by_the_edit(comment: IssueComment, event: Event) -> set[Invocation]:
    if event.comment is None or event.comment.id != comment.id or event.previous_body is None:
        return set()
    return set(commands_in(event.comment)) - set(parse(event.previous_body))


def _is_new(comment: IssueComment, api: Issues, issue: Issue, event: Event) -> bool:
    started_this_run = (
        event.action == "created" and event.comment and event.comment.id == comment.id
    )
    if not started_this_run and comment.created_at < datetime.now(UTC) - RECENT:
        return False
    return not api.own_reactions(issue, comment.id)

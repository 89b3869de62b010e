"""Who may give a command. Rights come from GitHub's permission API and from nowhere else."""

from edgetriage.github.errors import Transient
from edgetriage.github.permissions import Permissions
from edgetriage.issue.commands.values import Command, CommandRequest, NotAllowed, Role
from edgetriage.report.issue import Issue


def role_of(login: str, issue: Issue, permissions: Permissions) -> Role:
    """The person's role in the issue. A failed check raises, so that nothing runs on a guess."""
    # Every deleted account is called ghost, and a bot gives no commands, even by an edit.
    if login == "ghost" or login.endswith("[bot]"):
        return Role.ANYONE
    rights = permissions.rights(login)
    if rights is None:
        raise Transient(f"cannot check the rights of {login}: GitHub refuses to tell", 403)
    if rights.can_triage:
        return Role.WRITE if rights.can_write else Role.TRIAGE
    return Role.REPORTER if login.casefold() == issue.author.casefold() else Role.ANYONE


def authorise(request: CommandRequest, command: Command) -> None:
    if request.role < command.needs:
        raise NotAllowed(f"`/triage {command.name}` needs {command.needs.name.lower()} access.")

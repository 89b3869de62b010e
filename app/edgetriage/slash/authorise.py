"""Who may give a command. Rights come from GitHub's permission API and from nowhere else."""

from edgetriage.github.errors import Refused, Transient, Uninstalled
from edgetriage.github.issues import Issues
from edgetriage.report.issue import Issue
from edgetriage.slash.values import Command, CommandRequest, NotAllowed, Role


class Roles:
    """Asks once for each person. A check that fails raises, so that nothing runs on a guess."""

    def __init__(self, api: Issues, issue: Issue) -> None:
        self._api = api
        self._issue = issue
        self._known: dict[str, Role] = {}

    def of(self, login: str) -> Role:
        if login not in self._known:
            self._known[login] = self._ask(login)
        return self._known[login]

    def _ask(self, login: str) -> Role:
        # Every deleted account goes by this name, and a bot gives no commands, even by an edit.
        if login == "ghost" or login.endswith("[bot]"):
            return Role.ANYONE
        try:
            rights = self._api.rights(self._issue.repository, login)
        except Uninstalled:
            raise
        except Refused as error:
            raise Transient(f"cannot check the rights of {login}: {error}", error.status) from error
        if rights.can_triage:
            return Role.WRITE if rights.can_write else Role.TRIAGE
        return Role.REPORTER if login.casefold() == self._issue.author.casefold() else Role.ANYONE


def authorise(request: CommandRequest, command: Command) -> None:
    if request.role < command.needs:
        raise NotAllowed(f"`/triage {command.name}` needs {command.needs.name.lower()} access.")

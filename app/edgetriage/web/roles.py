"""What a person who signed in with GitHub may do in each repository, as GitHub tells it."""

import logging
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from edgetriage.github.client import GitHub
from edgetriage.github.errors import GitHubError, Gone, RateLimited, Refused
from edgetriage.github.values import User
from edgetriage.store.tables.issues import RepositoryRow

Role = Literal["none", "read", "triage"]

# Each answer costs a request from the budget that the bot needs for its comments.
KEPT_SECONDS = 300

_PAUSE_AFTER_FAILURE_SECONDS = 20

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Grants:
    """Repositories, by their ids in the store."""

    readable: frozenset[int] = frozenset()
    triaged: frozenset[int] = frozenset()
    is_complete: bool = True
    """False if GitHub could not be asked about some, which are then left out."""


@dataclass
class _Answers:
    """What GitHub said of one person, until it is forgotten as a whole."""

    good_until: float
    paused_until: float = 0
    roles: dict[int, Role] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)


class Roles:
    def __init__(self, github: GitHub) -> None:
        self._github = github
        self._lock = threading.Lock()
        self._answers: dict[User, _Answers] = {}

    def grants(self, user: User, repositories: Sequence[RepositoryRow]) -> Grants:
        """Asks only about the repositories that have no recent answer."""
        answers = self._answers_for(user)
        with answers.lock:
            unasked = [row for row in repositories if row.id not in answers.roles]
            for repository in unasked if time.monotonic() >= answers.paused_until else ():
                try:
                    answers.roles[repository.id] = self._ask(user, repository)
                except GitHubError as error:
                    log.warning("cannot ask for the rights of %s: %s", user.login, error)
                    wait = error.wait if isinstance(error, RateLimited) else 0
                    pause = max(wait, _PAUSE_AFTER_FAILURE_SECONDS)
                    answers.paused_until = time.monotonic() + pause
                    break
            roles = {row.id: _limited(answers.roles.get(row.id), row) for row in repositories}
        return Grants(
            frozenset(key for key, role in roles.items() if role in ("read", "triage")),
            frozenset(key for key, role in roles.items() if role == "triage"),
            None not in roles.values(),
        )

    def current(self, user: User, repository: RepositoryRow) -> Role:
        """Asks GitHub now, whatever it said before. Raises GitHubError if it does not answer."""
        role, answers = self._ask(user, repository), self._answers_for(user)
        with answers.lock:
            answers.roles[repository.id] = role
        return _limited(role, repository) or "none"

    def forget(self, user: User) -> None:
        with self._lock:
            self._answers.pop(user, None)

    def _answers_for(self, user: User) -> _Answers:
        moment = time.monotonic()
        with self._lock:
            self._answers = {who: it for who, it in self._answers.items() if it.good_until > moment}
            return self._answers.setdefault(user, _Answers(moment + KEPT_SECONDS))

    def _ask(self, user: User, repository: RepositoryRow) -> Role:
        if repository.github_id is None:  # Known only from a file.
            return "none"
        try:
            if repository.installation_id:
                api = self._github.issues(repository.installation_id)
            else:
                api = self._github.issues_of(repository.name)
            rights = api.rights_of(user, repository.github_id)
        except (Gone, Refused):
            return "none"
        return "triage" if rights.can_triage else "read" if rights.can_read else "none"


def _limited(role: Role | None, repository: RepositoryRow) -> Role | None:
    """One that the operator has hidden may be public on GitHub, where anyone has the read role."""
    return "none" if role == "read" and repository.kept_private else role

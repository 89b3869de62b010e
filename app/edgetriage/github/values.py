"""What GitHub tells us, as plain values."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from edgetriage.report.thread import Comment, Thread

Reaction = Literal["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]


@dataclass(frozen=True)
class Repository:
    id: int
    full_name: str
    private: bool


@dataclass(frozen=True)
class IssueComment:
    id: int
    author: str
    by_bot: bool
    association: str
    """GitHub's `author_association`: a relation to the repository, never a right."""
    body: str
    created_at: datetime
    updated_at: datetime
    url: str


@dataclass(frozen=True)
class Issue:
    id: int
    repository: Repository
    number: int
    title: str
    body: str
    author: str
    by_bot: bool
    association: str
    is_open: bool
    state_reason: str | None
    locked: bool
    labels: tuple[str, ...]
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None
    url: str
    comment_count: int
    comments: tuple[IssueComment, ...] = ()

    def thread(self) -> Thread:
        comments = tuple(
            Comment(each.author, each.body, each.id, each.created_at, each.by_bot)
            for each in self.comments
        )
        return Thread(self.title, self.body, self.author, comments)


@dataclass(frozen=True)
class IssuePage:
    issues: tuple[Issue, ...]
    cursor: str | None
    """Where the next page starts, or None after the last. It can be stored to resume from."""


@dataclass(frozen=True)
class Rights:
    permission: str
    role_name: str

    @property
    def can_write(self) -> bool:
        return self.permission in {"admin", "maintain", "write"}

    @property
    def can_triage(self) -> bool:
        # `permission` shows the triage role as "read", which every stranger has too.
        return self.can_write or "triage" in {self.permission, self.role_name}


@dataclass(frozen=True)
class Budget:
    limit: int
    remaining: int
    resets_at: datetime


@dataclass(frozen=True)
class App:
    id: int
    slug: str
    url: str
    permissions: dict[str, str]
    events: tuple[str, ...]


@dataclass(frozen=True)
class Installation:
    id: int
    account: str
    created_at: datetime
    suspended: bool
    permissions: dict[str, str]


@dataclass(frozen=True)
class Delivery:
    """One attempt to deliver an event. Further attempts have the same `guid`."""

    id: int
    guid: str
    delivered_at: datetime
    ok: bool
    status_code: int
    event: str
    action: str
    installation_id: int | None
    repository_id: int | None

"""What GitHub tells us, as plain values."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from edgetriage.report.issue import Issue

Reaction = Literal["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]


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
class RateLimit:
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

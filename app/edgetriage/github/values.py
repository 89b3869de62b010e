"""What GitHub tells us besides issues. Pydantic reads most of these straight from its JSON."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AliasPath, BaseModel, BeforeValidator, Field

from edgetriage.report.issue import Issue
from edgetriage.report.json_fields import Id, Text, Time

Reaction = Literal["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]
ACTIONS_LOGIN = "github-actions[bot]"
# GitHub's `author_association` stands in for rights where they cannot be asked for.
INSIDERS = {"OWNER", "MEMBER", "COLLABORATOR"}


@dataclass(frozen=True)
class IssuePage:
    issues: tuple[Issue, ...]
    cursor: str | None
    """Where the next page starts, or None after the last. It can be stored to resume from."""


@dataclass(frozen=True)
class Rights:
    permission: Text
    role_name: Text = ""
    is_triager: Annotated[
        bool, Field(validation_alias=AliasPath("user", "permissions", "triage"))
    ] = False
    """Also true for a custom role that is built on triage."""
    user_id: Annotated[int | None, Field(validation_alias=AliasPath("user", "id"))] = None

    @property
    def can_read(self) -> bool:
        return self.permission == "read" or self.can_triage

    @property
    def can_write(self) -> bool:
        return self.permission in {"admin", "maintain", "write"}

    @property
    def can_triage(self) -> bool:
        # `permission` shows the triage role as "read", which every stranger has too.
        return self.can_write or self.is_triager or "triage" in {self.permission, self.role_name}


@dataclass(frozen=True)
class User:
    id: Id
    login: Text


@dataclass(frozen=True)
class RateLimit:
    limit: int
    remaining: int
    resets_at: datetime


@dataclass(frozen=True)
class MergedPull:
    number: int
    release: str | None
    """The earliest that was found to have its commit."""


class App(BaseModel, frozen=True):
    id: Id
    slug: str
    url: Text = Field(default="", validation_alias="html_url")
    permissions: dict[str, str] = {}
    events: tuple[str, ...] = ()


class Installation(BaseModel, frozen=True):
    id: Id
    account: Text = Field(default="", validation_alias=AliasPath("account", "login"))
    created_at: Time
    suspended_at: Time | None = None
    permissions: dict[str, str] = {}

    @property
    def suspended(self) -> bool:
        return self.suspended_at is not None


class Delivery(BaseModel, frozen=True):
    """One attempt to deliver an event. Further attempts have the same `guid`."""

    id: Id
    guid: Text
    delivered_at: Time
    status: Text = ""
    status_code: Annotated[int, BeforeValidator(lambda code: code or 0)] = 0
    event: Text = ""
    action: Text = ""

    @property
    def ok(self) -> bool:
        return self.status == "OK" or 200 <= self.status_code < 300

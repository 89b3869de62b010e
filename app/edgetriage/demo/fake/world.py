"""Repositories, issues and comments. Each change sends the event that GitHub would send."""

import itertools
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from edgetriage.demo.fake import shapes
from edgetriage.demo.fake.webhooks import Webhooks


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


@dataclass(eq=False)
class FakeInstallation:
    id: int
    account: str
    created_at: datetime
    permissions: dict[str, str]
    suspended: bool = False


class World:
    def __init__(self, web_url: str, api_url: str, webhooks: Webhooks) -> None:
        self.web_url = web_url
        self.api_url = api_url
        self.webhooks = webhooks
        self.lock = threading.RLock()
        self.repository_type, self.issue_type = FakeRepository, FakeIssue
        self.comment_type = FakeComment
        self.repositories: list[FakeRepository] = []
        self.installations: dict[int, FakeInstallation] = {}
        self.comments: dict[int, FakeComment] = {}
        # Past 2**31, as GitHub's are, so that a 32-bit column fails here first.
        self.ids = itertools.count(3_000_000_001)

    def find(self, full_name: str) -> "FakeRepository | None":
        name = full_name.casefold()
        current = (repo for repo in self.repositories if repo.full_name.casefold() == name)
        former = (repo for repo in self.repositories if name in repo.former_names)
        return next(itertools.chain(current, former), None)


@dataclass(eq=False)
class FakeRepository:
    world: World = field(repr=False)
    id: int
    full_name: str
    private: bool
    roles: dict[str, str]
    installation: int | None
    former_names: set[str] = field(default_factory=set)
    labels: list[str] = field(default_factory=list)
    issues: list["FakeIssue"] = field(default_factory=list, repr=False)
    """By number, with deleted and transferred ones and pull requests."""

    def open_issue(
        self,
        title: str,
        body: str | None = "",
        author: str = "reporter",
        *,
        created_at: datetime | None = None,
        pull_request: bool = False,
        deliver: bool = True,
    ) -> "FakeIssue":
        with self.world.lock:
            number, moment = len(self.issues) + 1, created_at or now()
            issue = self.world.issue_type(
                self.world, self, next(self.world.ids), number, title, body, author, moment, moment
            )
            issue.pull_request = pull_request
            self.issues.append(issue)
            if deliver:
                issue.announce("opened", author)
            return issue

    def send(self, event: str, action: str, sender: str, **fields: Any) -> None:
        installation = self.world.installations.get(self.installation or 0)
        if self.installation is not None and (installation is None or installation.suspended):
            return
        payload = {"action": action, **fields}
        payload |= {"repository": shapes.repository(self), "sender": shapes.user(sender)}
        if installation:
            payload["installation"] = {"id": installation.id}
        self.world.webhooks.send(event, payload)


@dataclass(eq=False)
class FakeIssue:
    world: World = field(repr=False)
    repository: FakeRepository = field(repr=False)
    id: int
    number: int
    title: str
    body: str | None = field(repr=False)
    author: str
    created_at: datetime
    updated_at: datetime
    closed_at: datetime | None = None
    state_reason: str | None = None
    locked: bool = False
    deleted: bool = False
    pull_request: bool = False
    moved_to: "FakeIssue | None" = None
    labels: list[str] = field(default_factory=list)
    comments: list["FakeComment"] = field(default_factory=list, repr=False)
    events: list[dict[str, Any]] = field(default_factory=list, repr=False)
    reactions: list[tuple[str, str]] = field(default_factory=list)

    @property
    def bot_comments(self) -> list["FakeComment"]:
        """The comments that were written through the API."""
        return [comment for comment in self.comments if comment.through_api]

    def comment(
        self,
        body: str,
        author: str | None = None,
        *,
        created_at: datetime | None = None,
        deliver: bool = True,
    ) -> "FakeComment":
        with self.world.lock:
            world, moment, author = self.world, created_at or now(), author or self.author
            comment = world.comment_type(world, self, next(world.ids), body, author, moment, moment)
            self.comments.append(comment)
            self.world.comments[comment.id] = comment
            self.updated_at = max(self.updated_at, moment)
            if deliver:
                comment.announce("created", author)
            return comment

    def label(self, name: str, by: str = "maintainer") -> None:
        """Puts a label on. As on GitHub, one that the repository lacks is created."""
        with self.world.lock:
            if name not in self.repository.labels:
                self.repository.labels.append(name)
            if name.casefold() not in map(str.casefold, self.labels):
                self.labels.append(name)
                self._labelled("labeled", name, by)

    def unlabel(self, name: str, by: str = "maintainer") -> None:
        with self.world.lock:
            self.labels.remove(name)
            self._labelled("unlabeled", name, by)

    def _labelled(self, action: str, name: str, by: str) -> None:
        self.events.append({"event": action, "actor": shapes.user(by), "label": {"name": name}})
        self.changed(action, by, label={"name": name})

    def changed(self, action: str, by: str, **fields: Any) -> None:
        self.updated_at = now()
        self.announce(action, by, **fields)

    def announce(self, action: str, by: str, **fields: Any) -> None:
        if not self.pull_request:
            self.repository.send("issues", action, by, issue=shapes.issue(self), **fields)


@dataclass(eq=False)
class FakeComment:
    world: World = field(repr=False)
    issue: FakeIssue = field(repr=False)
    id: int
    body: str
    author: str
    created_at: datetime
    updated_at: datetime
    through_api: bool = False
    edits: int = 0
    hidden: bool = False
    reactions: list[tuple[str, str]] = field(default_factory=list)
    """Each is a login and a content."""

    def edit(self, body: str, by: str | None = None) -> None:
        with self.world.lock:
            changes = {"body": {"from": self.body}}
            self.body, self.edits = body, self.edits + 1
            self.updated_at = self.issue.updated_at = now()
            self.announce("edited", by or self.author, changes=changes)

    def announce(self, action: str, by: str, **fields: Any) -> None:
        fields |= {"issue": shapes.issue(self.issue), "comment": shapes.comment(self)}
        self.issue.repository.send("issue_comment", action, by, **fields)

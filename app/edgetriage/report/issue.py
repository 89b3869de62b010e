"""An issue with its comments and its repository, as plain values."""

from dataclasses import dataclass
from datetime import datetime

from edgetriage.report.thread import MARKER_PREFIX, Comment, Thread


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
    """GitHub's `author_association`, such as MEMBER. It proves no permission."""
    body: str
    created_at: datetime
    updated_at: datetime
    url: str
    is_hidden: bool = False

    @property
    def visible_body(self) -> str:
        """A comment that someone has hidden is no evidence."""
        return "" if self.is_hidden and not self.body.startswith(MARKER_PREFIX) else self.body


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

    @property
    def is_completed(self) -> bool:
        """An issue that was closed before GitHub recorded reasons has none."""
        return not self.is_open and self.state_reason in ("completed", None)

    def thread(self) -> Thread:
        comments = tuple(
            Comment(post.author, post.visible_body, post.id, post.created_at, post.by_bot)
            for post in self.comments
        )
        return Thread(
            self.title, self.body, self.author, comments, self.url, self.repository.private
        )

"""An issue as it was written, and the files that came with it."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple

# Every comment of ours starts with this, so that a pasted copy is never taken for evidence.
MARKER_PREFIX = "<!-- edgetriage"
# The login that GitHub shows for every deleted account.
GHOST = "ghost"


@dataclass(frozen=True)
class Comment:
    """One post below an issue's first."""

    author: str
    body: str
    id: int = 0
    created_at: datetime | None = None
    by_bot: bool = False


class Post(NamedTuple):
    """Something the reporter wrote. The opening post is number 0, and the Nth comment is N."""

    number: int
    text: str


@dataclass(frozen=True)
class Thread:
    """A report to diagnose: its title, its first post and the comments on it."""

    title: str = ""
    body: str = ""
    author: str = ""
    comments: tuple[Comment, ...] = ()
    url: str = ""
    """The issue's page, if it has one."""
    is_private: bool = False
    """It is known to come from a private repository."""

    def is_reporter(self, login: str) -> bool:
        """Every deleted account has the same login, so such a comment is nobody's."""
        return login.casefold() == self.author.casefold() and login != GHOST

    def reporter_posts(self) -> list[Post]:
        """The body and the reporter's own comments, oldest first."""
        posts = [Post(0, self.body)]
        for number, comment in enumerate(self.comments, start=1):
            ours = comment.by_bot or comment.body.lstrip().startswith(MARKER_PREFIX)
            if self.is_reporter(comment.author) and not ours:
                posts.append(Post(number, comment.body))
        return posts


@dataclass(frozen=True)
class Attachment:
    """A file that belongs to a post: its content, or why it could not be had."""

    name: str
    content: bytes | Path | IO[bytes] = b""
    post: int = 0
    problem: str | None = None
    """A clause that follows the name, such as "could not be downloaded (404)"."""
    link: str = ""
    """The key of the link that it came from. One link to a gist gives several files."""
    is_incomplete: bool = False
    """The download failed, or gave only a part, and another try may do better."""


def is_maintainers_answer(comment: Comment, thread: Thread, maintainers: frozenset[str]) -> bool:
    """Whether a maintainer speaks to the reporter here, which slash-commands alone do not."""
    return (
        comment.author in maintainers
        and comment.author != thread.author
        and not comment.body.startswith(MARKER_PREFIX)
        and any(
            words and words[0].casefold() != "/triage"
            for words in map(str.split, comment.body.splitlines())
        )
    )

"""What is remembered about an issue between two decisions."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from edgetriage.report.digest import digest_of
from edgetriage.report.thread import Thread


@dataclass(frozen=True)
class IssueOverrides:
    """What people decided about one issue."""

    muted: bool = False
    muted_by_maintainer: bool = False
    """Then the reporter cannot undo it."""
    withdrawn: frozenset[str] = frozenset()
    set_class: str | None = None
    set_in_comment: int | None = None
    """The id of the comment that set the class."""
    comment_deleted: bool = False
    """Someone deleted an answer of ours."""
    asked: bool = False
    """A command asked for an answer, which lifts the reasons for silence until it is given."""


@dataclass(frozen=True)
class ThreadSnapshot:
    """The thread at the last decision. It reveals a failure that was edited into an old post."""

    subject: str = ""
    last_comment: int = 0
    posts_digest: str = ""
    edited_in_after: int = 0
    """Comments up to this id were written before the subject showed, so they do not answer it."""


@dataclass(frozen=True)
class IssueState:
    """The service loads this from the store, the Action rebuilds it, and back-fill starts empty."""

    overrides: IssueOverrides = field(default_factory=IssueOverrides)
    maintainers: frozenset[str] = frozenset()
    """Those in the thread who have triage rights."""
    backlog: bool = False
    """The issue was filed before the bot was installed."""
    report_digest: str | None = None
    """Of what the reporter had written at the last decision. None counts as changed."""
    snapshot: ThreadSnapshot = ThreadSnapshot()
    approved: Mapping[str, str | None] = field(default_factory=dict)
    """The drafts that a person has chosen to post, by digest, with their text if it was edited."""
    rejected: frozenset[str] = frozenset()
    """The digests of the texts of the drafts that a person has rejected."""


def snapshot(thread: Thread, subject: str, before: ThreadSnapshot) -> ThreadSnapshot:
    """Describes the thread as it is now, given its current subject and the last snapshot."""
    if subject == before.subject:
        edited_in_after = before.edited_in_after
    elif was_edited(thread, before):
        edited_in_after = before.last_comment
    else:  # A later comment shows it, or new knowledge sees what was always there.
        edited_in_after = 0
    last_comment = max((comment.id for comment in thread.comments), default=0)
    return ThreadSnapshot(
        subject, last_comment, _posts_digest(thread, last_comment), edited_in_after
    )


def was_edited(thread: Thread, before: ThreadSnapshot) -> bool:
    """Whether the reporter's text of that time has changed. Without a snapshot, it may have."""
    return _posts_digest(thread, before.last_comment) != before.posts_digest


def _posts_digest(thread: Thread, last_comment: int) -> str:
    texts = [
        post.text
        for post in thread.reporter_posts()
        if post.number == 0 or thread.comments[post.number - 1].id <= last_comment
    ]
    return digest_of(thread.title, texts)

"""What a plan takes into account besides the thread and its diagnosis."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
    """A command asked for an answer, which overrides the manners until it has been given."""


@dataclass(frozen=True)
class PostingConditions:
    """What GitHub and the repository's settings say about the issue."""

    our_comments: frozenset[int] = frozenset()
    """Ids of the comments whose author is the bot."""
    maintainers: frozenset[str] = frozenset()
    """Those in the thread who have triage rights or more."""
    is_open: bool = True
    locked: bool = False
    backlog: bool = False
    """It was filed before the bot was installed."""
    unchanged: bool = False
    """The reporter has added nothing since the bot last chose what to say."""
    edited_in_after: int = 0
    """Comments up to this id were written before an edit showed the failure."""
    skipped: bool = False
    answer_maintainers: bool = False
    answer_after_maintainer: bool = False
    labels: frozenset[str] = frozenset()
    labels_by_class: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    """A response to a command. It is posted unless a reply with this key is in the thread."""

    key: str
    text: str

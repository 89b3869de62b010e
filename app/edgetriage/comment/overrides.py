"""What slash-commands contribute to a plan: people's decisions, and replies."""

from dataclasses import dataclass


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
class Reply:
    """A response to a command. It is posted unless a reply with this key is in the thread."""

    key: str
    text: str

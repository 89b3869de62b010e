"""Slash-commands: who gave them, what came of them, and what maintainers made of each class."""

from datetime import datetime
from typing import Annotated

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from edgetriage.store.base import Base, IssueKey


class CommandDeliveryRow(Base):
    """A command as its delivery showed it. The thread does not tell who edited a comment."""

    __tablename__ = "sightings"

    delivery: Mapped[str] = mapped_column(
        ForeignKey("deliveries.guid", ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True, index=True)
    actor: Mapped[str]
    given_at: Mapped[datetime]
    body_digest: Mapped[str]
    """Of the issue's opening post at that moment."""


class CommandRow(Base):
    """The audit log. It outlives a deleted issue, so it holds only the command's own words."""

    __tablename__ = "commands"
    __table_args__ = (UniqueConstraint("issue_id", "key", "actor"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = mapped_column(
        ForeignKey("repositories.id", ondelete="CASCADE"), index=True
    )
    issue_id: Mapped[int | None] = mapped_column(ForeignKey("issues.id", ondelete="SET NULL"))
    issue_number: Mapped[int]
    comment_id: Mapped[int]
    key: Mapped[str]
    """The comment's id and a digest of the command."""
    actor: Mapped[str]
    command: Mapped[str]
    """Without `/triage`, such as `class missing-inputs`. A typo is anybody's text."""
    outcome: Mapped[str]
    """`done`, `refused` (no right to), `declined` (see `reason`), `mistyped` or `replayed`."""
    reason: Mapped[str]
    ran_at: Mapped[datetime]


class ResponseRow(Base):
    """A reaction and a reply that a command has earned, until they are in the thread."""

    __tablename__ = "responses"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id", ondelete="CASCADE"), index=True)
    comment_id: Mapped[int]
    reactions: Mapped[list[str]]
    reply_key: Mapped[str | None]
    """Set only by earlier releases, which stored a reply without its marker."""
    reply: Mapped[str | None]


class ReviewRow(Base):
    """What a person chose on the dashboard, until the issue's job has carried it out."""

    __tablename__ = "reviews"

    issue_id: Mapped[IssueKey]
    action: Mapped[str] = mapped_column(primary_key=True)
    """`post`, `reject`, `label` or `unlabel`."""
    argument: Mapped[str] = mapped_column(primary_key=True)
    """A draft's digest, or a label."""
    actor: Mapped[str]
    chosen_at: Mapped[datetime]


class VerdictRow(Base):
    """The maintainers' last word on one class in one issue."""

    __tablename__ = "verdicts"

    issue_id: Mapped[IssueKey]
    class_id: Mapped[str] = mapped_column(primary_key=True, index=True)
    verdict: Mapped[str]
    """`confirmed` or `withdrawn` where the bot had found the class, else `missed`."""
    actor: Mapped[str]
    comment_id: Mapped[int]
    given_at: Mapped[datetime]


_RepositoryKey = Annotated[
    int, mapped_column(ForeignKey("repositories.id", ondelete="CASCADE"), primary_key=True)
]


class SilencingRow(Base):
    """A class that has stopped commenting in a repository, now or at some time."""

    __tablename__ = "silencings"

    repository_id: Mapped[_RepositoryKey]
    class_id: Mapped[str] = mapped_column(primary_key=True)
    silenced_at: Mapped[datetime | None]
    """None once it comments again."""
    resumed_at: Mapped[datetime | None]
    """When an operator last let it comment again. Earlier verdicts are not held against it."""

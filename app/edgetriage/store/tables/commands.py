"""Slash-commands: who gave them, what came of them, and what maintainers made of each class."""

from datetime import datetime
from typing import Annotated, Any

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


class ChoiceRow(Base):
    """What a person chose on the dashboard, what came of it, and what it takes to undo it."""

    __tablename__ = "choices"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id", ondelete="CASCADE"), index=True)
    action: Mapped[str]
    """`post`, `reject`, `label`, `unlabel`, `dismiss`, `done`, or an `undo` that was refused."""
    argument: Mapped[str]
    """A draft's digest, a label, or the action that was to be undone."""
    actor: Mapped[str]
    chosen_at: Mapped[datetime]
    part_of: Mapped[int | None]
    """For a change of the triage label, the id of its Done."""
    state: Mapped[str] = mapped_column(default="queued", index=True)
    """`queued`, `done`, `refused` or `undone`."""
    refusal: Mapped[str | None]
    undone_by: Mapped[str | None]
    """Set as soon as someone asks for that, while the state changes once it is so."""
    effect: Mapped[dict[str, Any]] = mapped_column(default=dict)

    subject: Mapped[str | None] = mapped_column(index=True)
    draft: Mapped[str | None]
    text: Mapped[str | None]
    """The person's edit of the draft. Once it is posted, both lack the report's values."""
    reason: Mapped[str | None]
    """Why the draft was rejected."""

    @property
    def command(self) -> str:
        """How the audit log names it."""
        remark = "edited" if self.text else self.reason
        about = (self.subject or "") if self.action in ("post", "reject") else self.argument
        return f"{self.action} {about}".strip() + (f" ({remark})" if remark else "")


class VerdictRow(Base):
    """The maintainers' last word on one class in one issue."""

    __tablename__ = "verdicts"

    issue_id: Mapped[IssueKey]
    class_id: Mapped[str] = mapped_column(primary_key=True, index=True)
    verdict: Mapped[str]
    """`confirmed`, `edited` or `withdrawn` where the bot had found the class, else `missed`."""
    reason: Mapped[str | None]
    """Why its draft was rejected."""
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

"""Repositories, issues and what was written in them. All text is masked before it gets here."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column

from edgetriage.store.base import Base, IssueKey


class RepositoryRow(Base):
    __tablename__ = "repositories"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    github_id: Mapped[int | None] = mapped_column(unique=True)
    """None for a repository that is known only from a file."""
    name: Mapped[str]
    other_names: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    """Those that it has had, the latest first."""
    private: Mapped[bool]
    """Whether it is hidden from the public, for any reason."""
    kept_private: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The operator has hidden it, whatever GitHub says."""
    is_confirmed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The name and visibility are from GitHub's API, and no payload has differed since."""
    news_at: Mapped[datetime | None]
    """When either was last heard of. An answer that was asked for earlier is out of date."""
    installation_id: Mapped[int | None]
    app_id: Mapped[int | None]
    """The App that GitHub last listed it under."""
    watched_since: Mapped[datetime | None]
    """When the service first heard of it. None if it was only back-filled."""
    swept_at: Mapped[datetime | None]

    @property
    def names(self) -> tuple[str, ...]:
        """All that the settings may call it, its present name first."""
        return self.name, *self.other_names


class IssueRow(Base):
    __tablename__ = "issues"
    __table_args__ = (
        UniqueConstraint("repository_id", "number"),
        Index(None, "repository_id", "created_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    repository_id: Mapped[int] = mapped_column(ForeignKey("repositories.id", ondelete="CASCADE"))
    number: Mapped[int]
    title: Mapped[str]
    author: Mapped[str]
    url: Mapped[str]
    is_open: Mapped[bool]
    labels: Mapped[list[str]]
    created_at: Mapped[datetime] = mapped_column(index=True)
    updated_at: Mapped[datetime]
    closed_at: Mapped[datetime | None]
    answered_at: Mapped[datetime | None]
    maintainer_answered_at: Mapped[datetime | None]
    maintainer_last_at: Mapped[datetime | None]
    """When a maintainer last answered."""
    done_at: Mapped[datetime | None]
    """When a person last took it off the inbox."""
    reopened_at: Mapped[datetime | None]
    """None once a person has seen to that."""
    type: Mapped[str | None]
    suggested_labels: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    dismissed_labels: Mapped[list[str]] = mapped_column(default=list, server_default="[]")
    labels_agree: Mapped[bool | None]
    """Whether the likeliest area is among its labels. None if either side names no area."""
    fixed_by: Mapped[int | None]
    """The pull request that fixed it. Looked up only when a later issue has the same error."""
    fixed_in: Mapped[str | None]
    fix_checked_at: Mapped[datetime | None]
    would_answer: Mapped[bool | None]
    """Whether the bot answered, or would have if it had been there. None if unknown."""

    outcome: Mapped[str] = mapped_column(default="nothing")
    """`diagnosed`, `asked`, `silent` (a class only counts), `withdrawn` (by a maintainer),
    `unknown` (an error) or `nothing`."""
    class_id: Mapped[str | None]
    """The leading class, stated or silent."""
    platform: Mapped[str | None]
    backend: Mapped[str | None]
    version: Mapped[str | None]
    knowledge_digest: Mapped[str | None] = mapped_column(index=True)


class DiagnosisRow(Base):
    """The wide parts of a diagnosis, kept apart so that counting issues stays quick."""

    __tablename__ = "diagnoses"

    issue_id: Mapped[IssueKey]
    diagnosed_at: Mapped[datetime]
    comment: Mapped[str | None]
    """What the bot said, or would have said."""
    environment: Mapped[dict[str, str]]
    details: Mapped[dict[str, Any]]
    """The rest of the diagnosis. `store.diagnoses` has the keys."""


class PostRow(Base):
    __tablename__ = "posts"

    issue_id: Mapped[IssueKey]
    number: Mapped[int] = mapped_column(primary_key=True)
    """0 is the opening post, and N the Nth comment."""
    comment_id: Mapped[int | None]
    author: Mapped[str]
    by_bot: Mapped[bool]
    by_maintainer: Mapped[bool]
    created_at: Mapped[datetime | None]
    text: Mapped[str]
    is_hidden: Mapped[bool] = mapped_column(default=False, server_default=false())
    unseen_since: Mapped[datetime | None]
    """When the reporter wrote or edited it, until a person has seen to that."""


class ExcerptRow(Base):
    __tablename__ = "excerpts"

    issue_id: Mapped[IssueKey]
    position: Mapped[int] = mapped_column(primary_key=True)
    post: Mapped[int]
    source: Mapped[str]
    first_line: Mapped[int]
    text: Mapped[str]


class LinkRow(Base):
    """What the files behind one link showed, so that they are downloaded once."""

    __tablename__ = "links"

    repository_id: Mapped[int] = mapped_column(
        ForeignKey("repositories.id", ondelete="CASCADE"), primary_key=True
    )
    issue_number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    key: Mapped[str] = mapped_column(primary_key=True)
    learned: Mapped[dict[str, Any]]
    """The fields of a `LearnedFiles`."""
    is_gist: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Its owner can edit or delete it, so it is read again."""
    is_complete: Mapped[bool]
    is_given_up: Mapped[bool]
    """It failed on every try of a job, so nothing waits for it any more."""
    knowledge_digest: Mapped[str]
    tried_at: Mapped[datetime]


class ConversationRow(Base):
    """The stored `IssueState` of an issue. One that was only back-filled has none."""

    __tablename__ = "conversations"

    issue_id: Mapped[IssueKey]
    muted: Mapped[bool] = mapped_column(default=False)
    muted_by_maintainer: Mapped[bool] = mapped_column(default=False, server_default=false())
    withdrawn: Mapped[list[str]] = mapped_column(default=list)
    set_class: Mapped[str | None]
    set_in_comment: Mapped[int | None]
    comment_deleted: Mapped[bool] = mapped_column(default=False)
    asked: Mapped[bool] = mapped_column(default=False)

    backlog: Mapped[bool] = mapped_column(default=True)
    answers: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """The subject of each answer that we have seen in the thread, by its comment's id."""
    silence: Mapped[str | None]
    """Why the comment was not posted."""
    draft: Mapped[str | None]
    """The answer that waits for a person."""
    draft_digest: Mapped[str | None]
    draft_subject: Mapped[str | None]
    unsent_edit: Mapped[str | None]
    """What a person made of a draft, for as long as it is not posted."""
    report_digest: Mapped[str | None]
    """Of what the reporter had written when a job last ran to its end."""
    last_look: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """The fields of a `ThreadSnapshot`."""
    listing_digest: Mapped[str | None]
    """Of how the issue then stood in GitHub's list of issues, for the sweep to compare."""

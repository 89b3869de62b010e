"""What the reader was asked and what it chose, and how each model did in the exam."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from edgetriage.store.base import Base, IssueKey


class ReaderCallRow(Base):
    """One for each state of a report. Once the call begins, it holds nothing of the report."""

    __tablename__ = "reader_calls"

    issue_id: Mapped[IssueKey]
    digest: Mapped[str] = mapped_column(primary_key=True)
    """Of the address, the model and the prompt."""
    state: Mapped[str] = mapped_column(index=True)
    """`waiting`, `calling` or `done`."""
    holds_a_post: Mapped[bool]
    asked_at: Mapped[datetime]
    prompt: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """The fields of a `Prompt`, only while it waits."""
    reply: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    fault: Mapped[str] = mapped_column(default="")
    """Why there is no reply."""
    tokens_in: Mapped[int] = mapped_column(default=0)
    tokens_out: Mapped[int] = mapped_column(default=0)
    subject: Mapped[str | None]
    """The answer that it judged or picked."""
    is_for_posting: Mapped[bool | None]
    in_words: Mapped[str | None]


class ReaderExamRow(Base):
    __tablename__ = "reader_exams"

    endpoint: Mapped[str] = mapped_column(primary_key=True)
    """A digest of the address and the model."""
    passed: Mapped[bool]
    summary: Mapped[str]
    tokens: Mapped[int]
    sat_at: Mapped[datetime]

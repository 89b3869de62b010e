"""Deliveries, jobs and the workers that run them. These hold ids and no reporter's text."""

from datetime import datetime
from typing import Any

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from edgetriage.store.base import Base


class DeliveryRow(Base):
    __tablename__ = "deliveries"
    __table_args__ = (Index(None, "repository_github_id", "issue_number"),)

    guid: Mapped[str] = mapped_column(primary_key=True)
    received_at: Mapped[datetime] = mapped_column(index=True)
    event: Mapped[str]
    action: Mapped[str | None]
    repository_github_id: Mapped[int | None]
    issue_number: Mapped[int | None]
    news: Mapped[str | None]
    """What the thread cannot tell later: `filed`, `gone` or `answer-deleted`."""


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "kind", "key"),
        Index(None, "state", "due_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    queue: Mapped[str]
    kind: Mapped[str]
    key: Mapped[str]
    arguments: Mapped[dict[str, Any]]
    delivery: Mapped[str | None]
    state: Mapped[str]
    """`waiting`, `running`, `done` or `parked`."""
    outcome: Mapped[str | None]
    failures: Mapped[int] = mapped_column(default=0)
    error: Mapped[str | None]
    worker: Mapped[str | None]
    claim: Mapped[str | None]
    """New with every run. Only the run that holds it may write."""
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]


class WorkerRow(Base):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    queues: Mapped[list[str]]
    seen_at: Mapped[datetime]
    stopped: Mapped[bool] = mapped_column(default=False)


class MarkRow(Base):
    """A named time, such as how far a recovery has read."""

    __tablename__ = "marks"

    name: Mapped[str] = mapped_column(primary_key=True)
    at: Mapped[datetime]


class BudgetRow(Base):
    """An installation's standing with GitHub's rate limits. Number 0 stands for a plain token."""

    __tablename__ = "budgets"

    installation_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    remaining: Mapped[int | None]
    blocked_until: Mapped[datetime | None]
    next_turn: Mapped[datetime | None]
    """When the last job that was put off comes back, so that they do not all come at once."""


class WriteRow(Base):
    """A write to GitHub within the last hour."""

    __tablename__ = "writes"
    __table_args__ = (Index(None, "installation_id", "at"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    installation_id: Mapped[int]
    at: Mapped[datetime]


class TallyRow(Base):
    """A counter for /metrics, kept here so that any web process reports all the workers."""

    __tablename__ = "tallies"

    name: Mapped[str] = mapped_column(primary_key=True)
    label: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[float]

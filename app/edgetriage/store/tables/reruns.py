"""Re-runs of reporters' scripts."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from edgetriage.store.base import Base


class RerunRow(Base):
    __tablename__ = "reruns"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    issue_id: Mapped[int] = mapped_column(ForeignKey("issues.id", ondelete="CASCADE"), index=True)
    comment_id: Mapped[int | None]
    """The comment that asked for it. None if it was automatic."""
    version: Mapped[str | None]
    script_digest: Mapped[str]
    failure_digest: Mapped[str | None]
    """Of the reported failure that the run was compared with."""
    state: Mapped[str]
    """`waiting`, `done`, `refused` (the script changed first) or `stale` (it changed later)."""
    outcome: Mapped[str | None]
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """`Rerun.to_json()`, kept only while it is part of the diagnosis."""
    rechecks: Mapped[dict[str, str]] = mapped_column(default=dict, server_default="{}")
    """The outcome of `edgetriage recheck` on each release."""
    announced: Mapped[bool] = mapped_column(default=False)
    """The issue's job has seen how it ended."""
    requested_at: Mapped[datetime] = mapped_column(index=True)
    finished_at: Mapped[datetime | None]

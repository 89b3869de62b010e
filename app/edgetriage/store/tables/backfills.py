"""How far each repository's back-fill has come."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from edgetriage.store.base import Base


class BackfillRow(Base):
    __tablename__ = "backfills"

    repository_id: Mapped[int] = mapped_column(
        ForeignKey("repositories.id", ondelete="CASCADE"), primary_key=True
    )
    since: Mapped[datetime | None]
    cursor: Mapped[str | None]
    """The next page of a walk that was interrupted."""
    lacks_attachments: Mapped[bool] = mapped_column(default=False)
    """Some issues came from a file, so the next walk reads them although they have not changed."""

"""Has gists read again in turn, because no event tells that one was edited or deleted."""

from datetime import timedelta

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.service.context import Service
from edgetriage.service.queue.kinds import DOWNLOAD
from edgetriage.store.base import now
from edgetriage.store.links import outdate_gists
from edgetriage.store.tables.issues import LinkRow, RepositoryRow

_ROUNDS_OF_REST = 12


def reread_gists(service: Service, session: Session) -> None:
    """Takes one issue in a round: new issues need the rest of the 60 anonymous requests an hour."""
    rest = timedelta(seconds=_ROUNDS_OF_REST * service.settings.recovery_interval)
    oldest = (
        sa.select(RepositoryRow, LinkRow.issue_number)
        .join(LinkRow)
        .where(LinkRow.is_gist, LinkRow.tried_at < now() - rest)
        .where(RepositoryRow.watched_since.is_not(None))
        .order_by(LinkRow.tried_at)
    )
    for repository, number in session.execute(oldest.limit(1)).all():
        outdate_gists(session, repository.id, number)
        service.jobs.enqueue_issue(session, repository.github_id or 0, number, kind=DOWNLOAD)

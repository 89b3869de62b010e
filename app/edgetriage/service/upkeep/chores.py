"""Jobs that need only the database: erasing after an uninstallation, and pruning."""

from datetime import timedelta

import sqlalchemy as sa

from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import HOUR
from edgetriage.store.base import now
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.tables.work import DeliveryRow, JobRow, WriteRow

_BATCH = 500
_ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]


def erase_repositories(job: Job) -> str:
    """Deletes an uninstalled App's repositories, unless a newer installation has taken them."""
    installation = job.arguments["installation"]
    named = RepositoryRow.github_id.in_(job.arguments["repositories"])
    installed = RepositoryRow.installation_id == installation
    back_filled = named & RepositoryRow.installation_id.is_(None)
    with job.write() as session:
        removed = installed if job.arguments["whole"] and installation else installed & named
        session.execute(sa.delete(RepositoryRow).where(removed | back_filled))
    return "erased"


def prune(job: Job) -> str:
    """Deletes old deliveries and finished jobs. Parked jobs stay until someone retries them."""
    cutoff = now() - timedelta(days=job.service.settings.retention_days)
    with job.write() as session:
        session.execute(
            sa.delete(JobRow).where(JobRow.state == "done", JobRow.finished_at < cutoff)
        )
        session.execute(sa.delete(DeliveryRow).where(DeliveryRow.received_at < cutoff))
        session.execute(sa.delete(WriteRow).where(WriteRow.at < now() - HOUR))
    dbos = job.service.jobs.dbos
    while ended := dbos.list_workflows(
        status=_ENDED,
        end_time=cutoff.isoformat(),
        limit=_BATCH,
        load_input=False,
        load_output=False,
    ):
        dbos.delete_workflows([workflow.workflow_id for workflow in ended])
    return "done"

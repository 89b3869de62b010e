"""Which function does each kind of job, and which jobs start by themselves."""

from edgetriage.config.settings import Settings
from edgetriage.service.deliveries import confirmation, discovery, recovery
from edgetriage.service.issues import download_job, issue_job, refusals
from edgetriage.service.queue import kinds
from edgetriage.service.queue.job import Handler
from edgetriage.service.queue.kinds import JobKind
from edgetriage.service.reading.jobs import examine, read_issue
from edgetriage.service.reruns import rerun_job
from edgetriage.service.upkeep import chores, reclassify

HANDLERS: dict[str, Handler] = {
    kinds.ISSUE.name: refusals.telling_of_refusals(issue_job.match_thread),
    kinds.CONFIRM.name: confirmation.confirm_repository,
    kinds.DOWNLOAD.name: download_job.download_links,
    kinds.READ.name: read_issue,
    kinds.EXAM.name: examine,
    kinds.REDELIVER.name: recovery.redeliver_missed,
    kinds.DISCOVER.name: discovery.discover,
    kinds.START_SWEEPS.name: recovery.start_sweeps,
    kinds.SWEEP.name: recovery.sweep,
    kinds.RERUN.name: rerun_job.run_script,
    kinds.ERASE.name: chores.erase_repositories,
    kinds.PRUNE.name: chores.prune,
    kinds.RECLASSIFY.name: reclassify.reclassify,
}


def schedule(settings: Settings) -> dict[JobKind, float]:
    """The most seconds between two runs of each recurring job, over all workers together."""
    return {
        kinds.REDELIVER: settings.recovery_interval,
        kinds.DISCOVER: 12 * settings.recovery_interval,
        kinds.START_SWEEPS: settings.recovery_interval,
        kinds.PRUNE: min(3600, settings.retention_days * 86_400),
        kinds.RECLASSIFY: settings.recovery_interval,
    }

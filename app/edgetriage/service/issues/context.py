"""Everything that an issue's job has in hand once it has read the thread."""

from dataclasses import dataclass

from edgetriage.config.repository import RepositorySettings
from edgetriage.github.issues import Issues
from edgetriage.report.issue import Issue
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import Pace
from edgetriage.store.conversations import Memory


@dataclass(frozen=True)
class Visit:
    job: Job
    api: Issues
    pace: Pace
    issue: Issue
    chosen: RepositorySettings
    memory: Memory

    @property
    def in_shadow(self) -> bool:
        return self.chosen.mode == "shadow"

"""Everything that an issue's job has in hand once it has read the thread."""

from dataclasses import dataclass

from edgetriage.config.repository import RepositorySettings
from edgetriage.github.issues import Issues
from edgetriage.report.issue import Issue
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.conversations import StoredIssueState


@dataclass(frozen=True)
class IssueJobContext:
    job: Job
    api: Issues
    limiter: WriteRateLimiter
    issue: Issue
    repo_settings: RepositorySettings
    stored_state: StoredIssueState

    @property
    def in_shadow(self) -> bool:
        return self.repo_settings.mode == "shadow"

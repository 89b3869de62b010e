"""What an issue's job has in hand once it has read and stored the thread."""

from dataclasses import dataclass

from edgetriage.config.repository import RepositorySettings
from edgetriage.github.issues import Issues
from edgetriage.github.permissions import Permissions
from edgetriage.report.issue import Issue
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.tables.issues import RepositoryRow


@dataclass(frozen=True)
class IssueJobContext:
    job: Job
    api: Issues
    limiter: WriteRateLimiter
    permissions: Permissions
    repository: RepositoryRow
    issue: Issue
    issue_id: int
    """Of its row in the store."""
    repo_settings: RepositorySettings

    @property
    def in_shadow(self) -> bool:
        return self.repo_settings.mode == "shadow"

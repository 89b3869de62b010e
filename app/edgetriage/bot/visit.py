"""Everything that an issue's job has in hand once it has read the thread."""

from dataclasses import dataclass

from edgetriage.bot.conversation import Memory
from edgetriage.bot.job import Job
from edgetriage.bot.pace import Pace
from edgetriage.github.issues import Issues
from edgetriage.github.values import Issue
from edgetriage.repository_settings import RepositorySettings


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

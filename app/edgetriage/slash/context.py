"""What a command can see of its issue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from edgetriage.comment.overrides import IssueOverrides, PostingConditions
from edgetriage.comment.plan import OurComment, our_comments
from edgetriage.config.repository import RepositorySettings
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import Triage
from edgetriage.report.issue import Issue


@dataclass(frozen=True)
class SimilarIssue:
    repository: str
    number: int
    title: str
    url: str
    closed_at: datetime | None
    class_id: str | None
    """The class that it shares. None if it shares only an error's signature."""


@dataclass(frozen=True)
class CommandContext:
    issue: Issue
    conditions: PostingConditions
    repo_settings: RepositorySettings
    knowledge: Knowledge
    triage: Callable[[IssueOverrides], Triage]
    """Diagnoses the thread as it is now, under those controls."""
    find_similar: Callable[[Diagnosis], Sequence[SimilarIssue]] | None = None
    """None where there is no store."""

    @property
    def has_service(self) -> bool:
        return self.find_similar is not None

    @property
    def ours(self) -> list[OurComment]:
        return our_comments(self.issue.thread(), self.conditions.our_comments)[0]

    @property
    def answers(self) -> list[OurComment]:
        return [one for one in self.ours if one.marker.kind == "answer"]

    def unsteered(self) -> Diagnosis:
        """What the bot finds by itself, which is what a verdict judges."""
        return self.triage(IssueOverrides()).diagnosis

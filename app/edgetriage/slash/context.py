"""An issue with all that is needed to diagnose it, as commands and `decide` see it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from edgetriage.comment.marker import OurComment, our_comments
from edgetriage.comment.overrides import IssueOverrides
from edgetriage.config.repository import RepositorySettings
from edgetriage.diagnosis.values import ClassOverrides, Diagnosis, EarlierIssue
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.evidence.rerun import Rerun
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import Triage, diagnose
from edgetriage.report.issue import Issue
from edgetriage.report.thread import Attachment, Thread


@dataclass(frozen=True)
class SimilarIssue:
    repository: str
    number: int
    title: str
    url: str
    closed_at: datetime | None
    class_id: str | None
    """The class that it shares, if any."""
    shares_an_error: bool = True
    """False, with no class either, for an issue that only has similar words."""


@dataclass(frozen=True)
class CommandContext:
    issue: Issue
    our_login: str
    repo_settings: RepositorySettings
    knowledge: Knowledge
    attachments: Sequence[Attachment | LearnedFiles] = ()
    silenced: frozenset[str] = frozenset()
    """The classes that maintainers of this repository keep withdrawing."""
    rerun: Rerun | None = None
    find_similar: Callable[[Diagnosis], Sequence[SimilarIssue]] | None = None
    """None where there is no store."""
    find_earlier: Callable[[Diagnosis], tuple[EarlierIssue, ...]] | None = None
    unread: Sequence[Attachment] = ()
    """Files that could not be had this time, and that an answer may rest on."""
    has_given_up: bool = False
    """The unread files have failed for so long that their fault is not a passing one."""
    is_downloading: bool = False
    """A linked file is still on its way, so it is too early to answer."""
    _triages: dict[ClassOverrides, Triage] = field(default_factory=dict, init=False)

    @property
    def has_service(self) -> bool:
        return self.find_similar is not None

    @cached_property
    def our_comment_ids(self) -> frozenset[int]:
        login = self.our_login.casefold()
        return frozenset(post.id for post in self.issue.comments if post.author.casefold() == login)

    @cached_property
    def ours(self) -> list[OurComment]:
        return our_comments(self.issue.thread(), self.our_comment_ids)[0]

    @property
    def answers(self) -> list[OurComment]:
        return [comment for comment in self.ours if comment.marker.kind == "answer"]

    def triage(self, overrides: IssueOverrides) -> Triage:
        """Diagnoses the thread under those overrides, once for all that come to the same."""
        thread = self.issue.thread()
        choices = class_overrides_of(thread, overrides, self.repo_settings, self.silenced)
        if choices not in self._triages:
            self._triages[choices] = diagnose(
                thread,
                self.attachments,
                knowledge=self.knowledge,
                choices=choices,
                rerun=self.rerun,
            )
        return self._triages[choices]

    def own_diagnosis(self) -> Diagnosis:
        """What the bot finds without any command, which is what a verdict judges."""
        return self.triage(IssueOverrides()).diagnosis


def class_overrides_of(
    thread: Thread,
    overrides: IssueOverrides,
    repo_settings: RepositorySettings,
    silenced: frozenset[str],
) -> ClassOverrides:
    # Ids ascend, so this finds the place even of a comment that has since been deleted.
    set_in = overrides.set_in_comment
    return ClassOverrides(
        set_class=overrides.set_class,
        set_in_post=set_in and sum(comment.id <= set_in for comment in thread.comments),
        withdrawn=overrides.withdrawn,
        switched_off=repo_settings.switched_off,
        silent=repo_settings.silent | silenced,
        area_labels=repo_settings.area_labels,
    )

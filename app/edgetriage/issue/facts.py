"""What a shell has loaded about an issue: thread, files, settings, re-run and earlier issues."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from edgetriage.comment.marker import OurComment, our_comments
from edgetriage.config.repository import RepositorySettings
from edgetriage.diagnosis.diagnose import diagnosis_of
from edgetriage.diagnosis.values import ClassOverrides, Diagnosis, EarlierIssue
from edgetriage.evidence.gather import Evidence, gather
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.evidence.rerun import Rerun
from edgetriage.github.values import ACTIONS_LOGIN, INSIDERS
from edgetriage.issue.quotes import ReportText, report_text_of
from edgetriage.issue.reader_choice import ReaderChoice
from edgetriage.issue.state import IssueOverrides
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue
from edgetriage.report.thread import MARKER_PREFIX, Attachment, Thread


@dataclass(frozen=True)
class IssueFacts:
    issue: Issue
    our_login: str
    repo_settings: RepositorySettings
    knowledge: Knowledge
    attachments: Sequence[Attachment | LearnedFiles] = ()
    has_service: bool = False
    silenced: frozenset[str] = frozenset()
    """The classes that maintainers of this repository keep withdrawing."""
    trusted: frozenset[str] = frozenset()
    """Those that they keep confirming."""
    rerun: Rerun | None = None
    earlier: tuple[EarlierIssue, ...] = ()
    unread: Sequence[Attachment] = ()
    """Files that could not be had this time, and that an answer may rest on."""
    has_given_up: bool = False
    """The unread files have failed for so long that their fault is not a passing one."""
    is_downloading: bool = False
    """A linked file is still on its way, so it is too early to answer."""
    reader_choice: ReaderChoice | None = None
    """What the reader chose for the report as it is now."""
    awaits_reader: bool = False
    """The reader has been asked, and has not replied yet."""
    links_a_gist: bool = False
    """Then text can leave the report although no post is edited."""
    _diagnoses: dict[ClassOverrides, Diagnosis] = field(default_factory=dict, init=False)

    @cached_property
    def thread(self) -> Thread:
        return self.issue.thread()

    @cached_property
    def ours(self) -> list[OurComment]:
        return our_comments(self.issue, self.our_login)[0]

    @property
    def answers(self) -> list[OurComment]:
        return [comment for comment in self.ours if comment.marker.kind == "answer"]

    @cached_property
    def from_other_installations(self) -> list[OurComment]:
        """What edgetriage has written here under another login, as a workflow or as a service."""
        logins = {
            comment.author
            for comment in self.issue.comments
            # Anyone can paste a marker, so it counts only from a bot or from the project's people.
            if comment.by_bot or comment.association in INSIDERS
            if comment.body.startswith(MARKER_PREFIX)
            if comment.author.casefold()
            not in (self.our_login.casefold(), self.issue.author.casefold())
        }
        found = (comment for login in logins for comment in our_comments(self.issue, login)[0])
        return sorted(found, key=lambda comment: comment.id) if self.our_login else []

    @property
    def yields_to_the_service(self) -> bool:
        """Whether this is the Action, on an issue in which the service has written."""
        authors = {self.issue.comments[c.post - 1].author for c in self.from_other_installations}
        return not self.has_service and bool(authors - {ACTIONS_LOGIN})

    @cached_property
    def evidence(self) -> Evidence:
        output = self.rerun.evidence if self.rerun else ""
        return gather(self.thread, self.attachments, output, self.knowledge.vocabulary)

    @cached_property
    def report_text(self) -> ReportText:
        return report_text_of(self.evidence)

    def diagnosis(self, overrides: IssueOverrides) -> Diagnosis:
        """Diagnoses the thread under those overrides, once for all that come to the same."""
        choices = class_overrides_of(self.thread, overrides, self.repo_settings, self.silenced)
        if choices not in self._diagnoses:
            diagnosis = diagnosis_of(self.evidence, self.knowledge, choices, self.rerun)
            self._diagnoses[choices] = replace(diagnosis, earlier=self.earlier)
        return self._diagnoses[choices]

    def own_diagnosis(self) -> Diagnosis:
        """What the bot finds without any command, which is what a verdict judges."""
        return self.diagnosis(IssueOverrides())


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

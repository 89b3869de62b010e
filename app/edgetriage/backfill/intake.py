"""Diagnoses one past issue and stores it, unless the store has a newer state of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sqlalchemy.exc import IntegrityError

from edgetriage.config.repository import RepositorySettings
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.github.downloads import gist_of
from edgetriage.issue.decide import decide
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueState
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.issue import Issue
from edgetriage.report.links import find_links
from edgetriage.report.thread import Attachment
from edgetriage.store.backfills import has_newer_state
from edgetriage.store.database import Database
from edgetriage.store.diagnoses import save_diagnosis, save_excerpts
from edgetriage.store.links import erase_links, link_row
from edgetriage.store.tables.issues import LinkRow
from edgetriage.store.threads import save_thread

IntakeResult = Literal["stored", "unchanged", "skipped"]


@dataclass(frozen=True)
class Intake:
    database: Database
    repository_id: int
    knowledge: Knowledge
    repo_settings: RepositorySettings

    def store(
        self, issue: Issue, maintainers: frozenset[str], attachments: Sequence[Attachment] = ()
    ) -> IntakeResult:
        state = IssueState(maintainers=maintainers)
        facts = IssueFacts(issue, "", self.repo_settings, self.knowledge, attachments)
        triage, digest = decide(state, facts).triage, self.knowledge.digest
        excerpts = triage.excerpts
        would_answer = any(
            decide(state, past).triage.ruling.action == "post"
            for past in _history(facts, attachments)
        )
        gists = self._gists(issue, attachments)
        try:
            with self.database.write() as session:
                if has_newer_state(session, self.repository_id, issue):
                    return "unchanged"
                row = save_thread(
                    session, self.repository_id, issue, maintainers, self.repo_settings
                )
                save_diagnosis(session, row.id, triage, digest)
                save_excerpts(session, row.id, excerpts)
                erase_links(session, self.repository_id, issue.number)
                session.add_all(gists)
                row.would_answer = would_answer
                row.labels_agree = self._labels_agree(issue, triage.diagnosis)
        except IntegrityError:  # The service stored it at the same moment.
            return "unchanged"
        return "stored"

    def _gists(self, issue: Issue, attachments: Sequence[Attachment]) -> list[LinkRow]:
        """A gist can change unseen. A service reads those again that have such a row."""
        return [
            link_row(self.repository_id, issue.number, link, files, self.knowledge)
            for link in find_links(issue.thread())
            if gist_of(link) and (files := [one for one in attachments if one.link == link.key])
        ]

    def _labels_agree(self, issue: Issue, diagnosis: Diagnosis) -> bool | None:
        pack = self.knowledge.packs[diagnosis.pack]
        known = pack.settings.area_labels(self.repo_settings.area_labels)
        if known.isdisjoint(map(str.casefold, issue.labels)) or not diagnosis.routing.labels:
            return None
        return diagnosis.routing.label_among(issue.labels) is not None


def _history(facts: IssueFacts, attachments: Sequence[Attachment]) -> Iterator[IssueFacts]:
    """The issue as the bot would have met it after each of the reporter's posts."""
    issue = facts.issue
    for post in issue.thread().reporter_posts():
        comments = issue.comments[: post.number]
        is_open = not (comments and issue.closed_at and issue.closed_at <= comments[-1].created_at)
        then = replace(issue, comments=comments, is_open=is_open, locked=False)
        files = [file for file in attachments if file.post <= post.number]
        yield facts if then == issue else replace(facts, issue=then, attachments=files)

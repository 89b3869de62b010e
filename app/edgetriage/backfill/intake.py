"""Diagnoses one past issue and stores it, unless the store knows better."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.config.repository import RepositorySettings
from edgetriage.errors import ExternalError
from edgetriage.issue.reconcile import class_overrides_of
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.issue import Issue
from edgetriage.report.thread import Attachment
from edgetriage.store.conversations import news_of
from edgetriage.store.database import Database
from edgetriage.store.diagnoses import save_diagnosis, save_excerpts
from edgetriage.store.tables.issues import ConversationRow, PostRow, RepositoryRow
from edgetriage.store.threads import find_issue, save_thread

Result = Literal["stored", "unchanged", "skipped"]

# GitHub's `author_association` stands in for rights where nobody can be asked.
_INSIDERS = {"OWNER", "MEMBER", "COLLABORATOR"}


def insiders_of(issue: Issue) -> frozenset[str]:
    return frozenset(
        one.author for one in issue.comments if one.association in _INSIDERS and not one.by_bot
    )


@dataclass(frozen=True)
class Intake:
    database: Database
    repository_id: int
    knowledge: Knowledge
    repo_settings: RepositorySettings

    def stored_comments(self, issue: Issue) -> int | None:
        """How many comments the store has of this very state of the issue, if it has that."""
        with self.database.read() as session:
            stored = find_issue(session, self.repository_id, issue.number)
            if stored is None or stored.updated_at != issue.updated_at:
                return None
            comments = sa.select(sa.func.count()).where(
                PostRow.issue_id == stored.id, PostRow.number > 0
            )
            return session.scalar(comments)

    def has_newer_state(self, issue: Issue) -> bool:
        with self.database.read() as session:
            return self._knows_better(session, issue)

    def store(
        self, issue: Issue, maintainers: frozenset[str], attachments: Sequence[Attachment] = ()
    ) -> Result:
        thread = issue.thread()
        choices = class_overrides_of(thread, IssueOverrides(), self.repo_settings)
        triage = diagnose(thread, attachments, knowledge=self.knowledge, choices=choices)
        excerpts, digest = triage.excerpts, self.knowledge.digest
        try:
            with self.database.write() as session:
                if self._knows_better(session, issue):
                    return "unchanged"
                row = save_thread(session, self.repository_id, issue, maintainers)
                save_diagnosis(session, row.id, triage.diagnosis, triage.comment, digest)
                save_excerpts(session, row.id, excerpts)
        except sa.exc.IntegrityError:  # The service stored it at the same moment.
            return "unchanged"
        return "stored"

    def _knows_better(self, session: Session, issue: Issue) -> bool:
        """The service follows the issue itself, saw it deleted, or holds a newer state."""
        repository = session.get(RepositoryRow, self.repository_id)
        if repository is None:
            raise ExternalError(f"{issue.repository.full_name} was erased during the back-fill")
        if repository.github_id and "gone" in news_of(session, repository, issue.number):
            return True
        stored = find_issue(session, self.repository_id, issue.number)
        return stored is not None and (
            stored.updated_at > issue.updated_at
            or session.get(ConversationRow, stored.id) is not None
        )

"""Rebuilds reports from the store, to diagnose them again without GitHub."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.config.repository import RepositorySettings
from edgetriage.diagnosis.values import EarlierIssue
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.evidence.rerun import Rerun
from edgetriage.evidence.values import Excerpt
from edgetriage.issue.facts import class_overrides_of
from edgetriage.issue.state import IssueOverrides
from edgetriage.issue.triage import Triage
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.thread import Comment, Thread
from edgetriage.store.conversations import overrides_of
from edgetriage.store.links import LEARNED
from edgetriage.store.reruns import current_reruns
from edgetriage.store.tables.issues import (
    ConversationRow,
    DiagnosisRow,
    ExcerptRow,
    IssueRow,
    PostRow,
    RepositoryRow,
)
from edgetriage.store.verdicts import silenced_classes, trusted_classes


@dataclass(frozen=True)
class StoredReport:
    issue_id: int
    repository_names: tuple[str, ...]
    """The present name, and then those that the settings may still use."""
    number: int
    thread: Thread
    files: LearnedFiles
    earlier: tuple[EarlierIssue, ...]
    overrides: IssueOverrides
    knowledge_digest: str | None
    rerun: Rerun | None
    silenced: frozenset[str]
    trusted: frozenset[str]

    @property
    def repository(self) -> str:
        return self.repository_names[0]

    def diagnose(self, knowledge: Knowledge, repo_settings: RepositorySettings) -> Triage:
        return diagnose(
            self.thread,
            [self.files],
            knowledge=knowledge,
            choices=class_overrides_of(self.thread, self.overrides, repo_settings, self.silenced),
            rerun=self.rerun,
            earlier=self.earlier,
            trusted=self.trusted,
        )


def stored_reports(session: Session, issue_ids: Collection[int]) -> list[StoredReport]:
    """The issues' reports in the order of their ids, read in a fixed number of queries."""
    posts: dict[int, list[PostRow]] = defaultdict(list)
    for post in session.scalars(sa.select(PostRow).where(PostRow.issue_id.in_(issue_ids))):
        posts[post.issue_id].append(post)
    excerpts: dict[int, list[Excerpt]] = defaultdict(list)
    kept = sa.select(ExcerptRow).where(ExcerptRow.issue_id.in_(issue_ids))
    for row in session.scalars(kept.order_by(ExcerptRow.position)):
        excerpts[row.issue_id].append(Excerpt(row.source, row.post, row.first_line, row.text))
    issues = (
        sa.select(IssueRow, RepositoryRow, ConversationRow, DiagnosisRow.details)
        .select_from(IssueRow)
        .join(RepositoryRow)
        .outerjoin(ConversationRow)
        .outerjoin(DiagnosisRow)
        .where(IssueRow.id.in_(issue_ids))
        .order_by(IssueRow.id)
    )
    reruns = current_reruns(session, issue_ids)
    silenced = cache(partial(silenced_classes, session))
    trusted = cache(partial(trusted_classes, session))
    return [
        StoredReport(
            issue_id=issue.id,
            repository_names=repository.names,
            number=issue.number,
            thread=_thread(issue, posts[issue.id]),
            files=_files(excerpts[issue.id], details or {}),
            earlier=tuple(EarlierIssue(**row) for row in (details or {}).get("earlier", ())),
            overrides=overrides_of(conversation) if conversation else IssueOverrides(),
            knowledge_digest=issue.knowledge_digest,
            rerun=reruns.get(issue.id),
            silenced=silenced(issue.repository_id),
            trusted=trusted(issue.repository_id),
        )
        for issue, repository, conversation, details in session.execute(issues).all()
    ]


def _files(excerpts: Sequence[Excerpt], details: Mapping[str, Any]) -> LearnedFiles:
    learned = {key: details[key] for key in ("problems", "programs") if key in details}
    return replace(LEARNED.validate_python(learned), excerpts=tuple(excerpts))


def _thread(issue: IssueRow, posts: Sequence[PostRow]) -> Thread:
    by_number = {post.number: post for post in posts}
    # An erased comment leaves a blank, so that the later ones keep their numbers.
    comments = tuple(
        Comment(post.author, post.text, post.comment_id or 0, post.created_at, post.by_bot)
        if (post := by_number.get(number))
        else Comment("", "", by_bot=True)
        for number in range(1, max(by_number, default=0) + 1)
    )
    body = by_number[0].text if 0 in by_number else ""
    return Thread(issue.title, body, issue.author, comments, issue.url)

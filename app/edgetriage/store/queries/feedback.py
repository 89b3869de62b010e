"""What maintainers did about the bot's answers: verdicts, commands and re-runs."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.choices import NO_COMMENT
from edgetriage.store.commands import audit_log
from edgetriage.store.queries.scope import Page, Paging, Scope, T
from edgetriage.store.reruns import reruns_of
from edgetriage.store.tables.commands import ChoiceRow, CommandRow, VerdictRow
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.store.verdicts import FieldRecord, field_records

_Query = sa.Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class VerdictRecord:
    repository: str
    number: int
    title: str
    verdict: str
    actor: str
    given_at: datetime
    reason: str | None
    """Why its draft was rejected: `cause`, `advice`, `bug` or `needless`."""


@dataclass(frozen=True)
class EditedDraft:
    """A draft and what was posted in its place, both without the values from the report."""

    repository: str
    number: int
    title: str
    actor: str
    chosen_at: datetime
    draft: str
    text: str


@dataclass(frozen=True)
class CommandRecord:
    repository: str
    number: int
    command: str
    """Without `/triage`. Empty if it never ran and its comment has been deleted."""
    actor: str
    outcome: str
    ran_at: datetime
    on_dashboard: bool
    reason: str
    """Why a choice on the dashboard was declined."""


@dataclass(frozen=True)
class StoredRerun:
    state: str
    outcome: str | None
    version: str | None
    requested_at: datetime
    result: dict[str, Any] | None
    """As `rerun` in the JSON of `diagnose`, while it is part of the diagnosis."""
    rechecks: dict[str, str]
    """The outcome of `edgetriage recheck` on each release."""


def records_in(session: Session, scope: Scope) -> dict[str, FieldRecord]:
    """Counts each class's verdicts. They are few, so only the repository filter applies."""
    repositories = sa.select(RepositoryRow.id).where(*scope.repositories())
    return field_records(session, session.scalars(repositories).all())


def verdict_list(
    session: Session, scope: Scope, class_id: str, paging: Paging
) -> Page[VerdictRecord]:
    verdicts = (
        _with_issues(VerdictRow, scope)
        .add_columns(VerdictRow.verdict, VerdictRow.actor, VerdictRow.given_at, VerdictRow.reason)
        .where(VerdictRow.class_id == class_id)
        .order_by(VerdictRow.given_at.desc(), IssueRow.id)
    )
    return _page(session, verdicts, paging, VerdictRecord)


def edited_drafts(
    session: Session, scope: Scope, class_id: str, paging: Paging, among: Collection[int] | None
) -> Page[EditedDraft]:
    """The class's edited drafts in the repositories with those ids, or in all of the scope."""
    edits = (
        _with_issues(ChoiceRow, scope)
        .add_columns(ChoiceRow.actor, ChoiceRow.chosen_at, ChoiceRow.draft, ChoiceRow.text)
        .where(
            ChoiceRow.subject == class_id, ChoiceRow.state == "done", ChoiceRow.text.is_not(None)
        )
        .where(sa.true() if among is None else RepositoryRow.id.in_(among))
        .order_by(ChoiceRow.id.desc())
    )
    return _page(session, edits, paging, EditedDraft)


def _with_issues(table: type[VerdictRow | ChoiceRow], scope: Scope) -> _Query:
    """Selects the repository, number and title of each row's issue."""
    issues = sa.select(RepositoryRow.name, IssueRow.number, IssueRow.title).select_from(table)
    return issues.join(IssueRow).join(RepositoryRow).where(*scope.repositories())


def _page(session: Session, query: _Query, paging: Paging, record: Callable[..., T]) -> Page[T]:
    total = session.scalars(query.with_only_columns(sa.func.count()).order_by(None)).one()
    return Page([record(*row) for row in session.execute(paging.of(query))], total, paging)


def commands_in(session: Session, issue_id: int) -> list[CommandRecord]:
    issue = session.get_one(IssueRow, issue_id)
    name = session.get_one(RepositoryRow, issue.repository_id).name
    return [_record(row, name) for row in reversed(audit_log(session, issue_id)[-100:])]


def command_list(session: Session, scope: Scope, paging: Paging) -> Page[CommandRecord]:
    commands = (
        sa.select(CommandRow, RepositoryRow.name)
        .join_from(CommandRow, RepositoryRow)
        .where(*scope.repositories())
    )
    return _page(session, commands.order_by(CommandRow.id.desc()), paging, _record)


def _record(row: CommandRow, repository: str) -> CommandRecord:
    on_dashboard = row.comment_id == NO_COMMENT
    return CommandRecord(
        repository,
        row.issue_number,
        row.command,
        row.actor,
        row.outcome,
        row.ran_at,
        on_dashboard,
        row.reason if on_dashboard else "",
    )


def reruns_in(session: Session, issue_id: int) -> list[StoredRerun]:
    return [
        StoredRerun(row.state, row.outcome, row.version, row.requested_at, row.result, row.rechecks)
        for row in reversed(reruns_of(session, issue_id))
    ]

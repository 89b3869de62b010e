"""What maintainers did about the bot's answers: verdicts, commands and re-runs."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.choices import NO_COMMENT
from edgetriage.store.commands import audit_log
from edgetriage.store.queries.scope import Page, Paging, Scope
from edgetriage.store.reruns import reruns_of
from edgetriage.store.tables.commands import ChoiceRow, CommandRow, VerdictRow
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.store.verdicts import FieldRecord, field_records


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
        sa.select(RepositoryRow.name, IssueRow.number, IssueRow.title)
        .add_columns(VerdictRow.verdict, VerdictRow.actor, VerdictRow.given_at, VerdictRow.reason)
        .select_from(VerdictRow)
        .join(IssueRow)
        .join(RepositoryRow)
        .where(VerdictRow.class_id == class_id, *scope.repositories())
    )
    total = session.scalars(verdicts.with_only_columns(sa.func.count())).one()
    newest = verdicts.order_by(VerdictRow.given_at.desc(), IssueRow.id)
    return Page([VerdictRecord(*row) for row in session.execute(paging.of(newest))], total, paging)


def edited_drafts(
    session: Session, scope: Scope, class_id: str, paging: Paging, among: Collection[int] | None
) -> Page[EditedDraft]:
    """The class's edited drafts in the repositories with those ids, or in all of the scope."""
    edits = (
        sa.select(RepositoryRow.name, IssueRow.number, IssueRow.title)
        .add_columns(ChoiceRow.actor, ChoiceRow.chosen_at, ChoiceRow.draft, ChoiceRow.text)
        .select_from(ChoiceRow)
        .join(IssueRow)
        .join(RepositoryRow)
        .where(ChoiceRow.subject == class_id, ChoiceRow.state == "done")
        .where(ChoiceRow.text.is_not(None), *scope.repositories())
        .where(sa.true() if among is None else RepositoryRow.id.in_(among))
    )
    total = session.scalars(edits.with_only_columns(sa.func.count())).one()
    newest = edits.order_by(ChoiceRow.id.desc())
    return Page([EditedDraft(*row) for row in session.execute(paging.of(newest))], total, paging)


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
    total = session.scalars(commands.with_only_columns(sa.func.count())).one()
    newest = commands.order_by(CommandRow.id.desc())
    return Page([_record(*row) for row in session.execute(paging.of(newest))], total, paging)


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

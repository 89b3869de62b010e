"""Stores what people choose on the dashboard, and writes it to the audit log."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.store.base import now
from edgetriage.store.tables.commands import ChoiceRow, CommandRow
from edgetriage.store.tables.issues import IssueRow

# The audit log has a comment's id for each command, and a choice on the dashboard has none.
NO_COMMENT = 0
DRAFT_ACTIONS = ("post", "reject")
LABEL_ACTIONS = ("label", "unlabel")


def add_choice(
    session: Session, issue_id: int, actor: str, action: str, argument: str = "", **more: object
) -> ChoiceRow:
    choice = ChoiceRow(
        issue_id=issue_id, actor=actor, action=action, argument=argument, chosen_at=now(), **more
    )
    session.add(choice)
    session.flush()
    return choice


def choices_of(session: Session, issue_ids: Collection[int]) -> Sequence[ChoiceRow]:
    """The choices that have not been taken back, oldest first."""
    of_issues = sa.select(ChoiceRow).where(ChoiceRow.issue_id.in_(issue_ids))
    standing = of_issues.where(ChoiceRow.state != "undone")
    return session.scalars(standing.order_by(ChoiceRow.id)).all()


def waiting(choices: Sequence[ChoiceRow], *actions: str) -> list[ChoiceRow]:
    """The choices of those kinds that the issue's job is to carry out."""
    return [
        choice
        for choice in choices
        if choice.action in actions and choice.state == "queued" and choice.undone_by is None
    ]


def finish_choice(session: Session, choice: ChoiceRow, command: str, **effect: object) -> ChoiceRow:
    """Records a choice as carried out, with what it takes to undo it, and returns its row."""
    row = session.get_one(ChoiceRow, choice.id)
    row.state, row.effect = "done", row.effect | effect
    if command:
        log_choice(session, row.issue_id, row.actor, command)
    return row


def refuse_choice(session: Session, choice: ChoiceRow, refusal: str) -> None:
    """Records why a choice was not carried out. The inbox shows that until someone has seen it."""
    row = session.get_one(ChoiceRow, choice.id)
    row.state, row.refusal, row.draft, row.text = "refused", refusal, None, None
    log_choice(session, row.issue_id, row.actor, row.command, refusal)


def finish_undoing(session: Session, choice: ChoiceRow, refusal: str = "") -> None:
    row = session.get_one(ChoiceRow, choice.id)
    actor = row.undone_by or ""
    if refusal:
        row.undone_by = None
        refuse_choice(
            session, add_choice(session, row.issue_id, actor, "undo", row.action), refusal
        )
        return
    row.state, row.draft, row.text = "undone", None, None
    if row.part_of is None:
        log_choice(session, row.issue_id, actor, f"undo {row.command}")


def log_choice(
    session: Session, issue_id: int, actor: str, command: str, refusal: str = ""
) -> None:
    issue = session.get_one(IssueRow, issue_id)
    session.add(
        CommandRow(
            repository_id=issue.repository_id,
            issue_id=issue.id,
            issue_number=issue.number,
            comment_id=NO_COMMENT,
            key=f"dashboard:{command}:{now().isoformat()}",
            actor=actor,
            command=command,
            outcome="declined" if refusal else "done",
            reason=refusal,
            ran_at=now(),
        )
    )

"""What a signed-in person can decide about an issue, and what came of earlier choices."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from edgetriage.service.issues.choices import REJECTION_REASONS
from edgetriage.store.base import now
from edgetriage.store.tables.commands import ChoiceRow
from edgetriage.store.tables.issues import ConversationRow

ChoiceState = Literal["queued", "done", "refused", "undoing", "gone"]

_RECENT = timedelta(hours=1)


@dataclass(frozen=True)
class DraftAnswer:
    subject: str
    text: str
    """In Markdown."""
    digest: str
    """Names this very answer to this very report, so that a later change outdates a click."""
    reason: str
    """Why it was not posted."""


@dataclass(frozen=True)
class Choice:
    id: int
    action: str
    argument: str
    """A label, or the action that could not be undone."""
    actor: str
    chosen_at: datetime
    state: ChoiceState
    """`gone` is a Post whose comment has since been deleted, hidden or withdrawn."""
    is_edited: bool
    reason: str | None
    """Why the draft was rejected, or why the choice was refused."""
    comment_id: int | None
    is_recent: bool


def draft_of(conversation: ConversationRow | None) -> DraftAnswer | None:
    if conversation is None or not (conversation.draft and conversation.draft_digest):
        return None
    return DraftAnswer(
        conversation.draft_subject or "",
        conversation.draft,
        conversation.draft_digest,
        conversation.silence or "",
    )


def shown_choices(
    rows: Sequence[ChoiceRow], standing_answers: Collection[int | None], *, is_done: bool
) -> list[Choice]:
    """Leaves out a Done that no longer holds, and the label that went with one if all went well."""
    dones = [row.id for row in rows if row.action == "done"]
    outdated = dones[:-1] if is_done else dones
    return [
        Choice(
            id=row.id,
            action=row.action,
            argument=row.effect.get("changed") or row.argument,
            actor=row.actor,
            chosen_at=row.chosen_at,
            state=_state(row, standing_answers),
            is_edited=row.text is not None,
            reason=row.refusal or REJECTION_REASONS.get(row.reason or ""),
            comment_id=row.effect.get("comment"),
            is_recent=row.chosen_at > now() - _RECENT,
        )
        for row in rows
        if row.id not in outdated and (row.part_of is None or row.state == "refused")
    ]


def _state(row: ChoiceRow, standing_answers: Collection[int | None]) -> ChoiceState:
    if row.state == "refused":
        return "refused"
    if row.undone_by is not None:
        return "undoing"
    if row.state == "queued":
        return "queued"
    is_gone = row.action == "post" and row.effect["comment"] not in standing_answers
    return "gone" if is_gone else "done"

"""Takes what a signed-in person chooses on the dashboard.

What concerns only the store is done at once. The issue's job carries out the rest, so that it is
in order with all else that happens to the issue.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy.orm import Session

from edgetriage.comment.marker import LONGEST_MARKER
from edgetriage.errors import InputError
from edgetriage.issue.edited import carried_over
from edgetriage.limits import COMMENT_CHARACTERS
from edgetriage.report.digest import digest_of
from edgetriage.service.context import Service
from edgetriage.store.base import now
from edgetriage.store.choices import (
    DRAFT_ACTIONS,
    LABEL_ACTIONS,
    add_choice,
    choices_of,
    finish_choice,
    finish_undoing,
    log_choice,
    waiting,
)
from edgetriage.store.queries.inbox import label_for_done
from edgetriage.store.tables.commands import ChoiceRow
from edgetriage.store.tables.issues import ConversationRow, IssueRow, PostRow, RepositoryRow
from edgetriage.store.unseen import mark_seen, restore_unseen, unseen_posts

OUTDATED = "The thread has changed since that draft was shown, or it has been decided."
REJECTION_REASONS = {
    "cause": "Wrong cause",
    "advice": "Advice does not fit",
    "bug": "The project's own bug",
    "needless": "Not needed",
}

_LONGEST_TEXT = COMMENT_CHARACTERS - LONGEST_MARKER
_LONGEST_LABEL = 50


@dataclass(frozen=True)
class Chooser:
    """One person's choices on one issue, within one transaction. A refusal is an `InputError`."""

    service: Service
    session: Session
    issue: IssueRow
    actor: str

    def post(self, digest: str, edit: str | None = None) -> None:
        """Posts the draft with that digest, which is the one that the person saw, or their edit."""
        if edit is not None and not edit:
            raise InputError("The comment is empty. To post nothing, reject the draft.")
        if edit and len(edit) > _LONGEST_TEXT:
            raise InputError(f"A comment can have at most {_LONGEST_TEXT:,} characters.")
        self._decide("post", digest, edit, None)

    def reject(self, digest: str, reason: str | None = None) -> None:
        if reason and reason not in REJECTION_REASONS:
            raise InputError(f"The reason must be one of {', '.join(REJECTION_REASONS)}.")
        self._decide("reject", digest, None, reason)

    def keep_edit(self, edit: str, of_draft: str) -> None:
        """Keeps an edit that could not be posted, so that the person need not type it again."""
        if conversation := self.session.get(ConversationRow, self.issue.id):
            conversation.unsent_edit = carried_over(edit, of_draft, conversation.draft or "")

    def label(self, name: str) -> None:
        """Applies a label. One that was not suggested replaces those that were."""
        if not 0 < len(name) <= _LONGEST_LABEL:
            raise InputError(f"A label has from 1 to {_LONGEST_LABEL} characters.")
        if any(choice.argument == name for choice in waiting(self._choices(), "label")):
            return
        self._forget_refusals(LABEL_ACTIONS)
        self._queue("label", name)

    def dismiss(self, name: str) -> None:
        """Stops suggesting a label for this issue. GitHub is not told."""
        if name not in open_suggestions(self.issue):
            raise InputError("That label is no longer suggested.")
        self.issue.dismissed_labels = [*self.issue.dismissed_labels, name]
        choice = self._add("dismiss", name)
        finish_choice(self.session, choice, choice.command)

    def done(self, seen: str | None) -> None:
        """Takes the issue off the inbox, if `seen` is still its `seen_digest` or is not given."""
        issue, session = self.issue, self.session
        if seen and seen != seen_digest(issue, unseen_posts(session, [issue.id]), self._choices()):
            raise InputError("Something has happened on this issue since the page was loaded.")
        self._forget_refusals((*DRAFT_ACTIONS, *LABEL_ACTIONS, "undo"))
        choice = self._add("done")
        was_done = issue.done_at is not None
        finish_choice(session, choice, "done", was_done=was_done, unseen=mark_seen(session, issue))
        issue.done_at = now()
        self._drop_edit()
        if why_not_writable(self.service, self._repository):
            return
        if label := label_for_done(session, issue, self.service.settings):
            self._queue(
                "label" if label.means_triaged else "unlabel", label.name, part_of=choice.id
            )

    def undo(self, choice_id: str) -> None:
        """Takes a choice back with all that came of it, or puts the notice of a refusal away."""
        choices = self._choices()
        choice = next((one for one in choices if str(one.id) == choice_id), None)
        if choice is None:
            raise InputError("That has already been undone.")
        if choice.state == "refused":
            choice.state = "undone"
            return
        for part in (one for one in choices if choice.id in (one.id, one.part_of)):
            self._undo(part)

    def undo_done(self) -> None:
        """Undoes the last Done, also one from a release that kept no choices."""
        if dones := [choice for choice in self._choices() if choice.action == "done"]:
            self.undo(str(dones[-1].id))
        else:
            self.issue.done_at = None
            log_choice(self.session, self.issue.id, self.actor, "undo done")

    def _undo(self, choice: ChoiceRow) -> None:
        issue = self.issue
        choice.undone_by = choice.undone_by or self.actor
        if choice.action == "done":
            restore_unseen(self.session, issue, choice.effect["unseen"])
            issue.done_at = issue.done_at if choice.effect["was_done"] else None
        elif choice.action == "dismiss":
            issue.dismissed_labels = [n for n in issue.dismissed_labels if n != choice.argument]
        elif choice.state != "refused":
            self._start_job()
            return
        finish_undoing(self.session, choice)

    def _decide(
        self, action: Literal["post", "reject"], digest: str, edit: str | None, reason: str | None
    ) -> None:
        conversation = self.session.get(ConversationRow, self.issue.id, with_for_update=True)
        if conversation is None or conversation.draft_digest != digest:
            raise InputError(OUTDATED)
        edit = None if edit == conversation.draft else edit
        for other in waiting(self._choices(), *DRAFT_ACTIONS):
            if (other.action, other.argument, other.text) == (action, digest, edit):
                return  # a second click
            if other.argument == digest:
                raise InputError("Somebody has just decided on that draft.")
        self._forget_refusals(DRAFT_ACTIONS)
        self._queue(
            action,
            digest,
            subject=conversation.draft_subject,
            draft=conversation.draft,
            text=edit,
            reason=reason,
            effect={"answers_before": list(conversation.answers)},
        )
        conversation.unsent_edit = edit

    def _drop_edit(self) -> None:
        conversation = self.session.get(ConversationRow, self.issue.id)
        if conversation and not conversation.draft:
            conversation.unsent_edit = None

    def _forget_refusals(self, actions: Sequence[str]) -> None:
        for choice in self._choices():
            if choice.state == "refused" and choice.action in actions:
                choice.state = "undone"

    def _queue(self, action: str, argument: str, **more: object) -> None:
        self._start_job()
        self._add(action, argument, **more)

    def _start_job(self) -> None:
        if refusal := why_not_writable(self.service, self._repository):
            raise InputError(refusal)
        github_id = self._repository.github_id or 0
        self.service.jobs.enqueue_issue(self.session, github_id, self.issue.number)

    def _add(self, action: str, argument: str = "", **more: object) -> ChoiceRow:
        return add_choice(self.session, self.issue.id, self.actor, action, argument, **more)

    def _choices(self) -> Sequence[ChoiceRow]:
        return choices_of(self.session, [self.issue.id])

    @property
    def _repository(self) -> RepositoryRow:
        return self.session.get_one(RepositoryRow, self.issue.repository_id)


def open_suggestions(issue: IssueRow) -> list[str]:
    """The suggested labels that the issue does not have, and that nobody has dismissed."""
    settled = {name.casefold() for name in (*issue.labels, *issue.dismissed_labels)}
    return [name for name in issue.suggested_labels if name.casefold() not in settled]


def seen_digest(issue: IssueRow, unseen: Iterable[PostRow], choices: Iterable[ChoiceRow]) -> str:
    """Names all that Done puts away, so that it cannot put away what its page did not show."""
    refused = [choice.id for choice in choices if choice.state == "refused"]
    return digest_of([post.text for post in unseen], str(issue.reopened_at), refused)


def why_not_writable(service: Service, repository: RepositoryRow) -> str | None:
    if service.settings.for_repository(*repository.names).mode == "shadow":
        return "This repository is in shadow mode, so nothing is written to GitHub."
    is_followed = repository.github_id and service.settings.allows(*repository.names)
    return (
        None if is_followed and service.client else "The service does not follow this repository."
    )

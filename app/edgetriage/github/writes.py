"""The writes that the bot can make, and how each is sent to GitHub."""

from contextlib import suppress
from dataclasses import dataclass

from edgetriage.github.errors import Gone, Transient
from edgetriage.github.issues import Issues
from edgetriage.github.values import Reaction
from edgetriage.report.issue import Issue, IssueComment


@dataclass(frozen=True)
class Create:
    body: str


@dataclass(frozen=True)
class Edit:
    comment_id: int
    body: str


@dataclass(frozen=True)
class Delete:
    comment_id: int


@dataclass(frozen=True)
class AddLabels:
    names: tuple[str, ...]


@dataclass(frozen=True)
class AddExistingLabel:
    """Adds the first of these labels that the repository has."""

    names: tuple[str, ...]
    again: bool = False
    """Whether to add it even if it was taken off this issue before."""


@dataclass(frozen=True)
class RemoveOwnLabels:
    """Removes those of the labels that the bot added, and leaves those that a person did."""

    names: tuple[str, ...]


Write = Create | Edit | Delete | AddLabels | AddExistingLabel | RemoveOwnLabels


def send_write(api: Issues, issue: Issue, write: Write) -> IssueComment | None:
    """Makes one write, and returns the comment that it created or edited.

    After an error, read the thread and decide again: the failed write may have taken effect.
    """
    match write:
        case Create(body):
            return api.create_comment(issue, body)
        case Edit(comment_id, body):
            try:
                return api.edit_comment(issue, comment_id, body)
            except Gone as error:
                raise Transient("our comment was deleted while we read the thread") from error
        case Delete(comment_id):
            api.delete_comment(issue, comment_id)
        case AddLabels(names):
            api.add_labels(issue, names)
        case AddExistingLabel(choices, again):
            api.add_existing_label(issue, choices, again=again)
        case RemoveOwnLabels(names):
            api.remove_own_labels(issue, names)
    return None


def send_reaction(api: Issues, issue: Issue, comment_id: int, reaction: Reaction) -> None:
    with suppress(Gone):  # The command's comment was deleted.
        api.react(issue, comment_id, reaction)

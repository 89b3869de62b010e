"""The writes that the bot can make, and how each is sent to GitHub."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from edgetriage.github.errors import GitHubError, Gone, Locked, Refused, Transient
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


CommentWrite = Create | Edit | Delete
LabelWrite = AddLabels | AddExistingLabel | RemoveOwnLabels
Write = CommentWrite | LabelWrite


def send_writes(
    api: Issues,
    issue: Issue,
    writes: Iterable[Write],
    wait_for_a_turn: Callable[[], None],
    on_comment: Callable[[Write, IssueComment], None],
) -> list[tuple[Write, GitHubError]]:
    """Makes the writes, and returns those of labels that failed, each with its error.

    A label never holds up a comment: one that fails is tried once more at the end. After an error,
    read the thread and decide again, because the failed write may have taken effect.
    """
    failed: list[LabelWrite] = []
    for write in writes:
        wait_for_a_turn()
        if isinstance(write, LabelWrite):
            failed += [write] if _send_labels(api, issue, write) else []
        elif comment := _send_comment(api, issue, write):
            on_comment(write, comment)
    left_out: list[tuple[Write, GitHubError]] = []
    for labels in failed:
        wait_for_a_turn()
        if error := _send_labels(api, issue, labels):
            left_out.append((labels, error))
    return left_out


def _send_comment(api: Issues, issue: Issue, write: CommentWrite) -> IssueComment | None:
    try:
        match write:
            case Create(body):
                return api.create_comment(issue, body)
            case Edit(comment_id, body):
                return api.edit_comment(issue, comment_id, body)
            case Delete(comment_id):
                api.delete_comment(issue, comment_id)
    except Gone as error:
        if isinstance(write, Edit):
            raise Transient("our comment was deleted while we read the thread") from error
        raise
    except Refused as error:
        # Only the refusal of a new comment is known to name the lock.
        if api.without_comments(issue.repository, issue.number).locked:
            raise Locked("the issue was locked while we read the thread", error.status) from error
        raise
    return None


def _send_labels(api: Issues, issue: Issue, write: LabelWrite) -> GitHubError | None:
    try:
        match write:
            case AddLabels(names):
                api.add_labels(issue, names)
            case AddExistingLabel(choices, again):
                api.add_existing_label(issue, choices, again=again)
            case RemoveOwnLabels(names):
                api.remove_own_labels(issue, names)
    except (Gone, Refused, Transient) as error:
        return error
    return None


def send_reaction(api: Issues, issue: Issue, comment_id: int, reaction: Reaction) -> None:
    with suppress(Gone):  # The command's comment was deleted.
        api.react(issue, comment_id, reaction)

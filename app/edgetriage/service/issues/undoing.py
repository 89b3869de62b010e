"""Takes back the choices that people have undone, before the issue's job decides anything."""

from edgetriage.github.errors import Locked, Refused
from edgetriage.issue.facts import IssueFacts
from edgetriage.service.issues.chosen_drafts import undo_post, undo_rejection
from edgetriage.service.issues.chosen_labels import undo_label
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.choices import choices_of, finish_undoing


def undo_choices(context: IssueJobContext, facts: IssueFacts) -> bool:
    """Returns whether there were any, in which case the thread must be read again."""
    with context.job.service.database.read() as session:
        choices = choices_of(session, [context.issue_id])
    undone = [one for one in choices if one.undone_by is not None and one.state != "refused"]
    for choice in reversed(undone):
        try:
            if context.in_shadow:
                raise Refused("The repository is in shadow mode")
            if choice.action == "post":
                undo_post(context, choice, facts)
            elif choice.action == "reject":
                undo_rejection(context, choice)
            else:
                undo_label(context, choice)
        except (Refused, Locked) as error:
            with context.job.write() as session:
                finish_undoing(session, choice, f"{error}.")
    return bool(undone)

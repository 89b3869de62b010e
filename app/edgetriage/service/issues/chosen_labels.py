"""Sets the labels that people have chosen on the dashboard, and takes those changes back."""

from collections.abc import Sequence

from edgetriage.github.errors import Refused
from edgetriage.issue.decide import Decision
from edgetriage.service.issues.choices import open_suggestions
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.choices import (
    LABEL_ACTIONS,
    finish_choice,
    finish_undoing,
    refuse_choice,
    waiting,
)
from edgetriage.store.tables.commands import ChoiceRow
from edgetriage.store.tables.issues import IssueRow


def set_labels(context: IssueJobContext, choices: Sequence[ChoiceRow], decision: Decision) -> None:
    areas = decision.triage.diagnosis.routing.areas
    for choice in waiting(choices, *LABEL_ACTIONS):
        # The repository may know the area under another of its names.
        names = next((a.labels for a in areas if choice.argument in a.labels), (choice.argument,))
        try:
            changed = _change(context, choice.action, names)
        except Refused as error:
            with context.job.write() as session:
                refuse_choice(session, choice, f"{error}.")
            continue
        with context.job.write() as session:
            issue = session.get_one(IssueRow, context.issue_id)
            is_another = choice.part_of is None and choice.argument not in issue.suggested_labels
            replaced = open_suggestions(issue) if is_another else []
            issue.dismissed_labels = [*issue.dismissed_labels, *replaced]
            _store(issue, changed, is_on=choice.action == "label")
            command = f"{choice.action} {changed}" if changed else ""
            finish_choice(session, choice, command, changed=changed, replaced=replaced)


def undo_label(context: IssueJobContext, choice: ChoiceRow) -> None:
    """Reverses only what the choice changed, and removes no label that a person has put on."""
    changed, reverted = choice.effect.get("changed"), None
    if changed and choice.action == "label":
        context.limiter.before_write()
        reverted = next(iter(context.api.remove_own_labels(context.issue, [changed])), None)
    elif changed:
        reverted = _change(context, "label", [changed])
    with context.job.write() as session:
        issue = session.get_one(IssueRow, context.issue_id)
        _store(issue, reverted, is_on=choice.action != "label")
        replaced = choice.effect.get("replaced", ())
        issue.dismissed_labels = [name for name in issue.dismissed_labels if name not in replaced]
        finish_undoing(session, choice)


def _change(context: IssueJobContext, action: str, names: Sequence[str]) -> str | None:
    """Adds or removes a label, and returns its name. None if it already was as wanted."""
    if context.in_shadow:
        raise Refused("The repository is in shadow mode")
    wanted = {name.casefold() for name in names}
    present = next((name for name in context.issue.labels if name.casefold() in wanted), None)
    if bool(present) == (action == "label"):
        return None
    context.limiter.before_write()
    if present:
        return context.api.remove_label(context.issue, present)
    if added := context.api.add_existing_label(context.issue, names, again=True):
        return added
    raise Refused("The repository has no such label")


def _store(issue: IssueRow, changed: str | None, *, is_on: bool) -> None:
    others = [label for label in issue.labels if label != changed]
    issue.labels = [*others, changed] if changed and is_on else others

"""`/triage class ID`."""

from dataclasses import replace

from edgetriage.comment.quoting import code_span
from edgetriage.issue.commands.classes import found_by_the_bot, known_class
from edgetriage.issue.commands.values import (
    Command,
    CommandRequest,
    Declined,
    Effect,
    Role,
    Verdict,
)
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides


def set_class(
    request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts
) -> IssueOverrides:
    if not request.argument:
        raise Declined(
            "Name the class: `/triage class ID`. `edgetriage knowledge list` shows them."
        )
    class_id = known_class(request.argument, facts)
    if class_id in facts.repo_settings.switched_off:
        raise Declined(f"{code_span(class_id)} is switched off for this repository.")
    return replace(
        overrides,
        set_class=class_id,
        set_in_comment=request.comment.id,
        withdrawn=overrides.withdrawn - {class_id},
    )


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    after = set_class(request, overrides, facts)
    class_id, found = known_class(request.argument, facts), found_by_the_bot(facts)
    verdicts = [Verdict(class_id, "confirmed" if class_id in found else "missed")]
    shown = [finding.id for finding in facts.diagnosis(overrides).counted if not finding.superseded]
    # To pick one of several findings does not say that the others are wrong.
    replaced = [] if class_id in shown else shown[:1]
    verdicts += [Verdict(other, "withdrawn" if other in found else None) for other in replaced]
    after = replace(after, withdrawn=after.withdrawn | set(replaced), asked=True)
    return Effect(after, verdicts=tuple(verdicts))


COMMAND = Command(
    "class",
    "Sets or confirms the class, and shows its advice.",
    Role.TRIAGE,
    act,
    argument="ID",
    replay=set_class,
)

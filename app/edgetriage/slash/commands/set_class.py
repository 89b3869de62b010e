"""`/triage class ID`."""

from dataclasses import replace

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.quoting import code_span
from edgetriage.slash.classes import found_by_the_bot, known_class
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Declined, Effect, Role, Verdict


def set_class(
    request: CommandRequest, overrides: IssueOverrides, context: CommandContext
) -> IssueOverrides:
    if not request.argument:
        raise Declined(
            "Name the class: `/triage class ID`. `edgetriage knowledge list` shows them."
        )
    repo_settings = known_class(request.argument, context)
    if repo_settings in context.repo_settings.switched_off:
        raise Declined(f"{code_span(repo_settings)} is switched off for this repository.")
    return replace(
        overrides,
        set_class=repo_settings,
        set_in_comment=request.comment.id,
        withdrawn=overrides.withdrawn - {repo_settings},
    )


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    after = set_class(request, overrides, context)
    repo_settings, found = known_class(request.argument, context), found_by_the_bot(context)
    verdicts = [Verdict(repo_settings, "confirmed" if repo_settings in found else "missed")]
    current = context.triage(overrides).diagnosis
    shown = [one.id for one in (*current.findings, *current.silent) if not one.superseded]
    # To pick one of several findings does not say that the others are wrong.
    replaced = [] if repo_settings in shown else shown[:1]
    verdicts += [Verdict(one, "withdrawn" if one in found else None) for one in replaced]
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

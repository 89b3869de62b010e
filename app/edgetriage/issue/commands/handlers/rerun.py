"""`/triage rerun [VERSION]`."""

from dataclasses import replace

from edgetriage.comment.quoting import code_span
from edgetriage.issue.answer import NOTE
from edgetriage.issue.commands.values import Command, CommandRequest, Declined, Effect, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides
from edgetriage.knowledge.templating import as_version


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    if facts.repo_settings.rerun == "off":
        raise Declined("Re-runs are switched off for this repository.")
    pack = facts.knowledge.packs[facts.diagnosis(overrides).pack]
    if not pack.settings.reruns:
        raise Declined(f"Re-runs do not apply to reports about {code_span(pack.settings.title)}.")
    if request.argument and as_version(request.argument) is None:
        raise Declined(
            f"{code_span(request.argument)} is not a release number such as `1.0.1`. "
            "A nightly or a linked build need not be named: every one that is installed is tried."
        )
    # An earlier result that was called wrong must not keep this one out of the thread.
    return Effect(replace(overrides, withdrawn=overrides.withdrawn - {NOTE}), wants_rerun=True)


COMMAND = Command(
    "rerun",
    "Runs the reporter's script in a sandbox, and adds the result to the diagnosis.",
    Role.WRITE,
    act,
    argument="[VERSION]",
    needs_service=True,
)

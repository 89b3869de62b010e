"""Runs an issue's new slash-commands. All that comes of them is stored in one transaction."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.quoting import code_span
from edgetriage.service.issues.command_deliveries import pending_commands
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.issues.responses import pending_responses, queue_responses, replies_in
from edgetriage.service.reruns.requests import start_on_command
from edgetriage.service.reruns.stored_script import stored_script
from edgetriage.slash.act import run_commands
from edgetriage.slash.context import CommandContext
from edgetriage.slash.replay import replay
from edgetriage.slash.respond import respond
from edgetriage.slash.values import CommandResult
from edgetriage.store.base import now
from edgetriage.store.conversations import save_overrides
from edgetriage.store.tables.commands import CommandRow, VerdictRow
from edgetriage.store.verdicts import review_class


def run_pending_commands(
    context: IssueJobContext, command_context: CommandContext
) -> IssueOverrides:
    """Returns the controls as they stand afterwards."""
    overrides, due = context.stored_state.overrides, pending_commands(context)
    if not (due.new or due.old):
        return overrides
    if due.old:
        overrides = replay(due.old, overrides, command_context)
    overrides, results = run_commands(due.new, overrides, command_context)
    script = stored_script(context) if any(one.effect.wants_rerun for one in results) else None
    with context.job.write() as session:
        save_overrides(session, context.stored_state.issue_id, overrides)
        results = [
            start_on_command(session, context, one, script, due)
            if script and one.effect.wants_rerun
            else _with_verdicts_saved(session, context, one)
            for one in results
        ]
        _audit(
            session,
            context,
            [*(CommandResult(request, "replayed") for request in due.old), *results],
        )
        queue_responses(
            session,
            context,
            respond(results, command_context, replies_in(pending_responses(session, context))),
        )
    return overrides


def _with_verdicts_saved(
    session: Session, context: IssueJobContext, result: CommandResult
) -> CommandResult:
    notes = [
        f"Maintainers keep withdrawing {code_span(class_id)}, so it no longer comments in this "
        "repository. It is still counted, and `/triage class` still posts it."
        for class_id in _save_verdicts(session, context, result)
    ]
    reply = "\n\n".join([result.effect.reply, *notes]).strip()
    return replace(result, effect=replace(result.effect, reply=reply))


def _save_verdicts(session: Session, context: IssueJobContext, result: CommandResult) -> list[str]:
    """Returns the classes that have gone silent because of them."""
    request, issue_id, silenced = result.request, context.stored_state.issue_id, []
    for one in sorted(result.effect.verdicts, key=lambda verdict: verdict.class_id):
        if one.verdict:
            row = VerdictRow(issue_id=issue_id, class_id=one.class_id, verdict=one.verdict)
            row.actor, row.comment_id, row.given_at = request.actor, request.comment.id, now()
            session.merge(row)
        elif (earlier := session.get(VerdictRow, (issue_id, one.class_id))) and (
            earlier.verdict == "missed"
        ):
            session.delete(earlier)
        else:
            continue
        if review_class(session, context.stored_state.repository_id, one.class_id):
            silenced.append(one.class_id)
    return silenced


def _audit(session: Session, context: IssueJobContext, results: Sequence[CommandResult]) -> None:
    session.add_all(
        CommandRow(
            repository_id=context.stored_state.repository_id,
            issue_id=context.stored_state.issue_id,
            issue_number=context.issue.number,
            comment_id=one.request.comment.id,
            key=one.request.key,
            actor=one.request.actor,
            command=str(one.request.invocation),
            outcome=one.outcome,
            reason=one.reason,
            ran_at=now(),
        )
        for one in results
    )

"""Runs an issue's new slash-commands. All that comes of them is stored in one transaction."""

from dataclasses import replace

from sqlalchemy.orm import Session

from edgetriage.comment.quoting import code_span
from edgetriage.issue.commands.apply import apply_commands
from edgetriage.issue.commands.respond import respond
from edgetriage.issue.commands.values import CommandResult
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueState
from edgetriage.service.issues.command_deliveries import pending_commands
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.issues.similar import with_similar_issues
from edgetriage.service.reruns.requests import start_on_command
from edgetriage.service.reruns.stored_script import stored_script
from edgetriage.store.commands import log_commands, pending_responses, queue_responses
from edgetriage.store.conversations import save_overrides
from edgetriage.store.tables.issues import IssueRow
from edgetriage.store.verdicts import save_verdicts


def run_pending_commands(
    context: IssueJobContext, state: IssueState, facts: IssueFacts
) -> IssueState:
    """Runs the commands that have not run yet, and returns the state that they leave."""
    pending = pending_commands(context, backlog=state.backlog)
    if not (pending.new or pending.old):
        return state
    state, results = apply_commands(state, facts, pending.old, pending.new)
    results = [
        with_similar_issues(context, result, facts.diagnosis(state.overrides))
        if result.effect.wants_similar
        else result
        for result in results
    ]
    wants_rerun = any(result.effect.wants_rerun for result in results)
    script = stored_script(context) if wants_rerun else None
    with context.job.write() as session:
        stored = session.get_one(IssueRow, context.issue_id)
        save_overrides(session, stored.id, state.overrides)
        results = [
            start_on_command(session, context, result, script, pending)
            if script and result.effect.wants_rerun
            else _with_verdicts_saved(session, stored, result)
            for result in results
        ]
        replayed = [CommandResult(request, "replayed") for request in pending.old]
        log_commands(session, stored, [*replayed, *results])
        if not context.in_shadow:
            unposted = pending_responses(session, stored.id).values()
            queue_responses(session, stored.id, respond(results, facts, unposted))
    return state


def _with_verdicts_saved(
    session: Session, stored: IssueRow, result: CommandResult
) -> CommandResult:
    request = result.request
    silenced = save_verdicts(
        session, stored, result.effect.verdicts, request.actor, request.comment.id
    )
    notes = [
        f"Maintainers keep withdrawing {code_span(class_id)}, so it no longer comments in this "
        "repository. It is still counted, and `/triage class` still posts it."
        for class_id in silenced
    ]
    reply = "\n\n".join([result.effect.reply, *notes]).strip()
    return replace(result, effect=replace(result.effect, reply=reply))

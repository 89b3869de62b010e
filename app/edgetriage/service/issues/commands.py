"""Runs an issue's new slash-commands. All that comes of them is stored in one transaction."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy.orm import Session

from edgetriage.comment.overrides import Controls
from edgetriage.comment.quoting import code_span
from edgetriage.service.issues.command_deliveries import commands_due
from edgetriage.service.issues.context import Visit
from edgetriage.service.issues.responses import owe, owed, replies_in
from edgetriage.service.reruns.requests import start_on_command
from edgetriage.service.reruns.stored_script import stored_script
from edgetriage.slash.act import run_commands
from edgetriage.slash.context import Scene
from edgetriage.slash.replay import replay
from edgetriage.slash.respond import respond
from edgetriage.slash.values import Result
from edgetriage.store.base import now
from edgetriage.store.conversations import save_controls
from edgetriage.store.tables.commands import CommandRow, VerdictRow
from edgetriage.store.verdicts import review_class


def obey(visit: Visit, scene: Scene) -> Controls:
    """Returns the controls as they stand afterwards."""
    controls, due = visit.memory.controls, commands_due(visit)
    if not (due.new or due.old):
        return controls
    if due.old:
        controls = replay(due.old, controls, scene)
    controls, results = run_commands(due.new, controls, scene)
    script = stored_script(visit) if any(one.effect.wants_rerun for one in results) else None
    with visit.job.write() as session:
        save_controls(session, visit.memory.issue_id, controls)
        results = [
            start_on_command(session, visit, one, script, due)
            if script and one.effect.wants_rerun
            else _with_verdicts_saved(session, visit, one)
            for one in results
        ]
        _audit(session, visit, [*(Result(request, "replayed") for request in due.old), *results])
        owe(session, visit, respond(results, scene, replies_in(owed(session, visit))))
    return controls


def _with_verdicts_saved(session: Session, visit: Visit, result: Result) -> Result:
    notes = [
        f"Maintainers keep withdrawing {code_span(class_id)}, so it no longer comments in this "
        "repository. It is still counted, and `/triage class` still posts it."
        for class_id in _save_verdicts(session, visit, result)
    ]
    reply = "\n\n".join([result.effect.reply, *notes]).strip()
    return replace(result, effect=replace(result.effect, reply=reply))


def _save_verdicts(session: Session, visit: Visit, result: Result) -> list[str]:
    """Returns the classes that have gone silent because of them."""
    request, issue_id, silenced = result.request, visit.memory.issue_id, []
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
        if review_class(session, visit.memory.repository_id, one.class_id):
            silenced.append(one.class_id)
    return silenced


def _audit(session: Session, visit: Visit, results: Sequence[Result]) -> None:
    session.add_all(
        CommandRow(
            repository_id=visit.memory.repository_id,
            issue_id=visit.memory.issue_id,
            issue_number=visit.issue.number,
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

"""`/triage diagnose`."""

from dataclasses import replace

from edgetriage.comment.overrides import IssueOverrides
from edgetriage.comment.quoting import code_span
from edgetriage.comment.render import render
from edgetriage.comment.topic import topic_of
from edgetriage.slash.context import CommandContext
from edgetriage.slash.values import Command, CommandRequest, Effect, Role


def act(request: CommandRequest, overrides: IssueOverrides, context: CommandContext) -> Effect:
    triage, asked = context.triage(overrides), replace(overrides, asked=True)
    if triage.comment is None:
        packs = [pack.settings.title for pack in context.knowledge.packs.values()]
        reply = render("commands/no_answer.md", diagnosis=triage.diagnosis, packs=packs)
        return Effect(asked, reply)
    subject = topic_of(triage.diagnosis).subject
    # Reply with a link: an edit notifies nobody, and the answer may not change at all.
    for answer in reversed(context.answers):
        if answer.marker.subject == subject:
            link = f"[My answer](#issuecomment-{answer.id}) ({code_span(subject)})"
            return Effect(asked, f"I read the thread again. {link} is up to date.")
    return Effect(asked)


COMMAND = Command(
    "diagnose", "Reads the thread again and answers, or says why it cannot.", Role.TRIAGE, act
)

"""`/triage diagnose`."""

from dataclasses import replace

from edgetriage.comment.quoting import code_span
from edgetriage.comment.render import render
from edgetriage.issue.answers import answer_to
from edgetriage.issue.commands.values import Command, CommandRequest, Effect, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.placement import comment_on_the_same
from edgetriage.issue.policy import reason_against_a_new_comment
from edgetriage.issue.situation import Situation
from edgetriage.issue.state import IssueOverrides


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    diagnosis, asked = facts.diagnosis(overrides), replace(overrides, asked=True)
    situation = Situation(facts.thread, tuple(facts.answers), asked)
    answer = answer_to(diagnosis, facts.knowledge, situation)
    if answer is None or reason_against_a_new_comment(answer, diagnosis, situation):
        packs = [pack.settings.title for pack in facts.knowledge.packs.values()]
        reply = render("commands/no_answer.md", diagnosis=diagnosis, packs=packs)
        return Effect(asked, reply)
    # Reply with a link: an edit notifies nobody, and the answer may not change at all.
    if comment := comment_on_the_same(answer, situation):
        link = f"[My answer](#issuecomment-{comment.id}) ({code_span(answer.subject)})"
        state = "stays as a person has edited it" if comment.is_a_persons else "is up to date"
        return Effect(asked, f"I read the thread again. {link} {state}.")
    return Effect(asked)


COMMAND = Command(
    "diagnose",
    "Reads the thread again and posts its answer or draft, or says why it has none.",
    Role.TRIAGE,
    act,
)

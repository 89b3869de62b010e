"""`/triage ask [TOPIC]`."""

import difflib
from collections.abc import Sequence

from edgetriage.comment.advice import requests_for
from edgetriage.comment.quoting import code_span
from edgetriage.issue.commands.values import Command, CommandRequest, Declined, Effect, Role
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueOverrides
from edgetriage.knowledge.load import shipped_knowledge


def act(request: CommandRequest, overrides: IssueOverrides, facts: IssueFacts) -> Effect:
    diagnosis, topic = facts.diagnosis(overrides), request.argument
    known = facts.knowledge.packs[diagnosis.pack].ask_topics
    usage = code_span(f"/triage ask [{'|'.join(known)}]")
    if topic and known and topic not in known:
        nearest = difflib.get_close_matches(topic, known, n=1, cutoff=0.7)
        advice = f"Did you mean `/triage ask {nearest[0]}`?" if nearest else f"Use {usage}."
        raise Declined(f"I cannot ask for {code_span(topic)}. {advice}")
    topics = [topic] if topic else diagnosis.routing.absent
    if not topics:
        raise Declined(f"The report has an error, a version and code. To ask anyway, use {usage}.")
    if not (texts := requests_for(topics, diagnosis, facts.knowledge)):
        raise Declined(f"The pack {code_span(diagnosis.pack)} has no such request.")
    return Effect(reply="\n\n".join(texts))


def _topic_in(words: Sequence[str]) -> str:
    usual = {topic for pack in shipped_knowledge().packs.values() for topic in pack.ask_topics}
    return next((word for word in words if word in usual), words[0])


COMMAND = Command(
    "ask",
    "Asks the reporter for what is missing, with the commands for their platform.",
    Role.TRIAGE,
    act,
    argument="[TOPIC]",
    argument_in=_topic_in,
)

"""Asks once for the log or the version that a bug report lacks, if nothing else has grounds.

It is a checklist, so it exists only where the maintainers have chosen it in their settings.
"""

from edgetriage.comment.advice import requests_for
from edgetriage.comment.render import render
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.answer import Answer
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge

ASK_FOR_MISSING = "ask:missing"


def answer(diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation) -> Answer | None:
    has_spoken = any(ours.marker.subject != ASK_FOR_MISSING for ours in situation.answers)
    if not situation.ask_for_missing or has_spoken or diagnosis.silent:
        return None
    # Many failures do not need the pack's further topics, so only a maintainer asks for those.
    topics = [topic for topic in diagnosis.routing.missing if topic in ("logs", "versions")]
    if not (texts := requests_for(topics, diagnosis, knowledge)):
        return None
    text = render("commands/missing.md", requests=texts)
    return Answer("question", ASK_FOR_MISSING, "checked", str(text))

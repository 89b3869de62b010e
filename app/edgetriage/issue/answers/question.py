"""Asks for the one thing that the report lacks.

A question has grounds only if the reply would decide between classes that the bot can name. Any
other is a checklist, which people rarely answer.
"""

from edgetriage.comment.render import comment_for
from edgetriage.diagnosis.values import Basis, Diagnosis
from edgetriage.issue.answer import Answer
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge


def answer(diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation) -> Answer | None:
    if not diagnosis.questions:
        return None
    question = diagnosis.questions[0]
    has_grounds = len(question.decides_between) > 1 and not question.doubts
    text = comment_for(diagnosis, knowledge, situation.thread, question=question)
    basis: Basis = "certain" if has_grounds else "likely"
    return Answer("question", question.id, basis, text, question.post, question.doubts)

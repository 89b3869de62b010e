"""Links the earlier issues with the same specific error. That is a fact, and it names no cause."""

from edgetriage.comment.render import comment_for
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.answer import NOTE, Answer
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge


def answer(diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation) -> Answer | None:
    if not diagnosis.earlier:
        return None
    text = comment_for(diagnosis, knowledge, situation.thread)
    return Answer("seen-before", NOTE, "certain", text)

"""Gives the result of a re-run that no known cause accounts for. It says only what happened."""

from edgetriage.comment.render import comment_for
from edgetriage.diagnosis.values import Basis, Diagnosis
from edgetriage.issue.answer import NOTE, Answer
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge

_RAN = ("reproduced", "not-reproduced", "different-failure", "output-mismatch")


def answer(diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation) -> Answer | None:
    if diagnosis.rerun is None:
        return None
    basis: Basis = "proved" if diagnosis.rerun.outcome in _RAN else "certain"
    return Answer("rerun", NOTE, basis, comment_for(diagnosis, knowledge, situation.thread))

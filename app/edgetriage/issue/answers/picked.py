"""Gives the class, docs section or fixed question that the reader chose for an unanswered report.

It has grounds only if the reader is sure, and for a class only if a line of the report fits it.
"""

from dataclasses import replace

from edgetriage.comment.advice import snippet
from edgetriage.comment.marker import ReaderMark
from edgetriage.comment.render import comment_for, render
from edgetriage.diagnosis.diagnose import finding_without_lines
from edgetriage.diagnosis.values import Basis, Diagnosis
from edgetriage.issue.answer import Answer, AnswerKind
from edgetriage.issue.reader_choice import SURE, WORTH_A_LOOK, Pick
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge
from edgetriage.knowledge.question_ids import question_name

PICKED = ReaderMark("picked")


def answer(diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation) -> Answer | None:
    pick = situation.reader_choice
    if not isinstance(pick, Pick) or pick.subject is None or pick.sureness < WORTH_A_LOOK:
        return None
    basis: Basis = "checked" if pick.sureness >= SURE else "likely"
    if pick.subject in knowledge.failures:
        return class_answer(pick.subject, basis, diagnosis, knowledge, situation)
    pack = knowledge.packs[diagnosis.pack]
    question = snippet(f"{question_name(pick.subject)}.md", pack, diagnosis)
    text = render("picked.md", link=pick.link, question=question, reader_role=PICKED.role)
    kind: AnswerKind = "docs" if pick.link else "question"
    return Answer(kind, pick.subject, basis, str(text), reader_mark=PICKED)


def class_answer(
    class_id: str, basis: Basis, diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation
) -> Answer:
    """Words a class that was not stated, with the line that fits it if there is one."""
    lines = tuple(
        hit
        for considered in diagnosis.considered
        if (considered.id, considered.standing) == (class_id, "candidate")
        for hit in considered.evidence
    )
    facts = lines[0].captures if lines else {}
    finding = replace(finding_without_lines(class_id, knowledge), facts=facts, evidence=lines)
    stated = replace(diagnosis, findings=(finding, *diagnosis.findings))
    text = comment_for(stated, knowledge, situation.thread, lead=finding, reader_role=PICKED.role)
    basis = basis if lines else "likely"
    return Answer("diagnosis", class_id, basis, text, finding=finding, reader_mark=PICKED)

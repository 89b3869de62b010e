"""The sources of answers. Each module has one function, `answer`, and says when it has grounds."""

from dataclasses import replace

from edgetriage.comment.quoting import recorded_values
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.issue.answer import Answer
from edgetriage.issue.answers import cause, missing, picked, question, rerun, seen_before
from edgetriage.issue.answers.judged import as_judged
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge

SOURCES = (
    cause.answer,
    question.answer,
    rerun.answer,
    seen_before.answer,
    missing.answer,
    picked.answer,
)


def answer_to(diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation) -> Answer | None:
    """The first answer that there is, among those that rank highest, as the reader judged it."""
    found = []
    for source in SOURCES:
        with recorded_values() as values:
            answer = source(diagnosis, knowledge, situation)
        if answer:
            found.append((replace(answer, quoted=tuple(values)), source))
            if not any(_rank(answer)):  # No later source can outrank it.
                break
    if not found:
        return None
    best, source = min(found, key=lambda pair: _rank(pair[0]))
    bare = (
        source(replace(diagnosis, earlier=()), knowledge, situation) if diagnosis.earlier else best
    )
    best = replace(best, without_links=bare.text if bare else "")
    return as_judged(best, diagnosis, knowledge, situation)


def _rank(answer: Answer) -> tuple[bool, bool, bool]:
    """A cause comes first, even if only likely. Otherwise what has grounds goes before a guess."""
    is_a_guess = answer.kind != "diagnosis" and answer.basis == "likely"
    return answer.is_picked, answer.is_only_counted, is_a_guess

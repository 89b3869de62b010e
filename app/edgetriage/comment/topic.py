"""What an answer is about: a class, a question, or a note."""

from dataclasses import dataclass

from edgetriage.comment.marker import Names, names_in
from edgetriage.diagnosis.values import Diagnosis

# The subject of a comment with neither a cause nor a question, such as a re-run's result.
NOTE = "ask:note"


@dataclass(frozen=True)
class Topic:
    subject: str
    post: int
    """The post in which it first shows."""
    latest_post: int = 0
    names: Names = frozenset()


def topic_of(diagnosis: Diagnosis) -> Topic:
    if diagnosis.findings and not (diagnosis.findings[0].superseded and diagnosis.questions):
        finding = diagnosis.findings[0]
        captured = {name: value for name, value in finding.facts.items() if name in finding.every}
        return Topic(finding.id, finding.first_post, finding.post, names_in(captured))
    if diagnosis.questions:
        return Topic(diagnosis.questions[0].id, diagnosis.questions[0].post)
    return Topic(NOTE, max((problem.post for problem in diagnosis.problems), default=0))


def is_question(subject: str) -> bool:
    return subject.startswith("ask:")

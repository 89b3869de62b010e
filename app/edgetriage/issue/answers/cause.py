"""Names the cause of a known failure, and gives its advice.

The class's failure file says on what evidence it is more than likely. Maintainers can check it,
for this issue or by their verdicts in the repository.
"""

from edgetriage.comment.render import comment_for
from edgetriage.diagnosis.values import Basis, Diagnosis, Finding
from edgetriage.issue.answer import Answer
from edgetriage.issue.situation import Situation
from edgetriage.knowledge.model import Knowledge


def answer(diagnosis: Diagnosis, knowledge: Knowledge, situation: Situation) -> Answer | None:
    finding = diagnosis.lead or next(iter(diagnosis.silent), None)
    if finding is None or _is_outranked_by_the_rerun(finding, diagnosis, knowledge):
        return None
    is_settled = finding.set_by_maintainer or finding.basis == "proved"
    return Answer(
        "diagnosis",
        finding.id,
        _basis(finding, situation),
        comment_for(diagnosis, knowledge, situation.thread, lead=finding),
        finding.names_since,
        frozenset() if is_settled else finding.doubts,
        finding,
    )


def _basis(finding: Finding, situation: Situation) -> Basis:
    if finding.basis == "proved":
        return "proved"
    if finding.set_by_maintainer:
        return "checked"
    if finding.doubts:
        return "likely"
    is_earned = finding.basis == "likely" and finding.id in situation.trusted
    return "checked" if is_earned else finding.basis


def _is_outranked_by_the_rerun(
    finding: Finding, diagnosis: Diagnosis, knowledge: Knowledge
) -> bool:
    """Whether the re-run has found the fault, and the class is only a guess beside that."""
    is_a_guess = finding.basis == "likely" or knowledge.failures[finding.id].is_general
    is_conclusive = diagnosis.rerun is not None and diagnosis.rerun.is_conclusive
    return is_conclusive and is_a_guess and not finding.set_by_maintainer

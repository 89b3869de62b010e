"""The one function from a report to its diagnosis and answer. No network, database or clock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from edgetriage.diagnosis.diagnose import diagnosis_of
from edgetriage.diagnosis.values import ClassOverrides, EarlierIssue
from edgetriage.evidence.gather import gather
from edgetriage.evidence.learned import LearnedFiles
from edgetriage.issue.situation import Situation
from edgetriage.issue.triage import Triage, triage_of
from edgetriage.knowledge.load import shipped_knowledge
from edgetriage.knowledge.model import Knowledge
from edgetriage.report.thread import Attachment, Thread

if TYPE_CHECKING:
    from edgetriage.evidence.rerun import Rerun


def diagnose(
    thread: Thread,
    attachments: Sequence[Attachment | LearnedFiles] = (),
    *,
    knowledge: Knowledge | None = None,
    choices: ClassOverrides | None = None,
    rerun: "Rerun | None" = None,
    earlier: tuple[EarlierIssue, ...] = (),
    trusted: frozenset[str] = frozenset(),
) -> Triage:
    """Diagnoses a thread, by default with the shipped packs, as if it were a new issue."""
    knowledge = knowledge or shipped_knowledge()
    evidence = gather(thread, attachments, rerun.evidence if rerun else "", knowledge.vocabulary)
    diagnosis = diagnosis_of(evidence, knowledge, choices or ClassOverrides(), rerun)
    situation = Situation(thread, trusted=trusted)
    return triage_of(replace(diagnosis, earlier=earlier), knowledge, situation, evidence.excerpts)

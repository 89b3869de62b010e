"""Diagnoses the stored issues with changed knowledge, for comparison. Nothing is written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from edgetriage.config.packs import pack_chooser
from edgetriage.config.settings import Settings
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.knowledge.model import Knowledge
from edgetriage.store.database import Database
from edgetriage.store.diagnoses import all_issue_ids, stored_classes
from edgetriage.store.reports import stored_reports

_BATCH = 50


@dataclass(frozen=True)
class Comparison:
    """An issue's classes in the store, and those that it would have."""

    issue: str
    title: str
    before: tuple[str, ...]
    diagnosis: Diagnosis

    @property
    def after(self) -> tuple[str, ...]:
        return tuple(f.id for f in self.diagnosis.counted)

    def why(self, class_id: str) -> str:
        """Return the line that shows a class, or the reason why it no longer counts."""
        for entry in self.diagnosis.considered:
            if entry.id == class_id:
                shown = class_id in self.after and entry.evidence
                return entry.evidence[0].text if shown else entry.reason
        return "no pattern matches"


def stored_issue_ids(database: Database) -> Sequence[int]:
    with database.read() as session:
        return all_issue_ids(session)


def compare(
    database: Database, settings: Settings, knowledge: Knowledge, issue_ids: Sequence[int]
) -> Iterator[Comparison]:
    knowledge_for = pack_chooser(settings, knowledge)
    for start in range(0, len(issue_ids), _BATCH):
        batch = issue_ids[start : start + _BATCH]
        with database.read() as session:
            reports, stored = stored_reports(session, batch), stored_classes(session, batch)
        for report in reports:
            repo_settings = settings.for_repository(*report.repository_names)
            yield Comparison(
                f"{report.repository}#{report.number}",
                report.thread.title,
                tuple(stored[report.issue_id]),
                report.diagnose(knowledge_for(*report.repository_names), repo_settings).diagnosis,
            )

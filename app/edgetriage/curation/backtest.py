"""Diagnoses the stored issues with changed knowledge, for comparison. Nothing is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import sqlalchemy as sa

from edgetriage.config.settings import Settings
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.knowledge.model import Knowledge
from edgetriage.store.database import Database
from edgetriage.store.reports import stored_reports
from edgetriage.store.tables.findings import FindingRow
from edgetriage.store.tables.issues import IssueRow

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
        return tuple(f.id for f in (*self.diagnosis.findings, *self.diagnosis.silent))

    def why(self, class_id: str) -> str:
        """Return the line that shows a class, or the reason why it no longer counts."""
        for entry in self.diagnosis.considered:
            if entry.id == class_id:
                shown = class_id in self.after and entry.evidence
                return entry.evidence[0].text if shown else entry.reason
        return "no pattern matches"


def stored_issue_ids(database: Database) -> Sequence[int]:
    with database.read() as session:
        return session.scalars(sa.select(IssueRow.id).order_by(IssueRow.id)).all()


def compare(
    database: Database, settings: Settings, knowledge: Knowledge, issue_ids: Sequence[int]
) -> Iterator[Comparison]:
    only = cache(knowledge.only)
    for start in range(0, len(issue_ids), _BATCH):
        batch = issue_ids[start : start + _BATCH]
        stored: dict[int, list[str]] = defaultdict(list)
        findings = sa.select(FindingRow).where(FindingRow.issue_id.in_(batch))
        with database.read() as session:
            reports = stored_reports(session, batch)
            for finding in session.scalars(findings.order_by(FindingRow.position)):
                stored[finding.issue_id].append(finding.class_id)
        for report in reports:
            repo_settings = settings.for_repository(report.repository)
            packs = only(repo_settings.pack_names(report.repository, knowledge.packs))
            yield Comparison(
                f"{report.repository}#{report.number}",
                report.thread.title,
                tuple(stored[report.issue_id]),
                report.diagnose(packs, repo_settings).diagnosis,
            )

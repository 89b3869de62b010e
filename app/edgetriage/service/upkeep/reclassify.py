"""Diagnoses stored issues again after the knowledge has changed. It never speaks to GitHub."""

import logging

from edgetriage.issue.triage import Triage
from edgetriage.service.context import Service
from edgetriage.service.queue.job import Job
from edgetriage.service.queue.kinds import RECLASSIFY
from edgetriage.store.diagnoses import classes_outside, outdated_issues, save_diagnosis
from edgetriage.store.reports import StoredReport, stored_reports
from edgetriage.store.tables.issues import IssueRow

# Between two batches the queue's other jobs get their turn.
_BATCH = 200

log = logging.getLogger(__name__)


def start_if_outdated(service: Service) -> None:
    with service.database.write() as session:
        if outdated_issues(session, service.knowledge.digest, limit=1):
            service.jobs.enqueue(session, RECLASSIFY)
            if missing := classes_outside(session, service.knowledge.failures):
                log.warning(
                    "stored issues will lose the classes %s, which no loaded pack has; "
                    "a start with EDGETRIAGE_KNOWLEDGE_PATH set to their folder brings them back",
                    ", ".join(missing),
                )


def reclassify(job: Job) -> str:
    with job.service.database.read() as session:
        issue_ids = outdated_issues(session, job.service.knowledge.digest, _BATCH)
    for issue_id in issue_ids:
        with job.service.database.read() as session:
            reports = stored_reports(session, [issue_id])
        for report in reports:
            _save(job, report, _diagnose(job.service, report))
    if len(issue_ids) == _BATCH:
        with job.write() as session:
            job.service.jobs.enqueue(session, RECLASSIFY)
    return "reclassified" if issue_ids else "quiet"


def _diagnose(service: Service, report: StoredReport) -> Triage | None:
    repo_settings = service.settings.for_repository(*report.repository_names)
    try:
        return report.diagnose(service.knowledge_for(*report.repository_names), repo_settings)
    except Exception:  # One issue must not hold up all the others.
        log.exception("%s#%s keeps its old diagnosis", report.repository, report.number)
        return None


def _save(job: Job, report: StoredReport, triage: Triage | None) -> None:
    digest = job.service.knowledge.digest
    with job.write() as session:
        issue = session.get(IssueRow, report.issue_id, with_for_update=True)
        # What was edited or erased in the meantime must not come back.
        if issue is None or stored_reports(session, [issue.id]) != [report]:
            return
        if triage:
            before = (issue.outcome, issue.class_id)
            save_diagnosis(session, issue.id, triage, digest)
            if (issue.outcome, issue.class_id) != before:
                issue.would_answer = None  # The next back-fill finds it out again.
        else:
            issue.knowledge_digest = digest

"""The job that runs a script. It reads and writes only the store, and so needs no credentials."""

from dataclasses import replace

from edgetriage.evidence.rerun import Rerun
from edgetriage.sandbox import rerun
from edgetriage.sandbox.runtimes import added
from edgetriage.service.queue.job import Job
from edgetriage.service.reruns.stored_script import script_in, thread_with_scripts
from edgetriage.store.base import now
from edgetriage.store.reports import StoredReport, stored_reports
from edgetriage.store.reruns import reruns_of
from edgetriage.store.tables.reruns import RerunRow

# The outcomes that are posted even when nobody has asked for the re-run.
_CONCLUSIVE = ("reproduced", "not-reproduced", "different-failure", "output-mismatch")


def run_script(job: Job) -> str:
    with job.service.database.read() as session:
        row = session.get(RerunRow, job.arguments["rerun"])
        reports = stored_reports(session, [row.issue_id] if row else [])
    if row is None or row.state != "waiting" or not reports:
        return "ignored"
    is_the_script = script_in(thread_with_scripts(reports[0])).digest == row.script_digest
    result = _run(job, reports[0], row.version) if is_the_script else None
    _finish(job, result)
    return result.outcome if result else "refused"


def _run(job: Job, report: StoredReport, version: str | None) -> Rerun:
    knowledge = job.service.knowledge_for(*report.repository_names)
    repo_settings = job.service.settings.for_repository(*report.repository_names)
    diagnosis = replace(report, rerun=None).diagnose(knowledge, repo_settings).diagnosis
    return rerun(
        thread_with_scripts(report), diagnosis, knowledge, version=version, runtimes=added()
    )


def _finish(job: Job, result: Rerun | None) -> None:
    with job.write() as session:
        row = session.get(RerunRow, job.arguments["rerun"], with_for_update=True)
        # The issue's job has seen the script change in the meantime, or the issue is gone.
        if row is None or row.state != "waiting":
            return
        row.state, row.finished_at = "done" if result else "refused", now()
        row.outcome = result.outcome if result else None
        if result and (row.comment_id is not None or result.outcome in _CONCLUSIVE):
            for earlier in reruns_of(session, row.issue_id):
                earlier.result = None
            row.result = result.to_json()
        repository, number = job.arguments["repository"], job.arguments["number"]
        job.service.jobs.enqueue_issue(session, repository, number, delivery=job.delivery)

"""The job that runs a script. It reads and writes only the store, and so needs no credentials."""

from edgetriage.evidence.rerun import Rerun
from edgetriage.sandbox import rerun
from edgetriage.sandbox.projects import RUNTIME_KINDS
from edgetriage.sandbox.runtimes import added
from edgetriage.service.queue.job import Job
from edgetriage.service.reruns.stored_script import diagnosed, script_in, thread_with_scripts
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
    result = _run(job, reports[0], row)
    _finish(job, result)
    return result.outcome if result else "refused"


def _run(job: Job, report: StoredReport, row: RerunRow) -> Rerun | None:
    """None if the script is no longer the one that was asked for."""
    diagnosis, knowledge = diagnosed(report, job.service)
    thread = thread_with_scripts(report)
    if script_in(thread, knowledge.packs[diagnosis.pack]).digest != row.script_digest:
        return None
    runtimes = added(*RUNTIME_KINDS)
    return rerun(thread, diagnosis, knowledge, version=row.version, runtimes=runtimes)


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

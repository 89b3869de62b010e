"""Runs the stored scripts of open issues on another release. It writes only to the store."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from edgetriage.config.settings import Settings
from edgetriage.evidence.rerun import Run
from edgetriage.knowledge.model import Knowledge
from edgetriage.sandbox.rerunner import rerun_on
from edgetriage.sandbox.runtimes import Runtime
from edgetriage.service.reruns.stored_script import thread_with_scripts
from edgetriage.store.database import Database
from edgetriage.store.reports import StoredReport, stored_reports
from edgetriage.store.reruns import LOWERED, save_recheck


def recheck(
    database: Database,
    settings: Settings,
    knowledge: Knowledge,
    runtime: Runtime,
    issue_ids: Sequence[int],
) -> Iterator[tuple[StoredReport, Run | None, str]]:
    """Yields each issue with its run and outcome. There is no run if the script lacks something."""
    for issue_id in issue_ids:
        with database.read() as session:
            reports = stored_reports(session, [issue_id])
        for report in (report for report in reports if report.rerun):
            repo_settings = settings.for_repository(*report.repository_names)
            diagnosis = replace(report, rerun=None).diagnose(knowledge, repo_settings).diagnosis
            run = rerun_on(runtime, thread_with_scripts(report), diagnosis, knowledge)
            outcome: str = run.outcome if run else ""
            earlier = report.rerun.runs if report.rerun else ()
            if run and run.lowered_only and any(one.stage == "lower" for one in earlier):
                outcome = LOWERED
            # A build changes under its name, so its result is not kept.
            if run and run.outcome != "unavailable" and not runtime.build:
                with database.write() as session:
                    save_recheck(session, issue_id, runtime.release, outcome)
            yield report, run, outcome

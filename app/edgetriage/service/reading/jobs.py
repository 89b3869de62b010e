"""The jobs that speak to the reader. Each ends by queueing the jobs of the issues that waited.

They import the reader only once it is known to be set: a job can outlive the setting.
"""

import logging
from dataclasses import asdict
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.errors import ExternalError
from edgetriage.service.context import Service
from edgetriage.service.queue.job import Job, Postponed
from edgetriage.service.queue.kinds import EXAM, ISSUE, READ
from edgetriage.store.base import now
from edgetriage.store.reader_calls import finish_without_reply, take_a_call
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.store.tables.reader import ReaderCallRow, ReaderExamRow

_CALLS = sa.select(ReaderCallRow, RepositoryRow, IssueRow.number).select_from(
    sa.join(ReaderCallRow, IssueRow).join(RepositoryRow)
)
_SWITCHED_OFF = "it has been switched off"

log = logging.getLogger(__name__)


def read_issue(job: Job) -> str:
    """Makes the issue's waiting call, once. Whatever becomes of it, the issue then goes on."""
    github_id, number = job.arguments["repository"], job.arguments["number"]
    unfinished = _CALLS.where(
        RepositoryRow.github_id == github_id,
        IssueRow.number == number,
        ReaderCallRow.state != "done",
    ).with_for_update(of=ReaderCallRow)
    due = None
    with job.write() as session:
        calls = session.execute(unfinished).all()
        for row, repository, _ in calls:
            if fault := _reason_not_to_call(job.service, session, row, repository):
                finish_without_reply(row, fault)
            else:
                due = (row.issue_id, row.digest), row.prompt or {}
                row.state, row.prompt = "calling", None
        if calls and not due:
            job.service.jobs.enqueue_issue(session, github_id, number)
    return _call(job, *due) if due else "quiet"


def _reason_not_to_call(
    service: Service, session: Session, row: ReaderCallRow, repository: RepositoryRow
) -> str | None:
    settings = service.settings
    repo_settings = settings.for_repository(*repository.names)
    if row.state == "calling":
        return "the worker stopped during the call"
    if not settings.reader_url:
        return _SWITCHED_OFF
    is_late = now() - row.asked_at > timedelta(seconds=settings.reader_timeout)
    if not repo_settings.allows_the_reader(is_private=repository.private):
        if not (repository.is_confirmed or is_late):
            raise Postponed(1, "GitHub has not yet said whether the repository is public")
        return "the repository's settings do not allow it"
    if row.holds_a_post and is_late:
        return "it was busy for too long"
    if not take_a_call(session, settings.reader_calls_per_day):
        return "it had had that day's calls"
    return None


def _call(job: Job, key: tuple[int, str], prompt: dict[str, Any]) -> str:
    from edgetriage.reader.endpoint import endpoint_of
    from edgetriage.reader.prompt import Prompt

    result = endpoint_of(job.service.settings).call(Prompt(**prompt))
    if result.fault:
        log.warning("the reader gave no reply: %s", result.fault)
    with job.write() as session:
        if row := session.get(ReaderCallRow, key):
            row.state, row.fault = "done", result.fault
            row.reply = dict(result.reply) if result.reply else None
            row.tokens_in, row.tokens_out = result.tokens_in, result.tokens_out
            address = job.arguments["repository"], job.arguments["number"]
            job.service.jobs.enqueue_issue(session, *address)
    return "unanswered" if result.fault else "read"


def start_exam_if_set(service: Service) -> None:
    if service.settings.reader_url:
        with service.database.write() as session:
            service.jobs.enqueue(session, EXAM)


def examine(job: Job) -> str:
    """Has the model sit its exam, unless a result is kept. Only then are waiting calls made."""
    fault = _exam_fault(job) if job.service.settings.reader_url else _SWITCHED_OFF
    with job.write() as session:
        waiting = _CALLS.where(ReaderCallRow.state == "waiting").with_for_update(of=ReaderCallRow)
        for row, repository, number in session.execute(waiting).all():
            if fault:
                finish_without_reply(row, fault)
            kind = ISSUE if fault else READ
            job.service.jobs.enqueue_issue(session, repository.github_id or 0, number, kind=kind)
    if fault:
        log.warning("the reader is not used: %s", fault)
    return "unfit" if fault else "passed"


def _exam_fault(job: Job) -> str:
    from edgetriage.reader.endpoint import endpoint_of
    from edgetriage.reader.exam import sit_exam

    endpoint = endpoint_of(job.service.settings)
    with job.service.database.read() as session:
        exam = session.get(ReaderExamRow, endpoint.id)
    if exam is None:
        try:
            result = sit_exam(endpoint.call)
        except ExternalError as error:
            return str(error)
        exam = ReaderExamRow(endpoint=endpoint.id, sat_at=now(), **asdict(result))
        with job.write() as session:
            session.merge(exam)
    return "" if exam.passed else f"it failed its exam: {exam.summary}"

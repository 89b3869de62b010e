"""Gives an issue's job the reader's choice, or has the reader asked."""

from dataclasses import asdict, replace

from edgetriage.issue.decide import Decision
from edgetriage.issue.facts import IssueFacts
from edgetriage.reader.endpoint import endpoint_of, folder_of
from edgetriage.reader.requests import request_about_issue
from edgetriage.report.digest import digest_of
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.queue.kinds import EXAM, READ
from edgetriage.store.base import now
from edgetriage.store.reader_calls import outdate_calls
from edgetriage.store.tables.reader import ReaderCallRow, ReaderExamRow


def with_reader(context: IssueJobContext, facts: IssueFacts, unread: Decision) -> IssueFacts:
    """`unread` is the decision without a reader."""
    service, issue = context.job.service, context.issue
    endpoint, holds_a_post = endpoint_of(service.settings), unread.triage.ruling.writes
    with service.database.read() as session:
        exam = session.get(ReaderExamRow, endpoint.id)
    # No post waits for an exam, which may take minutes.
    has_a_say = exam.passed if exam else not holds_a_post
    # A repository counts as private until GitHub has confirmed it, which the call waits for.
    is_private = context.repository.private and context.repository.is_confirmed
    folder, request = folder_of(service.settings), None
    if has_a_say:
        request = request_about_issue(unread, facts, folder, is_private=is_private)
    digest = digest_of(endpoint.id, request.prompt.digest) if request else ""
    with context.job.write() as session:
        outdate_calls(session, context.issue_id, but=digest)
        if request is None:
            return facts
        row = session.get(ReaderCallRow, (context.issue_id, digest), with_for_update=True)
        row = row or ReaderCallRow(
            issue_id=context.issue_id,
            digest=digest,
            state="waiting",
            asked_at=now(),
            prompt=asdict(request.prompt),
        )
        row.holds_a_post = holds_a_post
        session.add(row)
        if row.state != "done":
            if exam:
                service.jobs.enqueue_issue(session, issue.repository.id, issue.number, kind=READ)
            else:
                service.jobs.enqueue(session, EXAM)
            return replace(facts, awaits_reader=True)
        if row.reply is None:
            return facts
        choice = request.choice_of(row.reply)
        row.subject, row.is_for_posting = choice.subject, choice.is_for_posting
        row.in_words = choice.in_words()
    return replace(facts, reader_choice=choice)

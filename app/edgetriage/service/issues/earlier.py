"""Finds the earlier issues that show the same specific error, and what became of them."""

import logging
from dataclasses import replace
from datetime import timedelta

from sqlalchemy.orm import Session

from edgetriage.diagnosis.values import Diagnosis, EarlierIssue
from edgetriage.github.errors import Gone, Refused, Transferred, Transient
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueState
from edgetriage.report.issue import Issue
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.queue.job import Job
from edgetriage.store.base import now
from edgetriage.store.similar import issues_linking, issues_with_error, maintainers_answers
from edgetriage.store.tables.issues import IssueRow, RepositoryRow
from edgetriage.store.threads import erase_issue

_MOST_ISSUES = 2
_MOST_TRIED = 5
_LOOK_FOR_A_FIX_EVERY = timedelta(days=1)

log = logging.getLogger(__name__)


def with_earlier_issues(
    context: IssueJobContext, facts: IssueFacts, state: IssueState
) -> IssueFacts:
    diagnosis = facts.diagnosis(state.overrides)
    is_wanted = context.repo_settings.link_earlier_issues and diagnosis.routing.type == "bug"
    earlier = _find_earlier(context, diagnosis) if is_wanted and not facts.is_downloading else ()
    return replace(facts, earlier=earlier) if earlier else facts


def erase_and_unlink(job: Job, session: Session, repository: RepositoryRow, number: int) -> None:
    """Erases an issue that is gone, and queues the later ones whose answers link it."""
    erase_issue(session, repository.id, number)
    for later in issues_linking(session, repository.id, number):
        job.service.jobs.enqueue_issue(session, repository.github_id or 0, later)


def _find_earlier(context: IssueJobContext, diagnosis: Diagnosis) -> tuple[EarlierIssue, ...]:
    """Only the most telling error counts: two reports may share a lesser one by chance."""
    if not (diagnosis.signatures and diagnosis.signatures[0].specific):
        return ()
    fingerprint = diagnosis.signatures[0].fingerprint
    with context.job.service.database.read() as session:
        rows = issues_with_error(session, context.issue_id, fingerprint, _MOST_TRIED)
        answers = [maintainers_answers(session, row) for row in rows]
    earlier: list[EarlierIssue] = []
    for row, posts in zip(rows, answers, strict=True):
        if len(earlier) < _MOST_ISSUES and _is_still_there(context, row, [p.text for p in posts]):
            fix = (None, None) if row.is_open else (row.fixed_by, row.fixed_in)
            answer_id = (posts[-1].comment_id or None) if posts else None
            earlier.append(EarlierIssue(row.number, row.url, row.is_open, answer_id, *fix))
    return tuple(earlier)


def _is_still_there(context: IssueJobContext, row: IssueRow, answers: list[str]) -> bool:
    """Asks GitHub, as no event may have told of a change. If it fails, the store's word stands."""
    try:
        issue = context.api.without_comments(context.issue.repository, row.number)
        row.is_open = issue.is_open
        _look_for_the_fix(context, row, issue, answers)
    except (Gone, Transferred) as error:
        if isinstance(error, Gone) and not error.deleted:
            # A bare 404 may pass, so it neither makes a link nor takes one away.
            with context.job.service.database.read() as session:
                linking = issues_linking(session, context.repository.id, row.number)
            return context.issue.number in linking
        with context.job.write() as session:
            erase_and_unlink(context.job, session, context.repository, row.number)
        return False
    except (Transient, Refused) as error:
        log.warning("could not look up the earlier issue %d: %s", row.number, error)
    return True


def _look_for_the_fix(
    context: IssueJobContext, row: IssueRow, issue: Issue, answers: list[str]
) -> None:
    """Keeps GitHub's answer for a day, unless the issue changes."""
    if issue.is_open or (
        row.fix_checked_at
        and row.fix_checked_at > max(issue.updated_at, now() - _LOOK_FOR_A_FIX_EVERY)
    ):
        return
    pull = context.api.fixes(issue.repository).of_issue(issue, answers)
    if pull is None or pull.number != row.fixed_by or pull.release:  # A tag keeps its commits.
        row.fixed_by, row.fixed_in = (pull.number, pull.release) if pull else (None, None)
    with context.job.write() as session:
        if stored := session.get(IssueRow, row.id):
            stored.fixed_by, stored.fixed_in = row.fixed_by, row.fixed_in
            stored.fix_checked_at = now()

"""Finds the earlier issues that show the same specific error, and what became of them."""

import re
from dataclasses import replace
from datetime import timedelta

from edgetriage.diagnosis.values import Diagnosis, EarlierIssue
from edgetriage.issue.facts import IssueFacts
from edgetriage.issue.state import IssueState
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.base import now
from edgetriage.store.similar import issues_with_error, maintainers_answers
from edgetriage.store.tables.issues import IssueRow

_MOST_ISSUES = 2
_LOOK_FOR_A_FIX_EVERY = timedelta(days=1)
_NAMES_A_FIX = re.compile(
    r"(?i)(?<!not )(?<!n't )\b(?:fixed|resolved|addressed) (?:in|by|with|via) (?:PR ?)?"
    r"(?:#|\S+/(?P<repository>[\w.-]+/[\w.-]+)/pull/)(?P<number>\d{1,9})\b"
)


def with_earlier_issues(
    context: IssueJobContext, facts: IssueFacts, state: IssueState
) -> IssueFacts:
    diagnosis = facts.diagnosis(state.overrides)
    is_wanted = context.repo_settings.link_earlier_issues and diagnosis.routing.type == "bug"
    earlier = _find_earlier(context, diagnosis) if is_wanted and not facts.is_downloading else ()
    return replace(facts, earlier=earlier) if earlier else facts


def _find_earlier(context: IssueJobContext, diagnosis: Diagnosis) -> tuple[EarlierIssue, ...]:
    """Only the most telling error counts: two reports may share a lesser one by chance."""
    if not (diagnosis.signatures and diagnosis.signatures[0].specific):
        return ()
    fingerprint = diagnosis.signatures[0].fingerprint
    with context.job.service.database.read() as session:
        issues = issues_with_error(session, context.issue_id, fingerprint, _MOST_ISSUES)
        answers = [maintainers_answers(session, issue) for issue in issues]
    earlier = []
    for issue, posts in zip(issues, answers, strict=True):
        if not issue.is_open:
            _look_for_the_fix(context, issue, [post.text for post in posts])
        fix = (None, None) if issue.is_open else (issue.fixed_by, issue.fixed_in)
        answer_id = (posts[-1].comment_id or None) if posts else None
        earlier.append(EarlierIssue(issue.number, issue.url, issue.is_open, answer_id, *fix))
    return tuple(earlier)


def _look_for_the_fix(context: IssueJobContext, issue: IssueRow, answers: list[str]) -> None:
    """Asks GitHub, and keeps the answer. A fix that is not released yet is asked for again."""
    if issue.fixed_in or (
        issue.fix_checked_at and issue.fix_checked_at > now() - _LOOK_FOR_A_FIX_EVERY
    ):
        return
    repository = context.issue.repository
    named = [
        int(found["number"])
        for text in reversed(answers)
        for found in _NAMES_A_FIX.finditer(text)
        if found["repository"] in (None, repository.full_name)
    ]
    if pull := context.api.fixes(repository).of_issue(issue.number, named):
        issue.fixed_by, issue.fixed_in = pull.number, pull.first_release
    with context.job.write() as session:
        if stored := session.get(IssueRow, issue.id):
            stored.fixed_by, stored.fixed_in = issue.fixed_by, issue.fixed_in
            stored.fix_checked_at = now()

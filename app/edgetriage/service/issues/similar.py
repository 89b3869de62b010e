"""The service's part of `/triage similar`."""

from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache

from edgetriage.comment.render import render
from edgetriage.diagnosis.values import Diagnosis
from edgetriage.github.errors import Gone, Refused, Transferred, Transient
from edgetriage.issue.commands.values import CommandResult
from edgetriage.report.issue import Repository
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.store.similar import issues_with_similar_words, similar_issues
from edgetriage.store.tables.issues import IssueRow, RepositoryRow

_MOST_ISSUES = 10
_MOST_BY_WORDS = 5


@dataclass(frozen=True)
class SimilarIssue:
    repository: str
    number: int
    title: str
    url: str
    closed_at: datetime | None
    class_id: str | None
    """The class that it shares, if any."""
    shares_an_error: bool = True
    """False, with no class either, for an issue that only has similar words."""


def with_similar_issues(
    context: IssueJobContext, result: CommandResult, diagnosis: Diagnosis
) -> CommandResult:
    has_clues = bool(diagnosis.findings or diagnosis.silent or diagnosis.signatures)
    issues = _find_similar(context, diagnosis)
    reply = render("commands/similar.md", issues=issues, has_clues=has_clues)
    return replace(result, effect=replace(result.effect, reply=reply))


def _find_similar(context: IssueJobContext, diagnosis: Diagnosis) -> list[SimilarIssue]:
    classes = {found.id for found in diagnosis.counted}
    # Beside a known cause, a vague error such as its status code would only match unrelated issues.
    errors = {
        error.fingerprint
        for error in diagnosis.signatures
        if error.kind != "log" and not (classes and error.explained)
    }
    with context.job.service.database.read() as session:
        found = similar_issues(session, context.issue_id, classes, errors, _MOST_ISSUES)
        by_words = issues_with_similar_words(session, context.issue_id, _MOST_BY_WORDS)

    @cache
    def is_public(name: str, github_id: int | None) -> bool:
        """Asks GitHub, as the store may not have heard that a repository was made private."""
        try:
            repository = context.api.repository(name)
        except (Gone, Refused, Transient):
            return False
        return not repository.private and github_id in (None, repository.id)

    def is_still_there(issue: IssueRow, home: RepositoryRow) -> bool:
        """Nor may it have heard that an issue was deleted."""
        try:
            address = Repository(home.github_id or 0, home.name, home.private)
            context.api.without_comments(address, issue.number)
        except (Gone, Transferred, Refused, Transient) as error:
            return not isinstance(error, Gone | Transferred)
        return True

    alike = [
        SimilarIssue(home.name, issue.number, issue.title, issue.url, issue.closed_at, class_id)
        for issue, home, class_id in found
        if home.id == context.repository.id or is_public(home.name, home.github_id)
        if is_still_there(issue, home)
    ]
    listed, name = {issue.id for issue, _, _ in found}, context.repository.name
    return alike + [
        SimilarIssue(name, issue.number, issue.title, issue.url, issue.closed_at, None, False)
        for issue in by_words
        if issue.id not in listed and is_still_there(issue, context.repository)
    ]

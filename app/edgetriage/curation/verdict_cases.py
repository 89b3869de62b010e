"""Turns maintainers' verdicts into cases, so that each correction can become a test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import sqlalchemy as sa
from sqlalchemy.orm import Session

from edgetriage.comment.quoting import fenced
from edgetriage.config.settings import Settings
from edgetriage.curation.cases import Case
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.posts import own_posts
from edgetriage.store.reports import StoredReport, stored_reports
from edgetriage.store.tables.commands import VerdictRow
from edgetriage.store.tables.issues import IssueRow, RepositoryRow


@dataclass(frozen=True)
class JudgedIssue:
    name: str
    """Fit to be a file's name."""
    is_private: bool
    case: Case


def judged_issues(
    session: Session, settings: Settings, knowledge: Knowledge
) -> Iterator[JudgedIssue]:
    judged = (
        sa.select(VerdictRow, IssueRow.url, RepositoryRow.private)
        .select_from(VerdictRow)
        .join(IssueRow)
    )
    ordered = judged.join(RepositoryRow).order_by(VerdictRow.issue_id, VerdictRow.class_id)
    rows = session.execute(ordered).all()
    for (issue_id, url, private), group in groupby(rows, lambda row: (row[0].issue_id, *row[1:])):
        verdicts = [row[0] for row in group]
        for report in stored_reports(session, [issue_id]):
            repo_settings = settings.for_repository(report.repository)
            packs = knowledge.only(repo_settings.pack_names(report.repository, knowledge.packs))
            # An owner's name has no dot, so no two repositories come to the same name.
            name = f"{report.repository.replace('/', '.')}-{report.number}"
            yield JudgedIssue(name, private, _case(report, verdicts, packs, url))


def _case(
    report: StoredReport, verdicts: Sequence[VerdictRow], knowledge: Knowledge, url: str
) -> Case:
    body, *comments = _posts_until(max(v.comment_id for v in verdicts), report)
    case = Case(
        title=report.thread.title,
        body=body,
        comments=comments,
        project=next(iter(knowledge.packs)) if len(knowledge.packs) == 1 else None,
        expect=[v.class_id for v in verdicts if v.verdict != "withdrawn"],
        source=url,
        confirmed="maintainer",
    )
    # What the bot says and no maintainer has judged counts neither for it nor against it.
    named = diagnose(case.thread(), knowledge=knowledge).diagnosis.findings
    judged = {verdict.class_id for verdict in verdicts}
    return case.model_copy(update={"allow": [f.id for f in named if f.id not in judged]})


def _posts_until(comment_id: int, report: StoredReport) -> list[str]:
    """List the reporter's posts up to a comment, each with the stored excerpts of its files."""
    comments = report.thread.comments
    return [
        "\n\n".join(
            [post.text, *(fenced(o.text) for o in report.excerpts if o.post == post.number)]
        )
        for post in own_posts(report.thread)
        if post.number == 0 or comments[post.number - 1].id <= comment_id
    ]

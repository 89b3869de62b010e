"""Turns maintainers' verdicts into cases, so that each correction can become a test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from edgetriage.comment.quoting import fenced
from edgetriage.config.packs import pack_chooser
from edgetriage.config.settings import Settings
from edgetriage.curation.cases import Case
from edgetriage.knowledge.model import Knowledge
from edgetriage.pipeline import diagnose
from edgetriage.report.posts import own_posts
from edgetriage.store.reports import StoredReport, stored_reports
from edgetriage.store.tables.commands import VerdictRow
from edgetriage.store.verdicts import verdicts_by_issue


@dataclass(frozen=True)
class JudgedIssue:
    name: str
    """Fit to be a file's name."""
    is_private: bool
    case: Case


def judged_issues(
    session: Session, settings: Settings, knowledge: Knowledge
) -> Iterator[JudgedIssue]:
    knowledge_for = pack_chooser(settings, knowledge)
    for issue, private, verdicts in verdicts_by_issue(session):
        for report in stored_reports(session, [issue.id]):
            # An owner's name has no dot, so no two repositories come to the same name.
            name = f"{report.repository.replace('/', '.')}-{report.number}"
            case = _case(report, verdicts, knowledge_for(*report.repository_names), issue.url)
            yield JudgedIssue(name, private, case)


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
            [
                post.text,
                *(fenced(kept.text) for kept in report.files.excerpts if kept.post == post.number),
            ]
        )
        for post in own_posts(report.thread)
        if post.number == 0 or comments[post.number - 1].id <= comment_id
    ]

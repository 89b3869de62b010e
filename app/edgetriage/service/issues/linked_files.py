"""Gives an issue's job what its linked files showed, and has those read that are still unknown."""

from dataclasses import replace

from edgetriage import limits
from edgetriage.issue.facts import IssueFacts
from edgetriage.report.links import find_links
from edgetriage.report.thread import Attachment
from edgetriage.service.issues.context import IssueJobContext
from edgetriage.service.queue.kinds import DOWNLOAD
from edgetriage.store.links import LEARNED, erase_links, is_awaited, is_due, stored_links


def with_linked_files(context: IssueJobContext, facts: IssueFacts) -> IssueFacts:
    job, issue = context.job, context.issue
    links = find_links(issue.thread())[: limits.ATTACHMENTS + 1]
    with job.write() as session:
        erase_links(session, context.repository.id, issue.number, [link.key for link in links])
        rows = stored_links(session, context.repository.id, issue.number)
        if any(is_due(rows.get(link.key), job.service.knowledge.digest) for link in links):
            job.service.jobs.enqueue_issue(
                session, issue.repository.id, issue.number, delivery=job.delivery, kind=DOWNLOAD
            )
    known = [(link, rows[link.key]) for link in links if link.key in rows]
    return replace(
        facts,
        attachments=[
            LEARNED.validate_python(row.learned).in_post(link.post) for link, row in known
        ],
        unread=[
            Attachment(link.name, post=link.post) for link, row in known if not row.is_complete
        ],
        has_given_up=not any(is_awaited(row) for _, row in known),
        links_a_gist=any(row.is_gist and row.is_complete for _, row in known),
        is_downloading=len(known) < len(links),
    )

"""The job that reads an issue's linked files. It stores what they show, and writes no comment."""

from collections.abc import Sequence
from contextlib import suppress

from edgetriage import limits
from edgetriage.evidence.gather import learn
from edgetriage.github.downloads import Interrupted
from edgetriage.github.errors import Gone, Transferred, Uninstalled
from edgetriage.report.issue import Repository
from edgetriage.report.links import Link, find_links
from edgetriage.report.thread import Attachment
from edgetriage.service.queue.job import Job, Postponed
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.base import now
from edgetriage.store.links import LEARNED, is_due, save_link, stored_links
from edgetriage.store.tables.issues import LinkRow, RepositoryRow
from edgetriage.store.threads import find_repository

# How often a first answer waits for a file whose host has a fault.
_TRIES = 3


def download_links(job: Job) -> str:
    """Reads the links that are due, and then queues the issue's own job."""
    github_id, number = job.arguments["repository"], job.arguments["number"]
    with job.service.database.read() as session:
        repository = find_repository(session, github_id)
    if repository is None or not job.service.settings.allows(repository.name):
        return "ignored"
    rows = []
    # The issue's own job finds these out again, and deals with them.
    with suppress(Gone, Transferred, Uninstalled):
        rows = _read(job, repository, _due_links(job, repository))
    with job.write() as session:
        for row in rows:
            save_link(session, row)
        job.service.jobs.enqueue_issue(session, github_id, number, delivery=job.delivery)
    return "downloaded" if rows else "quiet"


def _due_links(job: Job, repository: RepositoryRow) -> list[Link]:
    """The links are taken from GitHub, since the stored text has their signatures masked."""
    api, number = job.service.github.issues(repository.installation_id), job.arguments["number"]
    address = Repository(job.arguments["repository"], repository.name, repository.private)
    with WriteRateLimiter(job, api).within_limits():
        issue = api.with_comments(api.without_comments(address, number))
    with job.service.database.read() as session:
        stored = stored_links(session, repository.id, number)
    digest = job.service.knowledge.digest
    links = find_links(issue.thread())[: limits.ATTACHMENTS + 1]
    return [link for link in links if is_due(stored.get(link.key), digest)]


def _read(job: Job, repository: RepositoryRow, links: Sequence[Link]) -> list[LinkRow]:
    service, vocabulary = job.service, job.service.knowledge_for(repository.name).vocabulary

    def row_of(link: Link, files: Sequence[Attachment]) -> LinkRow:
        return LinkRow(
            repository_id=repository.id,
            issue_number=job.arguments["number"],
            key=link.key,
            learned=LEARNED.dump_python(learn(files, vocabulary), mode="json"),
            is_complete=not any(file.is_incomplete for file in files),
            knowledge_digest=service.knowledge.digest,
            tried_at=now(),
        )

    insist = job.failures + 1 < _TRIES and not job.is_last_try
    try:
        with service.downloader.attachments(
            links, raise_transient=insist, stop=service.stopping
        ) as files:
            return [row_of(link, [f for f in files if f.link == link.key]) for link in links]
    except Interrupted:
        raise Postponed(0, "this worker is stopping") from None

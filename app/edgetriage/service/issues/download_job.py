"""The job that reads an issue's linked files. It stores what they show, and writes no comment."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from edgetriage import limits
from edgetriage.github.downloads import Interrupted
from edgetriage.github.errors import Gone, Transferred, Transient, Uninstalled
from edgetriage.report.issue import Repository
from edgetriage.report.links import Link, find_links
from edgetriage.report.thread import Attachment
from edgetriage.service.deliveries.confirmation import confirm
from edgetriage.service.queue.job import Job, Postponed
from edgetriage.service.queue.rate_limits import WriteRateLimiter
from edgetriage.store.links import is_awaited, is_due, link_row, save_link, stored_links
from edgetriage.store.tables.issues import LinkRow, RepositoryRow
from edgetriage.store.threads import find_repository

# How many tries a first answer waits for a file whose host has a fault.
_TRIES = 3


def download_links(job: Job) -> str:
    """Reads the links that are due, and then queues the issue's own job.

    While a file fails, this job fails too and so is tried again, also after the answer is out.
    """
    github_id, number = job.arguments["repository"], job.arguments["number"]
    with job.service.database.read() as session:
        repository = find_repository(session, github_id)
        if repository is None or not job.service.settings.allows(*repository.names):
            return "ignored"
        stored = stored_links(session, repository.id, number)
    rows = []
    # The issue's own job finds these out again, and deals with them.
    with suppress(Gone, Transferred, Uninstalled):
        rows = _read(job, repository, _due_links(job, repository, stored), stored)
    awaited = [row for row in rows if is_awaited(row)]
    answer_waits = bool(awaited) and job.failures + 1 < _TRIES
    with job.write() as session:
        for row in rows:
            if not (answer_waits and row in awaited):
                save_link(session, row)
        if not answer_waits:
            job.service.jobs.enqueue_issue(session, github_id, number, delivery=job.delivery)
    if awaited:
        raise Transient("a linked file could not be downloaded in full")
    return "downloaded" if rows else "quiet"


def _due_links(job: Job, repository: RepositoryRow, stored: Mapping[str, LinkRow]) -> list[Link]:
    """The links are taken from GitHub, since the stored text has their signatures masked."""
    api, number = job.service.github.issues(repository.installation_id), job.arguments["number"]
    address = Repository(job.arguments["repository"], repository.name, repository.private)
    with WriteRateLimiter(job, api).within_limits():
        address = address if repository.is_confirmed else confirm(job, api, repository)
        issue = api.with_comments(api.without_comments(address, number))
    digest = job.service.knowledge.digest
    links = find_links(issue.thread())[: limits.ATTACHMENTS + 1]
    return [
        link
        for link in links
        if is_due(stored.get(link.key), digest) or is_awaited(stored[link.key])
    ]


def _read(
    job: Job, repository: RepositoryRow, links: Sequence[Link], stored: Mapping[str, LinkRow]
) -> list[LinkRow]:
    service, knowledge = job.service, job.service.knowledge_for(*repository.names)

    def row_of(link: Link, files: Sequence[Attachment]) -> LinkRow:
        row = link_row(repository.id, job.arguments["number"], link, files, knowledge)
        if not row.is_complete:
            earlier = stored.get(link.key)
            row.is_complete = earlier is not None and service.downloader.is_deleted_gist(link)
            was_given_up = earlier is not None and earlier.is_given_up
            row.is_given_up = not row.is_complete and (job.is_last_try or was_given_up)
        return row

    try:
        with service.downloader.attachments(links, stop=service.stopping) as files:
            return [row_of(link, [f for f in files if f.link == link.key]) for link in links]
    except Interrupted:
        raise Postponed(0, "this worker is stopping") from None

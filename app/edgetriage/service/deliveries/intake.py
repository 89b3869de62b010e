"""Stores a delivery and the job that it calls for, in one transaction and with no network."""

import re
from collections.abc import Sequence

from sqlalchemy.orm import Session

from edgetriage.comment.marker import read_marker
from edgetriage.github.webhook import Event
from edgetriage.report.issue import Issue, Repository
from edgetriage.service.context import Service
from edgetriage.service.issues.command_deliveries import note_commands
from edgetriage.service.queue.kinds import CONFIRM, DOWNLOAD, ERASE, ISSUE
from edgetriage.store.base import now
from edgetriage.store.database import insert
from edgetriage.store.diagnoses import erase_comment
from edgetriage.store.links import outdate_gists
from edgetriage.store.repositories import is_stored, save_from_payload
from edgetriage.store.tables.issues import RepositoryRow
from edgetriage.store.tables.work import DeliveryRow
from edgetriage.store.threads import erase_issue, find_issue

_UPLOAD = re.compile(r"/user-attachments/|//gist\.|/gist/")
_ACTIONS = {
    "issues": {
        "opened",
        "edited",
        "reopened",
        "closed",
        "transferred",
        "deleted",
        "labeled",
        "unlabeled",
        "unlocked",
    },
    "issue_comment": {"created", "edited", "deleted"},
}


def take_deliveries(
    service: Service, session: Session, events: Sequence[tuple[str, Event]]
) -> list[str]:
    """Takes events with their delivery ids. Each is `queued`, `ignored` or `repeated`."""
    rows = [
        {
            "guid": guid,
            "received_at": now(),
            "event": event.name,
            "action": event.action,
            "repository_github_id": event.repository.id if event.repository else None,
            "issue_number": event.issue.number if event.issue else None,
            "news": _news(event),
        }
        for guid, event in events
    ]
    unseen = insert(session, DeliveryRow).on_conflict_do_nothing().returning(DeliveryRow.guid)
    new = set(session.connection().scalars(unseen, rows))
    results = []
    for guid, event in events:
        results.append(_take(service, session, guid, event) if guid in new else "repeated")
        new.discard(guid)
    return results


def _take(service: Service, session: Session, guid: str, event: Event) -> str:
    if event.name in ("installation", "installation_repositories"):
        return _take_installation(service, session, guid, event)
    # Any event may be the first to tell that a stored repository has become private.
    named = event.repository
    row = _note(service, session, event, named, add=False) if named else None
    if event.issue and event.action in _ACTIONS.get(event.name, ()):
        return _take_issue(service, session, guid, event, event.issue, row)
    return "queued" if row and event.name == "repository" else "ignored"


def _take_issue(
    service: Service,
    session: Session,
    guid: str,
    event: Event,
    issue: Issue,
    row: RepositoryRow | None,
) -> str:
    if event.is_pull_request or issue.by_bot:
        return "ignored"
    # Deletions reach the store at once, and also for a repository that has left the allow-list.
    if row and event.action in ("deleted", "transferred"):
        _erase(session, event, issue, row)
    if _is_machine_made(event) or not _watch(service, session, event, issue.repository):
        return "ignored"
    note_commands(session, guid, event, issue)
    if row and event.action != "opened":
        outdate_gists(session, row.id, issue.number)
    # Starting with the files saves reading the thread once more. The issue's own job follows.
    kind = DOWNLOAD if event.action == "opened" and _UPLOAD.search(issue.body) else ISSUE
    service.jobs.enqueue_issue(session, issue.repository.id, issue.number, delivery=guid, kind=kind)
    return "queued"


def _take_installation(service: Service, session: Session, guid: str, event: Event) -> str:
    for repository in event.repositories_added:
        _watch(service, session, event, repository)
    uninstalled = (event.name, event.action) == ("installation", "deleted")
    if not uninstalled and not event.repositories_removed:
        return "ignored"
    arguments = {
        "installation": event.installation_id,
        "whole": uninstalled,
        "repositories": [repository.id for repository in event.repositories_removed],
    }
    service.jobs.enqueue(session, ERASE, guid, arguments, delivery=guid)
    return "queued"


def _watch(service: Service, session: Session, event: Event, repository: Repository) -> bool:
    """Watches the repository from now on, if the settings allow it. Returns whether they do."""
    is_listed = service.settings.allows(repository.full_name)
    row = _note(service, session, event, repository, add=is_listed)
    if row is None or not service.settings.allows(*row.names):
        return False
    # Ids grow, so a late delivery from before a reinstallation does not undo it.
    row.installation_id = max(event.installation_id or 0, row.installation_id or 0) or None
    row.watched_since = row.watched_since or now()
    return True


def _note(
    service: Service, session: Session, event: Event, repository: Repository, *, add: bool
) -> RepositoryRow | None:
    """Notes what a payload says of a repository, and has GitHub asked if that is news."""
    has_changed = event.name == "repository"
    # A burst names the same repository again and again: look it up once in a transaction.
    if repository not in session.info or has_changed:
        if not (add or is_stored(session, repository)):
            return None
        session.info[repository] = save_from_payload(session, repository, has_changed=has_changed)
        if not session.info[repository].is_confirmed:
            service.jobs.enqueue(session, CONFIRM, str(repository.id))
    row: RepositoryRow = session.info[repository]
    return row


def _erase(session: Session, event: Event, issue: Issue, repository: RepositoryRow) -> None:
    if event.comment is None:
        erase_issue(session, repository.id, issue.number)
    elif stored := find_issue(session, repository.id, issue.number):
        erase_comment(session, stored, event.comment.id)


def _is_machine_made(event: Event) -> bool:
    """Whether a bot acted on its own comment. With a personal token, only the marker tells."""
    comment = event.comment
    if comment is None or not (comment.by_bot or read_marker(comment.body)):
        return False
    return event.action != "deleted" or event.sender == comment.author


def _news(event: Event) -> str | None:
    if event.name == "issues":
        if event.action == "opened" and not event.is_transfer:
            return "filed"
        return "gone" if event.action in ("deleted", "transferred") else None
    comment = event.comment
    if comment and comment.by_bot and event.action == "deleted" and not _is_machine_made(event):
        marker = read_marker(comment.body)
        return "answer-deleted" if marker and marker.kind == "answer" else None
    return None
